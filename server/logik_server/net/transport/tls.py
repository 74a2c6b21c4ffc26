"""Loads the host's certificate."""

import ssl
from pathlib import Path

from logik_protocol.translation import _
from logik_server.config.errors import BadOption, CannotStart


def context(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key is not None:
            raise BadOption(_("--tls-key needs --tls-cert."))
        return None
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        for path in cert, key or cert:
            path.open("rb").close()
        tls.load_cert_chain(cert, key, password="")
    except ssl.SSLError as error:
        files = {"cert": str(cert), "key": str(key or cert)}
        if error.reason == "KEY_VALUES_MISMATCH":
            message = _(
                "Cannot use --tls-cert {cert} with --tls-key {key}: the key belongs to another certificate.", **files
            )
        else:
            message = _(
                "Cannot use --tls-cert {cert} with --tls-key {key}: it needs both in PEM, the key unencrypted.", **files
            )
        raise CannotStart(message) from None
    except OSError as error:
        raise CannotStart(
            _("Cannot read {file}: {cause}.", file=str(error.filename), cause=str(error.strerror))
        ) from None
    return tls
