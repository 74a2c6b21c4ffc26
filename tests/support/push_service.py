"""A push service on loopback, which checks and decrypts what it gets as RFC 8291 and RFC 8292 say.

It shares no code with the libraries that the server sends with.
"""

import asyncio
import json
import os
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.peer import PATIENCE
from tests.support.ports import free_port


def encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Push(NamedTuple):
    """`text` is the decrypted payload. `claims` are signed by `key`."""

    text: str
    headers: dict
    claims: dict
    key: str

    @property
    def payload(self):
        return json.loads(self.text)


class Endpoint:
    """One browser's subscription. `fields` are those of `subscribe`.

    `answers` holds the `(status, headers)` for the next pushes, which otherwise get 201.
    """

    def __init__(self, url):
        self.answers, self.log = [], []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self._unread = asyncio.Queue()
        self.fields = {"endpoint": url, "p256dh": encoded(self._point), "auth": encoded(self._auth)}

    async def next(self):
        return await asyncio.wait_for(self._unread.get(), PATIENCE)

    async def receive(self, request):
        assert request.headers["Content-Encoding"] == "aes128gcm"
        text = self._decrypted(await request.read())
        self.log.append(Push(text, dict(request.headers), *_verified(request.headers["Authorization"])))
        self._unread.put_nowait(self.log[-1])
        status, headers = self.answers.pop(0) if self.answers else (201, {})
        return web.Response(status=status, headers=headers)

    def _decrypted(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        agreed = self._key.exchange(ec.ECDH(), public_key(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._point + sender).derive(agreed)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2").decode()


def _verified(authorization):
    fields = dict(each.strip().split("=", 1) for each in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = fields["t"].rpartition(".")
    raw = decoded(signature)
    signature = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    public_key(decoded(fields["k"])).verify(signature, signed.encode(), ec.ECDSA(SHA256()))
    return json.loads(decoded(signed.split(".")[1])), fields["k"]


class PushService:
    """Give its `url` to the server's `push_services`."""

    def __init__(self):
        self._port = free_port()
        self.origin = f"http://127.0.0.1:{self._port}"
        self.url = f"{self.origin}/push/"
        self._endpoints = []

    async def start(self):
        app = web.Application()
        app.router.add_post("/push/{number}", self._receive)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port).start()
        return self

    def new_endpoint(self):
        self._endpoints.append(Endpoint(f"{self.url}{len(self._endpoints)}"))
        return self._endpoints[-1]

    async def close(self):
        await self._runner.cleanup()

    async def _receive(self, request):
        return await self._endpoints[int(request.match_info["number"])].receive(request)
