"""How the kernel's functions are compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])

# Nothing in the kernel allocates, so it needs no reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_VERSION = hashlib.sha256(_SOURCES).hexdigest()[:10]


def inner(function: F) -> F:
    """For a function that only other compiled functions call."""
    return cast(F, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: F) -> F:
    """The same, for one that is called for every card."""
    return cast(F, njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry(function: F) -> F:
    """For a function that Python calls. It is cached on disk, and releases the GIL."""
    # Numba would notice a change only to the function's own file, and not to those it calls.
    function.__qualname__ += f"_{_VERSION}"
    return cast(F, njit(cache=True, nogil=True, **_OPTIONS)(function))
