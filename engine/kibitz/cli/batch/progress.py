"""A batch's output, with a progress bar below it on standard error."""

import io
import os
import stat
import sys
from contextlib import suppress
from typing import Self

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from kibitz.cli.batch.lines import read_lines
from kibitz.errors import KibitzError


class ProgressBar:
    """A context in which `report` prints answers without disturbing the bar."""

    def __init__(self, file: io.FileIO, shown: bool) -> None:
        self._console = Console(stderr=True, soft_wrap=True, markup=False, highlight=False)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(elapsed_when_finished=True),
            console=self._console,
            disable=not shown,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("", total=_count_lines(file) if shown else None)
        self._shares_screen = shown and self._console.is_terminal and sys.stdout.isatty()

    def __enter__(self) -> Self:
        if not self._bar.disable:
            self._bar.start()
            self._console.show_cursor()  # Ctrl-C leaves no time to bring it back.
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def report(self, answers: list[str], complaints: list[str]) -> None:
        """Print answers on standard output and complaints on standard error."""
        if self._shares_screen:
            self._console.out("\n".join(answers))
        else:
            click.echo("\n".join(answers))
        for complaint in complaints:
            self._console.out(complaint)
        self._bar.advance(self._task, len(answers))


def _count_lines(file: io.FileIO) -> int | None:
    """None for a pipe, which can be read only once."""
    if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        return None
    start = file.tell()
    count = 0
    with suppress(KibitzError):  # a broken array: the batch says so when it gets there
        for lines in read_lines(file):
            count += len(lines)
    file.seek(start)
    return count
