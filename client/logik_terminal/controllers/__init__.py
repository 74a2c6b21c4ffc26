"""The policies that line mode and the full screen share. A controller has no widgets, and prints nothing."""
