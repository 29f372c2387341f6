"""What every gettext catalogue must meet."""

import re

from babel.messages.pofile import read_po


def _placeholders(text):
    return set(re.findall(r"\{.*?\}", text))


def check_catalogue(path, messages):
    """It has just these messages, each translated in every form with the same placeholders."""
    with path.open("rb") as file:
        catalogue = read_po(file)
    entries = [entry for entry in catalogue if entry.id]
    assert {entry.id for entry in entries} == messages
    for entry in entries:
        assert not entry.fuzzy, entry.id
        forms = entry.string if entry.pluralizable else [entry.string]
        wanted = _placeholders(entry.id[1] if entry.pluralizable else entry.id)
        assert all(forms), entry.id
        assert len(forms) == (catalogue.num_plurals if entry.pluralizable else 1), entry.id
        assert _placeholders(forms[-1]) == wanted, entry.id
        # A singular may spell its number out.
        assert all(_placeholders(form) - {"{count}"} == wanted - {"{count}"} for form in forms)
