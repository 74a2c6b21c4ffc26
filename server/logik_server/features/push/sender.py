"""Posts one message to a push service. Its libraries take a while to import, so that waits for the first push."""

import asyncio
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import urlsplit

import aiohttp
from py_vapid import Vapid
from pywebpush import WebPusher

from logik_server.config.limits import DAY
from logik_server.features.push.subscriptions import Subscription
from logik_server.runtime.clock import Clock
from logik_server.runtime.logs import log

_TIMEOUT = aiohttp.ClientTimeout(total=60, sock_connect=10, sock_read=10)
_AT_ONCE_TO_A_SERVICE = 16
_SIGNED_FOR_SECONDS = DAY // 2


class Answer(NamedTuple):
    """`status` is 0 if there was none."""

    status: int
    retry_after: float | None = None


class Sender:
    """Its signature names the host of `own_url`, so that a push service can tell whom to complain to."""

    def __init__(self, private_key: str, own_url: str, clock: Clock) -> None:
        self._vapid = Vapid(Vapid.from_raw(private_key.encode()).private_key, {"no-strict": True})
        self._contact = f"https://{urlsplit(own_url).hostname}"
        self._clock = clock
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit_per_host=_AT_ONCE_TO_A_SERVICE),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=_TIMEOUT,
        )

    async def send(self, to: Subscription, payload: bytes, seconds_to_live: float) -> Answer:
        """The log names only the service, since the rest of an endpoint is private."""
        address = urlsplit(to.endpoint)
        service = f"{address.scheme}://{address.netloc}"
        body, headers = await asyncio.to_thread(self._sealed, to, service, payload)
        headers |= {"Content-Encoding": "aes128gcm", "TTL": str(max(int(seconds_to_live), 1)), "Urgency": "high"}
        try:
            async with self._http.post(to.endpoint, data=body, headers=headers, allow_redirects=False) as response:
                if response.status >= 300 and response.status not in (404, 410):
                    log.warning("The push service at %s answered %d", service, response.status)
                return Answer(response.status, self._seconds_until(response.headers.get("Retry-After", "")))
        except (aiohttp.ClientError, TimeoutError) as error:
            log.warning("The push service at %s gave no answer (%s)", service, type(error).__name__)
            return Answer(0)

    async def close(self) -> None:
        await self._http.close()

    def _sealed(self, to: Subscription, service: str, payload: bytes) -> tuple[bytes, dict[str, str]]:
        pusher = WebPusher({"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}})
        claims = {"aud": service, "sub": self._contact, "exp": int(self._clock.time()) + _SIGNED_FOR_SECONDS}
        return pusher.encode(payload)["body"], self._vapid.sign(claims)

    def _seconds_until(self, retry_after: str) -> float | None:
        """The header has either a number or a date."""
        if retry_after.isdecimal():
            return min(float(retry_after), DAY)
        with suppress(ValueError, OverflowError):
            return min(parsedate_to_datetime(retry_after).timestamp() - self._clock.time(), DAY)
        return None
