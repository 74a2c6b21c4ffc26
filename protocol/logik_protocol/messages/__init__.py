"""Everything that crosses the wire, as typed structs. The tag of each is its `type`."""

PROTOCOL = 1
