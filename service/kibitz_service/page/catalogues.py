"""The page's texts in other languages, from the gettext catalogues in texts/."""

import gettext
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale
from babel.messages.pofile import read_po

from kibitz import texts
from kibitz.cards import DECK, SUITS

FOLDER = Path(__file__).parent / "texts"
LANGUAGES = (texts.ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))


def language_names() -> dict[str, str]:
    """What each language calls itself, by its code."""
    return {code: str(Locale.parse(code).get_display_name()).title() for code in LANGUAGES}


@cache
def catalogue(language: str) -> dict[str, Any]:
    """What static/js/texts.js needs to speak one of LANGUAGES other than English."""
    with (FOLDER / f"{language}.po").open("rb") as source:
        messages = read_po(source)
    form_for = gettext.c2py(messages.plural_expr)
    with texts.speaking(language):
        return {
            "language": language,
            "messages": {
                message.id if isinstance(message.id, str) else message.id[0]: message.string
                for message in messages
                if message.id
            },
            # The page may not run code that it is sent. Plural rules repeat from 100 to 199.
            "plural_forms": [form_for(count) for count in range(200)],
            "cards": {card: texts.name(card) for card in DECK},
            "suits": {suit: texts.say(sign) for suit, sign in zip(SUITS, "♣♦♥♠", strict=True)},
        }
