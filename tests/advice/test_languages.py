"""Every text about the game exists in every language, with the same placeholders."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir

import kibitz
from kibitz import InvalidFieldError, Question, Rules
from kibitz.texts import ENGLISH, FOLDER, LANGUAGES
from tests.advice.test_causes import KNOT
from tests.catalogues import check_catalogue

KEYWORDS = {"say": None, "later": None, "say_count": (1, 2)}
OTHERS = [language for language in LANGUAGES if language != ENGLISH]
DEAL = "greenfelt:815", Rules(3)


@pytest.fixture(scope="module")
def messages():
    found = extract_from_dir(Path(kibitz.__file__).parent, keywords=KEYWORDS)
    return {message for _, _, message, _, _ in found}


def texts_in(body):
    if isinstance(body, dict):
        yield from [body["text"]] if "text" in body else []
        body = list(body.values())
    for part in body if isinstance(body, list) else []:
        yield from texts_in(part)


def without_texts(body):
    if isinstance(body, dict):
        return {key: without_texts(value) for key, value in body.items() if key != "text"}
    return list(map(without_texts, body)) if isinstance(body, list) else body


def test_the_promised_languages_are_there():
    assert set(LANGUAGES) >= {"en", "de", "es", "fr", "pt", "ja"}


@pytest.mark.parametrize("language", OTHERS)
def test_a_catalogue_has_every_message_with_its_placeholders(language, messages):
    check_catalogue(FOLDER / f"{language}.po", messages)


@pytest.mark.parametrize("language", OTHERS)
def test_only_the_texts_of_an_answer_change(language):
    questions = [
        ("hint", *DEAL, {}),
        ("hint", *DEAL, {"peek": "none", "history": "D"}),
        ("analysis", *DEAL, {"history": "D"}),
        ("review", *DEAL, {"history": "D D"}),
        ("hint", KNOT, Rules(3), {"explain": True}),
    ]
    for *asked, options in questions:
        english, other = (
            kibitz.ask(Question.of(*asked, **options, language=each)).to_dict()
            for each in (ENGLISH, language)
        )
        assert without_texts(other) == without_texts(english)
        assert not set(texts_in(other)) & set(texts_in(english))


def test_cards_have_their_own_names_and_counts_their_plurals():
    def said(language, draw):
        return kibitz.review("greenfelt:815", Rules(draw), history="D", language=language)

    assert said("fr", 3).history[0].step.text == "Piochez 3 cartes\xa0: l’as de carreau apparaît."
    assert (
        said("de", 1).history[0].step.text == "Ziehe eine Karte vom Talon: Oben liegt dann Herz-7."
    )
    assert kibitz.verdict(KNOT, Rules(3), explain=True, language="es").cause.text.endswith(
        "El 6 de tréboles, el 6 de picas y el 4 de corazones están debajo."
    )


def test_threads_keep_their_languages_apart():
    def reason(language):
        return kibitz.hint(*DEAL, language=language).reason.text

    with ThreadPoolExecutor(len(LANGUAGES)) as threads:
        assert list(threads.map(reason, LANGUAGES * 5)) == list(map(reason, LANGUAGES)) * 5
    assert len(set(map(reason, LANGUAGES))) == len(LANGUAGES)


@pytest.mark.parametrize("language", ["nl", "DE", "", None, ["de"]])
def test_an_unknown_language_is_refused_with_the_known_ones(language):
    with pytest.raises(InvalidFieldError, match="one of en, de, es, fr, ja, pt") as refusal:
        kibitz.hint(*DEAL, language=language)
    assert refusal.value.pointer == "/language"
