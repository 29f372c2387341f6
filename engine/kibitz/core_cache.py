"""Compiled code on disk, so that one version of Kibitz compiles once on a machine.

Numba's own cache does not serve: it files code by its source's path, misses an edit to a function
in another file, needs a writable folder even to read, runs damaged code, and loads the whole
compiler first, which takes longer than all else in a start.
"""

import hashlib
import logging
import multiprocessing
import os
import pickle
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy
import platformdirs
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target

from kibitz.fingerprint import fingerprint

_PACKAGE = Path(__file__).parent
_CHECKSUM_BYTES = 32
_log = logging.getLogger("kibitz")


def load_or_compile(dispatcher: Any, signature: tuple[object, ...]) -> None:
    """Give a Numba dispatcher its code for these argument types, from disk if it is whole there."""
    function = dispatcher.py_func
    module = Path(function.__code__.co_filename).stem
    name = f"{module}.{function.__qualname__}.{fingerprint(function, signature)}"
    dispatcher._cache = file = _CodeFile(name)
    if file.read() or not (folder := writable_folder()):
        dispatcher.compile(signature)
        return
    from filelock import FileLock  # Slow to import, and most starts compile nothing.

    # Under the lock, a second process waits for the first one's code and compiles nothing.
    with FileLock(folder / f"{name}.lock"):
        if not file.read() and (folder / name).exists():
            _log.warning(
                "%s is damaged or open to other users, so Kibitz compiles it again.", folder / name
            )
        dispatcher.compile(signature)


class _CodeFile(NullCache):  # type: ignore[misc]
    """One function's code after its checksum, behind the interface of Numba's caches."""

    def __init__(self, name: str) -> None:
        self._name, self._code = name, b""

    def read(self) -> bool:
        for stored in contents(self._name):
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(code).digest() == checksum:
                self._code = code
                return True
        return False

    def load_overload(self, _signature: object, context: object) -> object:
        if self._code:
            return CompileResult._rebuild(context, *pickle.loads(self._code))
        # The processes that compile side by side leave the talking to the one that started them.
        if not multiprocessing.parent_process():
            announce()
            show_progress(f"Compiling {Path(self._name).stem} ...")
        return None

    def save_overload(self, _signature: object, result: Any) -> None:
        code = serialize.dumps(result._reduce())
        keep(self._name, hashlib.sha256(code).digest() + code)


def contents(name: str) -> Iterator[bytes]:
    """Each kept file of this name. Loading code runs it, so none that another user can write."""
    for folder in _folders():
        with suppress(OSError), (folder / name).open("rb") as file:
            if _is_safe(folder.stat()) and _is_safe(os.fstat(file.fileno())):
                yield file.read()


def keep(name: str, content: bytes) -> None:
    """Write a file whole or not at all. On a full disk, the next start compiles again."""
    if folder := writable_folder():
        with suppress(OSError):
            handle, draft = tempfile.mkstemp(dir=folder, suffix=".draft")
            with open(handle, "wb") as file:
                file.write(content)
            os.chmod(draft, 0o644)
            os.replace(draft, folder / name)


@cache
def announce() -> None:
    """Say, once, why this start is slow."""
    if writable_folder():
        _log.warning("Kibitz is compiling its solver into %s. This happens once.", _root())


def show_progress(line: str) -> None:
    """Print the line if a person is watching."""
    if sys.stderr and sys.stderr.isatty():
        print(line, file=sys.stderr, flush=True)


@cache
def writable_folder() -> Path | None:
    """Where new code is kept. If there is no such place, this says so in the log."""
    for folder in _folders():
        try:
            _root().mkdir(0o755, parents=True, exist_ok=True)
            folder.mkdir(0o755, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            cause = error.strerror
        else:
            if _is_safe(folder.stat()):
                return folder
            cause = "another user can write there"
    _log.warning(
        "Kibitz cannot keep its code in %s (%s), so it compiles at every start. "
        "Set KIBITZ_CORE_CACHE to a writable folder of your own.",
        _root(),
        cause,
    )
    return None


def _is_safe(found: os.stat_result) -> bool:
    """Can only this user and root write to it?"""
    if not hasattr(os, "geteuid"):
        return True
    return found.st_uid in (0, os.geteuid()) and not found.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


@cache
def _folders() -> list[Path]:
    """Named by the processor and the tools that compile. The first may be another user's."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    tools = (sys.implementation.cache_tag, numba.__version__, numpy.__version__, processor)
    own_tools = b"".join((_PACKAGE / name).read_bytes() for name in ("compiled.py", "vectors.py"))
    digest = hashlib.sha256(repr(tools).encode() + own_tools)
    usual = _root() / digest.hexdigest()[:16]
    if not hasattr(os, "geteuid"):
        return [usual]
    own = Path(f"{usual}-{os.geteuid()}")
    # Where others can write beside it, they can also put another folder in its place.
    with suppress(OSError):
        if not _is_safe(_root().stat()):
            return [own]
    return [usual, own]


@cache
def _root() -> Path:
    return Path(os.environ.get("KIBITZ_CORE_CACHE") or platformdirs.user_cache_dir("kibitz"))
