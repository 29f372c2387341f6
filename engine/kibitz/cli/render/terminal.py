"""Printing to whatever the terminal can show."""

from rich.console import Console
from rich.text import Text

_IN_ASCII = str.maketrans("♣♦♥♠▁▂▃▄▅▆▇█", "CDHS___::###")


def print_lines(lines: list[Text]) -> None:
    """In colour on a terminal, and in ASCII where the encoding has no signs for suits and bars."""
    console = Console(soft_wrap=True)
    text = Text("\n").join(lines)
    if not console.encoding.startswith("utf"):
        plain = text.plain.translate(_IN_ASCII)
        text.plain = plain.encode(console.encoding, "replace").decode(console.encoding)
    console.print(text)
