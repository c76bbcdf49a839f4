while read -r word rest; do
  case $word in
    start) echo ready ;;
    go) echo "move resign" ;;
  esac
done
