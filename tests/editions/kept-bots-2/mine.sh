note=$(cat 'weights.txt')
while read -r word move rest; do
  case $word in
    start) echo ready reuse ;;
    legal) choice=$move ;;
    go) echo "note $note"; echo "move $choice" ;;
  esac
done
