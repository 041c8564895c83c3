# Completion for scrim. Commands, options and effects come from the program itself.
_scrim() {
    local word=$2 before=$3 command=${COMP_WORDS[1]} words=
    if ((COMP_CWORD == 1)); then
        words=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
    elif [[ $word == -* ]]; then
        words=$("$1" "$command" --help | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z]*\).*/\2/p')
    elif [[ $before == --from || ($before == "$command" && $command =~ build|render|translate|check|serve) ]]; then
        words=$("$1" list | cut -d' ' -f1)
        compopt -o plusdirs 2>/dev/null
        [[ $before == --from ]] || COMPREPLY=($(compgen -f -X '!*.@(frag|glsl|wgsl|fs|json)' -- "$word"))
    elif [[ $before == --* ]]; then
        words=$("$1" "$command" --help | sed -n "s/.*$before=\([a-z]*|[a-z|]*\).*/\1/p" | tr '|' ' ')
    fi
    COMPREPLY+=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _scrim scrim
