#!/bin/sh
# Throws at its parameter `aim`. With `tell`, it writes its process id to stderr.
while read -r key words; do
    case $key in
    start)
        aim=50
        for word in $words; do
            case $word in
            param.aim=*) aim=${word#*=} ;;
            param.tell=*) echo $$ >&2 ;;
            esac
        done
        echo ready reuse
        ;;
    go) echo "move ${aim%.*}" ;;
    esac
done
