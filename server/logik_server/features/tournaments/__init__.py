"""Tournaments: round robin and Swiss.

A tournament is three tables: itself, its entrants and its pairings. Standings are not stored, but worked out from
those, so they change with the transaction that awards a pairing's point and cannot disagree with it.

Every change takes the lock that excludes other writers, and raises the tournament's `version`. A round is paired
outside any transaction, and stored only if the round before it is still the tournament's latest. So it is stored once,
however many nodes try.
"""
