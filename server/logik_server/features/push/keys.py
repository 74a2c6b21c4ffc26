"""The server's VAPID keys, and the check of a browser's. The library is loaded only when a key is made or checked."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from logik_server.store.database import Transaction

_AUTH_BYTES = 16
_PRIVATE_BYTES = 32
_POINT_BYTES = 65


async def public_key(tx: Transaction) -> str:
    """Lock `EVERYONE` for it. The first server on a database makes both keys, which are in base64url."""
    public: str | None = (await tx.run("SELECT push_key FROM site"))[0][0]
    if public is None:
        public, private = _new_keys()
        await tx.run("UPDATE site SET push_key = ?, push_secret = ?", public, private)
    return public


async def private_key(tx: Transaction) -> str:
    return str((await tx.run("SELECT push_secret FROM site"))[0][0])


def are_a_browsers(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (urlsafe_b64decode(each + "==") for each in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    spelt_plainly = (_encoded(point), _encoded(secret)) == (p256dh, auth)
    return spelt_plainly and len(point) == _POINT_BYTES and len(secret) == _AUTH_BYTES


def _new_keys() -> tuple[str, str]:
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return _encoded(public), _encoded(key.private_numbers().private_value.to_bytes(_PRIVATE_BYTES))


def _encoded(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
