"""Logik's client library, for the bundled terminal client and for bots. Start with `connect`."""

from logik_client.client import Client, connect
from logik_client.connection import Connected, Disconnected, Unreachable
from logik_client.match import Match, Update

__all__ = ["Client", "Connected", "Disconnected", "Match", "Unreachable", "Update", "connect"]
