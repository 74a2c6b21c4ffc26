"""The full-screen terminal client, on Textual. People's text reaches it only as `Text`, never as markup."""

import os

# Textual reads this as it is imported. The longer it waits after Esc, the likelier the next key is read as Alt+key.
os.environ.setdefault("ESCDELAY", "25")
