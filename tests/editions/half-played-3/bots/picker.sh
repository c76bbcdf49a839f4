# Plays the legal move at `param.place`, and reports how many there were.
place=0
while read -r word rest; do
  case $word in
    start) for pair in $rest; do case $pair in param.place=*) place=${pair#*=} ;; esac; done
      echo ready ;;
    legal) set -- $rest; echo "stat moves=$#"; shift $((place % $#)); move=$1 ;;
    go) echo "move $move" ;;
  esac
done
