import pytest

from tests.armies.characters.skirmish import Meeting, Skirmish
from warroom.engine.models import validate
from warroom.play import battle as battles


@pytest.fixture
def skirmish(monkeypatch):
    """Begins a battle in which the first side has these characters."""
    monkeypatch.setattr(battles, "rules_for", Skirmish)
    monkeypatch.setattr(battles, "checked", lambda scenario: scenario)

    def begin(*characters, **options):
        sides = [{"name": "Valmark", "characters": characters}, {"name": "Sarn"}]
        stated = {"rules": "skirmish", "sides": sides, "options": options}
        return battles.Battle(validate(Meeting, stated), seed=1)

    return begin
