"""The browser client: the files in `static/`, which need no build step, and the tables and catalogues that they use."""
