# Prints the program that a build tool has made since the file $1, from the source file called $2.
made=$(find . -type f -perm -100 -newer "$1" ! -path '*/CMakeFiles/*' ! -name '*.so*' \
    ! -name '*.dylib' ! -name '*.o' ! -name '*.sh')
narrow() { if [ -n "$1" ]; then made=$1; fi; }
holding() { echo "$made" | while read -r file; do grep -lF -- "$1" "$file" || :; done 2>/dev/null; }
narrow "$(echo "$made" | grep -Eiv '(test|bench|debug)[^/]*$' || :)"
narrow "$(holding "$2")"
narrow "$(holding ready)"
narrow "$(echo "$made" | grep -F "/${2%.*}" || :)"
if [ -z "$made" ] || [ "$(echo "$made" | wc -l)" -gt 1 ]; then
    echo "error: cannot tell which program is the bot (made:" ${made:-none}");" \
        "add a bot.yaml with \`build\` and \`run\`" >&2
    exit 1
fi
echo "$made"
