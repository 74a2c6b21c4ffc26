"""Addresses of other servers. They may hold passwords, so no message ever repeats one."""

from urllib.parse import urlsplit

from logik_server.config.errors import BadOption, CannotStart


def is_url(db: object) -> bool:
    return isinstance(db, str) and ("://" in db or db.lower().startswith(("postgres:", "postgresql:")))


def checked(flag: str, url: str, *schemes: str) -> str:
    url = url.strip()
    try:
        parts = urlsplit(url)
        # An @ beyond the host means that the password held a / ? or #, and has been split up.
        sound = parts.scheme in schemes and "://" in url and "@" not in parts.path + parts.fragment
        sound = sound and not ("@" in parts.query and ":" in parts.netloc and "@" not in parts.netloc)
        if sound and ("," in parts.netloc or parts.port != 0):
            return url
    except ValueError:
        pass
    raise BadOption(
        f"{flag} is not a URL like {schemes[0]}://USER:PASSWORD@HOST:PORT/NAME. "
        "Percent-encode any / ? # @ in the password."
    )


def shown(url: str) -> str:
    """For a URL that has been checked."""
    parts = urlsplit(url.strip())
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def missing_extra(flag: str) -> CannotStart:
    return CannotStart(f"{flag} needs the cluster extra. In Logik's folder, run: pip install '.[cluster]'")
