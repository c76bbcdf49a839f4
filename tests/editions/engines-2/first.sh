#!/bin/sh
while read -r word move _; do
    case $word in
        start) echo ready ;;
        legal) first=$move ;;
        go) echo "move $first" ;;
    esac
done
