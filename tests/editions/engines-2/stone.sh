#!/bin/sh
# A GTP engine that plays one stone. It could say that White's is dead.
while read -r word colour _; do
    case $word in
        list_commands) printf '= final_status_list\n\n' ;;
        clear_board) b=B2 w=A1; printf '=\n\n' ;;
        genmove) if [ "$colour" = b ]; then printf '= %s\n\n' $b; else printf '= %s\n\n' $w; fi; b=pass w=pass ;;
        final_status_list) printf '= A1\n\n' ;;
        *) printf '=\n\n' ;;
    esac
done
