"""The `logik` command: the terminal client, on top of the library. Nothing here is a promised name."""
