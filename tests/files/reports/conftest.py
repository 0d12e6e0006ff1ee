import pytest

from warroom.files.reports import story


@pytest.fixture(autouse=True)
def _few_trials(monkeypatch):
    monkeypatch.setattr(story, "TRIALS", 5)
