"""Keeps the one name that jobs in Redis have stored. The code is in `kibitz_worker.redis`."""
