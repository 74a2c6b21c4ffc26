"""The browser client: the files in `static/`, which a server serves as they are, and the tables that they load."""
