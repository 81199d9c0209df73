"""Telling a full disk from other faults, whichever layer reports it."""

import errno

# SQLite gives the second when it has no room for the index of its write-ahead log.
SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
POSTGRESQL = "53100"


def is_full_disk(error: BaseException | None) -> bool:
    while error is not None:
        if (
            getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
            or getattr(error, "sqlite_errorname", None) in SQLITE
            or getattr(error, "sqlstate", None) == POSTGRESQL
        ):
            return True
        # SQLite rolls back by itself, so Django's own rollback may fail on top of the cause.
        error = error.__cause__ or error.__context__
    return False
