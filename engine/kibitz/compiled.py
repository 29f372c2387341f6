"""Turning Python into machine code with Numba, once per version of the sources.

Compiled code allocates nothing, checks no bounds and holds no GIL. Keep every integer an int64:
mixed with a uint64 it silently becomes a float.
"""

import hashlib
import logging
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import platformdirs
from filelock import FileLock
from numba.core import event
from numba.core.caching import InTreeCacheLocator
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PACKAGE = Path(__file__).parent
_log = logging.getLogger("kibitz")


class _Unfinished(JITCodeLibrary):  # type: ignore[misc]
    """An inner function's LLVM code, which is only ever linked into entries.

    Numba would optimise it and make machine code of it, and do so again in each of its callers,
    and in theirs. Leaving that to the entry halves the time that compiling takes.
    """

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _InnerCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> object:
        self.state.library = _Unfinished(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class _Inner(CPUDispatcher):  # type: ignore[misc]
    """A function with no way in from Python, which would take as long again to compile."""

    def __call__(self, *arguments: object) -> object:
        return self.py_func(*arguments)

    def get_call_template(self, args: Any, kws: Any) -> object:
        # Numba would compile a copy for each constant that is passed, such as 0 or True.
        return super().get_call_template(tuple(map(numba.types.unliteral, args)), kws)


def compiled(function: Function, **options: bool) -> Function:
    """For a function that compiled code calls. Called from Python, it runs as plain Python."""
    options |= {"nopython": True, "no_cpython_wrapper": True}
    inner = _Inner(function, targetoptions=_OPTIONS | options, pipeline_class=_InnerCompiler)
    return cast(Function, inner)


def inlined(function: Function) -> Function:
    """As `compiled`, for a small function on a hot path."""
    return compiled(function, forceinline=True)


def entry(*examples: object, brief: bool = False) -> Callable[[Function], Function]:
    """For a function that Python calls, with arguments of the same types as the examples.

    It is compiled, or loaded from disk, on import, so no search pays for that from its time limit.
    A `brief` one keeps the GIL: getting it back from another thread would take far longer.
    """

    def decorate(function: Function) -> Function:
        signature = tuple(numba.typeof(example) for example in examples)
        options = _OPTIONS | {"nogil": not brief, "cache": True}
        folder = _cache_folder(Path(function.__code__.co_filename).parent)
        # Under the lock, a second process waits for the first one's code and compiles nothing.
        with FileLock(folder / "lock"), event.install_listener("numba:compile", _Announcer()):
            usual = numba.config.CACHE_LOCATOR_CLASSES
            numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{_Locator.__name__}"
            try:
                return cast(Function, numba.njit(signature, **options)(function))
            finally:
                numba.config.CACHE_LOCATOR_CLASSES = usual

    return decorate


class _Locator(InTreeCacheLocator):  # type: ignore[misc]
    """Numba files compiled code by its source's path, so each install would compile anew."""

    def get_cache_path(self) -> str:
        return str(_cache_folder(Path(self._py_file).parent))


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        _announce()

    def on_end(self, _: object) -> None:
        pass


@cache
def _announce() -> None:
    _log.warning("Kibitz is compiling its solver into %s. This happens once.", _cache_root())


@cache
def _cache_root() -> Path:
    root = Path(os.environ.get("KIBITZ_CORE_CACHE") or platformdirs.user_cache_dir("kibitz"))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError as error:
        _log.warning(
            "Kibitz cannot write to %s (%s), so it compiles at every start. "
            "Set KIBITZ_CORE_CACHE to a writable folder.",
            root,
            error.strerror,
        )
        return Path(_scratch_folder().name)
    return root


@cache
def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """Private, because what lies in it is run; removed at exit."""
    return tempfile.TemporaryDirectory(prefix="kibitz-")


@cache
def _cache_folder(source_folder: Path) -> Path:
    """Numba misses an edit to a function in another file, so the sources name the folder.

    Compiled code may call into its own folder and those between it and the package, no others.
    """
    folders = [source_folder, *(up for up in source_folder.parents if _PACKAGE in up.parents)]
    digest = hashlib.sha256(Path(__file__).read_bytes() + numba.__version__.encode())
    for source in sorted(path for folder in folders for path in folder.glob("*.py")):
        digest.update(source.read_bytes())
    return _cache_root() / digest.hexdigest()[:16]


def _instruction(emit: Callable[..., Any]) -> Callable[[int], int]:
    def typer(_context: object, _bits: object) -> tuple[object, object]:
        def generate(context: Any, builder: Any, _signature: object, arguments: Any) -> object:
            return emit(builder, arguments[0], context.get_constant(numba.boolean, False))

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(typer))


count_bits = _instruction(lambda builder, bits, _: builder.ctpop(bits))
lowest_bit = _instruction(lambda builder, bits, false: builder.cttz(bits, false))
"""The index of the lowest set bit, or 64 if there is none."""
leading_zeros = _instruction(lambda builder, bits, false: builder.ctlz(bits, false))
