# Completion for scrim. Commands, options and effects come from the program itself.
function __scrim_commands
    scrim --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p'
end

function __scrim_options
    scrim (commandline -opc)[2] --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z]*\).*/\2/p'
end

complete -c scrim -n __fish_use_subcommand -f -a '(__scrim_commands)'
complete -c scrim -n 'not __fish_use_subcommand' -a '(__scrim_options)'
complete -c scrim -n '__fish_seen_subcommand_from build render translate check serve new' \
    -a '(scrim list | string replace -r " +" \t)'
