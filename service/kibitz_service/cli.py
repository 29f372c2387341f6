"""The kibitz-service command."""

import os
import shutil
import tempfile

import click

import kibitz
from kibitz_worker.startup import load_core, start_up


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.version_option(kibitz.__version__, message="%(version)s")
def main(host: str, port: int) -> None:
    """Serve the Kibitz API, with its own queue and cache unless KIBITZ_REDIS_URL is set."""
    settings = start_up()
    load_core(hints_first=True)
    # Each process counts in a file of this folder. prometheus_client looks for it on import.
    folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="kibitz-metrics-")
    from kibitz_service.app import create_app
    from kibitz_service.server import Server

    address = f"[{host.strip('[]')}]:{port}" if ":" in host else f"{host}:{port}"
    master = os.getpid()
    try:
        Server(lambda: create_app(settings), settings, address).run()
    finally:
        # gunicorn's children leave through here too.
        if os.getpid() == master:
            shutil.rmtree(folder, ignore_errors=True)
