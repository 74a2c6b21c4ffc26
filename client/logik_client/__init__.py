"""Logik's client library, for the bundled terminal client and for bots. Start with `connect`."""

from logik_client.client import Client, connect
from logik_client.connection import Connected, Disconnected, Released, Resumed, Unreachable
from logik_client.match import Match, Update
from logik_client.tournament import Tournament

__all__ = [
    "Client",
    "Connected",
    "Disconnected",
    "Match",
    "Released",
    "Resumed",
    "Tournament",
    "Unreachable",
    "Update",
    "connect",
]
