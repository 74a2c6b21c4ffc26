"""All that a host can choose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from logik_server.config.limits import Limits
from logik_server.runtime.clock import Clock


@dataclass(frozen=True, kw_only=True)
class Options:
    """The flags of `logik serve`, which its help explains.

    With `shared`, other servers may use the same SQLite file. `clock` is for tests.
    """

    db: str | Path = field(repr=False)
    redis: str | None = field(default=None, repr=False)
    host: str = "127.0.0.1"
    port: int = 8765
    shared: bool = False
    chat: bool = True
    password: str | None = field(default=None, repr=False)
    tls_cert: Path | None = None
    tls_key: Path | None = None
    public_url: str | None = None
    title: str | None = None
    about: str | None = None
    time_zone: str | None = None
    trusted_proxies: Sequence[str] = ()
    allowed_origins: Sequence[str] = ()
    metrics_from: Sequence[str] = ()
    push_services: Sequence[str] = ()
    limits: Limits = field(default_factory=Limits)
    clock: Clock = field(default_factory=Clock)
