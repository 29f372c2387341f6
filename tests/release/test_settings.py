"""Every KIBITZ_* variable of the release keeps its name, its default and the values it took."""

import pytest

from kibitz_worker.settings import Settings
from tests.release.surface import recorded

RELEASED = recorded("settings")
# Roomy enough for any one variable at its limit.
BESIDE = {
    "KIBITZ_REDIS_URL": "redis://127.0.0.1",
    "KIBITZ_MEMORY_MB": "100000",
    "KIBITZ_SOLVERS": "1",
}


def value(name, environment):
    settings = Settings.from_environment(environment)
    return repr(getattr(settings, name.removeprefix("KIBITZ_").lower()))


@pytest.mark.parametrize("name", RELEASED)
def test_a_variable_means_what_it_did(name):
    assert value(name, {}) == RELEASED[name]["default"]
    for text, meaning in RELEASED[name]["read"].items():
        assert value(name, BESIDE | {name: text}) == meaning
