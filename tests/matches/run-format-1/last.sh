while read -r word rest; do
  case $word in
    start) echo ready ;;
    legal) move=${rest##* } ;;
    go) echo "move $move" ;;
  esac
done
