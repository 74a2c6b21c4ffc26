"""Conversations on the wire, as text: `A > {...}` is what connection A sent, and `A < {...}` what it got."""

import json

_CHOSEN_BY_THE_SERVER = {
    *("token", "match", "tournament", "next", "started", "device", "push_key"),
    *("commitment", "salt", "version", "created_at", "ended_at"),
}


def lines(text):
    for line in text.strip().splitlines():
        who, direction, message = line.split(" ", 2)
        yield who, direction, json.loads(message)


async def replay(host, text):
    """Send what was sent, and expect what was got, in order. A server may add messages and fields."""
    peers, read, names = {}, {}, {}
    for who, direction, message in lines(text):
        peer = peers[who] = peers.get(who) or await host.connect(text=True)
        if direction == ">":
            await peer.socket.send(
                json.dumps({k: names.get(v, v) if isinstance(v, str) else v for k, v in message.items()})
            )
            continue
        got = await peer.next(message["type"], **{key: message[key] for key in ("id", "seq") if key in message})
        assert holds(got, message, names), f"expected {message}\ngot {got}"
        if "seq" in message:
            assert peer.log.index(got) >= read.get(who, 0)
            read[who] = peer.log.index(got)
    return [message for peer in peers.values() for message in peer.log]


def holds(got, expected, names, key=None):
    if key in _CHOSEN_BY_THE_SERVER and expected is not None:
        return type(got) is type(expected) and (isinstance(got, float) or names.setdefault(expected, got) == got)
    if isinstance(expected, dict):
        return isinstance(got, dict) and all(k in got and holds(got[k], v, names, k) for k, v in expected.items())
    if key == "features":
        return set(expected) <= set(got)
    if isinstance(expected, list):
        return len(got) == len(expected) and all(holds(g, e, names) for g, e in zip(got, expected, strict=True))
    return got == expected or (key == "message" and bool(got))
