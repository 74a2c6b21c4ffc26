"""The full-screen terminal client, on Textual. People's text reaches it only as `Text`, never as markup."""
