from random import Random

import pytest


@pytest.fixture(autouse=True)
def repeatable_dice(request, monkeypatch):
    """Rolls and new ids come from the system's random source, so a failure could not otherwise be seen again."""
    monkeypatch.setattr("os.urandom", Random(request.node.name).randbytes)
