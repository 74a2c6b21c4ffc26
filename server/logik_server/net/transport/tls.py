"""Loads the host's certificate."""

import ssl
from pathlib import Path

from logik_server.config.errors import BadOption, CannotStart


def context(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key is not None:
            raise BadOption("--tls-key needs --tls-cert.")
        return None
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        for path in cert, key or cert:
            path.open("rb").close()
        tls.load_cert_chain(cert, key, password="")
    except ssl.SSLError as error:
        mismatch = error.reason == "KEY_VALUES_MISMATCH"
        cause = "the key belongs to another certificate" if mismatch else "it needs both in PEM, the key unencrypted"
        raise CannotStart(f"Cannot use --tls-cert {cert} with --tls-key {key or cert}: {cause}.") from None
    except OSError as error:
        raise CannotStart(f"Cannot read {error.filename}: {error.strerror}.") from None
    return tls
