"""Binds a maker to a code without showing it."""

from hashlib import sha256

from logik_protocol.pegs import Pegs


def commit(salt: str, code: Pegs) -> str:
    pegs = ",".join("-" if peg is None else str(peg) for peg in code)
    return sha256(f"{salt}:{pegs}".encode()).hexdigest()
