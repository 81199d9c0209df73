"""Getting the expert's kernel ready in this process, without anyone having to wait for it.

Nothing happens until an expert is first wanted, and only workers ever want one. Compiling holds the
interpreter for a long time, so a child of low priority does it, and leaves the result on disk.
"""

import hashlib
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from enum import Enum, auto
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from gameplay.bots import expert

logger = logging.getLogger(__name__)

RETRY_SECONDS = 300
LOADING_SECONDS = 20
NICENESS = 10


class Readiness(Enum):
    COMPILING = auto()
    LOADING = auto()
    """From the disk, which takes a few seconds."""
    READY = auto()
    BROKEN = auto()


class Kernel:
    def __init__(self) -> None:
        self._state: Readiness | None = None
        self._since = 0.0
        self._changed = threading.Condition()

    def readiness(self, *, patient: bool = False) -> Readiness:
        """Asking sets the work going. A patient caller sits out a load, but never a compile."""
        with self._changed:
            rested = time.monotonic() > self._since + RETRY_SECONDS
            if self._state is None or (self._state is Readiness.BROKEN and rested):
                self._become(Readiness.LOADING if _receipt().exists() else Readiness.COMPILING)
                threading.Thread(target=self._prepare, name="kernel", daemon=True).start()
            if patient:
                left = self._since + LOADING_SECONDS - time.monotonic()
                self._changed.wait_for(lambda: self._state is not Readiness.LOADING, left)
            assert self._state is not None
            return self._state

    def _prepare(self) -> None:
        try:
            _compile_once()
            self._become(Readiness.LOADING)
            expert.warm_up()
        except Exception:
            logger.exception("The expert bot cannot be used, so the standard one plays for it")
            self._become(Readiness.BROKEN)
        else:
            self._become(Readiness.READY)

    def _become(self, state: Readiness) -> None:
        with self._changed:
            self._state, self._since = state, time.monotonic()
            self._changed.notify_all()


kernel = Kernel()


def _receipt() -> Path:
    """A file that exists once this very code is compiled. Numba too goes by the sources' dates."""
    sources = sorted(Path(expert.__file__).parent.rglob("*.py"))
    build = (sys.version, version("numba"), [(path, path.stat().st_mtime) for path in sources])
    name = hashlib.sha256(repr(build).encode()).hexdigest()[:16]
    return Path(os.environ["NUMBA_CACHE_DIR"], f"{name}.compiled")


def _compile_once() -> None:
    receipt = _receipt()
    receipt.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(receipt.with_name("compiling.lock")):
        if receipt.exists():
            return
        command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
        with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE) as child:
            if child.wait():
                raise subprocess.CalledProcessError(child.returncode, command)
        receipt.touch()


def _leave_with_the_parent() -> None:
    """Nothing is ever written to this pipe. It closes when the parent ends, however it ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_leave_with_the_parent, daemon=True).start()
    expert.warm_up()
