"""A model that no rule set has gets a form too."""

from typing import Annotated, Literal

from pydantic import Field

from warroom.engine.ladder import GOOD, Level
from warroom.engine.models import WHOLE, Model, Name, Names, Note, Word, YesNo
from warroom.web.editor.common_fields import with_common_fields
from warroom.web.editor.drafts import respelled
from warroom.web.editor.shapes import shape_of


class Rig(Word):
    OARS = "oars"
    SAILS = "sails"


class Ship(Model):
    name: Name
    hull_points: Annotated[int, Field(ge=1, le=9), WHOLE] = 3
    """What it can take
    before it sinks."""
    rig: Rig = Rig.OARS
    ram: YesNo = False
    crew: Level = Field(default=GOOD)
    at: Annotated[str, Field(json_schema_extra={"format": "spot"})] | None = None
    draught: int | Literal["shallow"] = 1
    tow: "Ship | None" = None


class Fleet(Model):
    story: Note = ""
    ships: tuple[Ship, ...] = ()
    winds: dict[Name, int] = Field(default_factory=dict, title="Winds by quarter")
    sea: tuple[int, int] = (10, 10)
    captains: Names = ()


FLEET = shape_of(Fleet)
SHIP = FLEET.field("ships").entry


def test_each_kind_of_value_gets_its_own_control():
    assert [each.control for each in FLEET.fields] == ["note", "list", "named", "row", "list"]
    controls = ["text", "number", "choice", "yes-no", "text", "spot", "text", "raw"]
    assert [each.control for each in SHIP.fields] == controls


def test_a_field_carries_its_label_help_bounds_and_default():
    hull = SHIP.field("hull_points")
    assert (hull.label, hull.help) == ("Hull points", "What it can take before it sinks.")
    assert (hull.low, hull.high, hull.default) == (1, 9, 3)
    assert FLEET.field("winds").label == "Winds by quarter"
    assert SHIP.field("rig").choices == ("oars", "sails")
    assert SHIP.field("draught").choices == ("shallow",)
    assert [each.key for each in SHIP.fields if each.required] == ["name"]
    assert [each.key for each in SHIP.fields if each.optional] == ["at", "tow"]


def test_a_default_is_shown_as_a_file_would_state_it():
    assert SHIP.field("crew").default == "Good"


def test_the_fields_that_examples_use_stand_up_front_and_a_large_army_counts_once():
    armada = {"ships": [{"name": "Galleon", "rig": "sails"}] * 100}
    raiders = {"ships": [{"name": "Galley", "ram": True}]}
    ship = with_common_fields(FLEET, [armada, raiders, raiders, raiders]).field("ships").entry
    assert [each.key for each in ship.fields if each.common] == ["name", "ram"]


def test_faulty_data_is_respelled_and_keeps_what_the_model_lacks():
    typed = {"Ships": [{"Hull Points": "many", "hull_points": 2, "cannon": 4, "rig": None}, 7]}
    ship = {"hull_points": "many", "hull_points ": 2, "cannon": 4}
    assert respelled(FLEET, typed) == {"ships": [ship, 7]}
