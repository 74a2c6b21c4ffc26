"""Why a file could not be used. The system says that in English, so the usual causes are messages of our own."""

import errno

from logik_protocol.translation import N_, translate

_CAUSES = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.EROFS: N_("Read-only file system"),
}


def cause_of(error: OSError) -> str:
    return translate(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or str(error)
