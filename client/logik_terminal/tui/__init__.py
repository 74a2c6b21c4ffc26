"""The full-screen terminal client, on Textual. People's text reaches it only as `Text`, never as markup."""

import os

# Textual reads this as it is imported. With its own 100 ms, Esc and a quick digit become one key, Alt with the digit.
os.environ.setdefault("ESCDELAY", "25")
