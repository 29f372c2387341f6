"""Version numbers."""

__version__ = "0.1.0"

SOLVER_VERSION = 2
"""Part of every cache key. Raise it whenever any question could get a different answer."""
