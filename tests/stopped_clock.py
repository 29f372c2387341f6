"""Takes the machine's speed out of a test: with the clock stopped, only budgets end a search."""

from types import SimpleNamespace

import kibitz.control


def stop_the_clock(patch=setattr):
    """Pass `monkeypatch.setattr` to have it run again after the test."""
    patch(kibitz.control, "time", SimpleNamespace(monotonic=lambda: 0.0))
