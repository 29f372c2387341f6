"""The kibitz-worker command."""

import click

import kibitz
from kibitz_worker.problems import UnavailableError
from kibitz_worker.redis.backend import RedisBackend
from kibitz_worker.redis.pool import Pool, name_prefix
from kibitz_worker.settings import Settings
from kibitz_worker.startup import load_core, start_up


@click.command()
@click.option("--check", is_flag=True, help="Exit with 0 if a worker on this host is at work.")
@click.version_option(kibitz.__version__, message="%(version)s")
def main(check: bool) -> None:
    """Search the questions that kibitz-service queues in the Redis at KIBITZ_REDIS_URL."""
    settings = start_up()
    if not settings.redis_url:
        raise click.ClickException(
            "KIBITZ_REDIS_URL is not set. Without Redis, kibitz-service needs no worker."
        )
    if check:
        _check(settings)
    else:
        load_core()
        Pool(settings).run()


def _check(settings: Settings) -> None:
    try:
        workers = RedisBackend(settings).workers()
    except UnavailableError as error:
        raise click.ClickException(error.detail) from None
    if not any(name.startswith(name_prefix()) for name in workers):
        raise click.ClickException("no worker on this host has checked in")
