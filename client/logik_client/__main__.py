"""`python -m logik_client` is the `logik` command. It is run and not imported, since the library lies below it."""

import runpy

runpy.run_module("logik_terminal", run_name="__main__")
