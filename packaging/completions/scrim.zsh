#compdef scrim
# Commands, options and effects come from the program itself.

if ((CURRENT == 2)); then
    compadd -- ${(f)"$($words[1] --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')"}
elif [[ $PREFIX == -* ]]; then
    compadd -- ${(f)"$($words[1] $words[2] --help | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z]*\).*/\2/p')"}
else
    if [[ $words[CURRENT-1] == (build|render|translate|check|serve|--from) ]]; then
        compadd -- ${(f)"$($words[1] list | cut -d' ' -f1)"}
    fi
    _files
fi
