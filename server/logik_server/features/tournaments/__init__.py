"""Tournaments: round robin and Swiss.

A tournament is three tables: itself, its entrants and its games. Standings are not stored, but worked out from
those, so they change with the transaction that awards a game's point and cannot disagree with it.

Every change takes the lock that excludes other writers, and raises the tournament's `version`. A round is paired
outside any transaction, and stored only if the round before it is still the latest and its players are still those
present. So it is stored once, however many nodes try, and nobody who joins meanwhile is left out.
"""
