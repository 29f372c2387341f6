"""Version numbers."""

__version__ = "0.3.0"

SOLVER_VERSION = 4
"""Part of every cache key. Raise it whenever any question could get a different answer."""
