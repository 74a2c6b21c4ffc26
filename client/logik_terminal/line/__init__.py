"""Line mode, for scripts and screen readers: lines in, lines out, and never an escape code."""
