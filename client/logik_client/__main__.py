from logik_client.cli import main

main()
