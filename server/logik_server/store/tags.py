"""A player's tag: their key, scrambled reversibly so that it is short, unique and unlike its neighbours'."""

from functools import lru_cache

from logik_server.match.bots import LEVEL_BY_KEY, is_servers_bot

_DIGITS = "23456789abcdefghijkmnpqrstuvwxyz"
_STRIDE = 0x9E3779B97F4A7C15  # odd, so multiplying by it permutes the numbers of any length
_SHORTEST = 4


@lru_cache(maxsize=1024)
def tag_of(key: int) -> str:
    if is_servers_bot(key):
        return LEVEL_BY_KEY[key].tag
    length = max(_SHORTEST, -(-key.bit_length() // 5))
    scrambled = key * _STRIDE
    return "".join([_DIGITS[scrambled >> 5 * place & 31] for place in range(length)])


def key_of(tag: str) -> int | None:
    if not _SHORTEST <= len(tag) <= 12 or not set(tag) <= set(_DIGITS):
        return None
    scrambled = sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(tag))
    key: int = scrambled * pow(_STRIDE, -1, 32 ** len(tag)) % 32 ** len(tag)
    return key if tag_of(key) == tag else None


def key_in(typed: str) -> int | None:
    """`Ada#k3v7` and `K3V7` work as well as `k3v7`."""
    return key_of(typed.rpartition("#")[2].strip().lower())
