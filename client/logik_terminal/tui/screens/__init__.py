"""Every screen but that of a match, and the dialogs that open over them."""
