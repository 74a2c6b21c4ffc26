from logik_terminal.commands import main

main()
