"""Line mode, for scripts and screen readers: lines in, lines out, and never an escape code."""

from collections.abc import Iterable


def print_each(lines: Iterable[str]) -> None:
    """With no lines, it prints not even an empty one."""
    for line in lines:
        print(line)
