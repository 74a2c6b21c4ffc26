"""The server's VAPID keys, and the check of a browser's. The library is loaded only when a key is made or checked."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from logik_server.store.database import Transaction

_AUTH_BYTES = 16
_PRIVATE_BYTES = 32
_POINT_BYTES = 65


class Keys(NamedTuple):
    """In base64url."""

    public: str
    private: str


async def of_server(tx: Transaction) -> Keys:
    """Lock `EVERYONE` for it. The first server on a database makes them."""
    ((public, private),) = await tx.run("SELECT push_key, push_secret FROM site")
    if public is None:
        public, private = _new_keys()
        await tx.run("UPDATE site SET push_key = ?, push_secret = ?", public, private)
    return Keys(public, private)


def are_a_browsers(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (urlsafe_b64decode(each + "==") for each in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    spelt_plainly = (_encoded(point), _encoded(secret)) == (p256dh, auth)
    return spelt_plainly and len(point) == _POINT_BYTES and len(secret) == _AUTH_BYTES


def _new_keys() -> Keys:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return Keys(_encoded(public), _encoded(key.private_numbers().private_value.to_bytes(_PRIVATE_BYTES)))


def _encoded(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
