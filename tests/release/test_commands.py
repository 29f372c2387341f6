"""A script written against the three released commands still runs."""

import pytest

from tests.release import surface

COMMANDS = surface.recorded("commands")


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_keeps_its_flags(line):
    now = surface.commands()[line]
    for flag, old in COMMANDS[line].items():
        new = now[flag]
        assert new["takes"] == old["takes"], flag
        assert new.get("default") == old.get("default"), flag
        assert not new["choices"] or set(new["choices"]) >= set(old["choices"]) > set(), flag
    assert not [flag for flag, new in now.items() if new["required"]]
