"""Everything that crosses the wire, as typed structs. The tag of each is its `type`."""

__all__ = ["events", "notices", "replies", "requests"]

PROTOCOL = 1
