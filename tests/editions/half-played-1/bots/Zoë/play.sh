while read -r word rest; do
  case $word in
    start) echo ready ;;
    legal) set -- $rest; shift $((5 % $#)); move=$1 ;;
    go) echo "move $move" ;;
  esac
done
