import pytest

from tests.stopped_clock import stop_the_clock


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    stop_the_clock(monkeypatch.setattr)
