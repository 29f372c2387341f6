"""What kibitz-service and kibitz-worker both do first."""

import gc

import click

import kibitz
from kibitz.advice.api import warm_up_hints
from kibitz_worker import logs
from kibitz_worker.settings import Settings, SettingsError, warn_of_misspellings


def start_up() -> Settings:
    """Read the settings, or end the command with what is wrong with them, and set up the log."""
    try:
        settings = Settings.from_environment()
    except SettingsError as error:
        raise click.ClickException(str(error)) from None
    logs.configure(settings)
    warn_of_misspellings()
    return settings


def load_core(*, hints_first: bool = False) -> None:
    """Load or compile the solver. Do this before forking, so that the children share it.

    With `hints_first`, a first start returns once hints work, and other questions wait for theirs.
    """
    if hints_first:
        warm_up_hints()
    else:
        kibitz.warm_up()
    # Numba leaves a great many objects. Going over them would pause every thread, and copy them.
    gc.freeze()
