"""The back end that machines share: Redis for the cache and the jobs, RQ workers to search."""

PREFIX = "kibitz:v1:"
"""Starts every key. A release that changes what is stored under it must take a new number."""
