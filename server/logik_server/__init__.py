"""The Logik server. The `logik` command uses `commands` and `embedding`; any of it may change in any release."""
