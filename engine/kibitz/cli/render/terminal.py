"""Printing to whatever the terminal can show."""

from rich.console import Console
from rich.text import Text

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def print_lines(lines: list[Text]) -> None:
    """In colour on a terminal, and with letters for suits where the encoding has no signs."""
    console = Console(soft_wrap=True)
    text = Text("\n").join(lines)
    if not console.encoding.startswith("utf"):
        plain = text.plain.translate(_SUIT_LETTERS)
        text.plain = plain.encode(console.encoding, "replace").decode(console.encoding)
    console.print(text)
