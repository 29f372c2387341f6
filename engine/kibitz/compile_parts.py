"""Compiling the parts of the core side by side, for a quick first start.

`start` runs this module in a process of its own. Whoever imports a part meanwhile waits for its
code, or compiles it, so nothing depends on that process.
"""

import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, as_completed
from importlib import import_module
from pathlib import Path

from kibitz import core_cache

# Importing a module compiles it. What a hint needs comes first, and then the longest.
PARTS = {
    "the solver": "search.solver",
    "hints": "search.lines.targets",
    "fair hints": "search.fair.player",
    "fair verdicts": "search.fair.prover",
    "deals": "deals.players",
    "solutions": "search.lines.shorten",
    "house rules": "search.house.sampling",
    "hints under house rules": "search.house.cheapest",
    "deals under house rules": "deals.house_player",
}
_MOST_AT_ONCE = 4  # Each takes some 300 MB.


def start() -> "subprocess.Popen[bytes] | None":
    """Begin to compile what is missing. None if nothing is, or if the code could not be kept."""
    if not _missing() or not core_cache.is_writable():
        return None
    core_cache.announce()
    # -P keeps the current folder off the path, where it might hide this copy of Kibitz.
    return subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=subprocess.DEVNULL)


def _missing() -> list[str]:
    return [part for part in PARTS if not _done_mark(part).exists()]


def _done_mark(part: str) -> Path:
    source = Path(__file__).parent.joinpath(*PARTS[part].split("."))
    return core_cache.folder_for(source.parent) / f"{source.name}.done"


def _compile(part: str) -> str:
    import_module(f"kibitz.{PARTS[part]}")
    _done_mark(part).touch()
    return part


def _compile_missing() -> None:
    parts = _missing()
    with ProcessPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        compiling = [pool.submit(_compile, part) for part in parts]
        for count, done in enumerate(as_completed(compiling), 1):
            core_cache.show_progress(f"Compiled {done.result()} ({count} of {len(parts)}).")


if __name__ == "__main__":
    try:
        _compile_missing()
    except KeyboardInterrupt:
        sys.exit(1)
