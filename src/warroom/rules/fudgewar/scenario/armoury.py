"""The equipment list of each genre."""

from collections.abc import Mapping
from functools import cache

from warroom.rules.fudgewar.scenario.equipment import Equipment, Genre, Use

_Row = tuple[str, Use, int, int, int, dict[str, object]]
_HAND, _RANGED, _THROWN = Use.HAND_TO_HAND, Use.RANGED, Use.THROWN

# Name, kind, cost, damage, range in inches, and the rest.
_COMMON: tuple[_Row, ...] = (
    ("knife", _HAND, 8, 1, 0, {}),
    ("club", _HAND, 9, 2, 0, {}),
    ("claws", _HAND, 10, 2, 0, {}),
    ("jaws", _HAND, 14, 3, 0, {}),
)
_ANCIENT: tuple[_Row, ...] = (
    ("spear", _HAND, 10, 2, 0, {}),
    ("sword", _HAND, 14, 3, 0, {}),
    ("great axe", _HAND, 20, 4, 0, {}),
    ("enchanted blade", _HAND, 30, 5, 0, {}),
    ("sling", _RANGED, 10, 1, 12, {}),
    ("bow", _RANGED, 16, 2, 18, {}),
    ("crossbow", _RANGED, 20, 3, 14, {}),
    ("ballista", _RANGED, 50, 7, 24, {"fixed": True}),
    ("catapult", _RANGED, 70, 5, 30, {"blast": "medium", "fixed": True}),
    ("fireball", _RANGED, 40, 3, 12, {"blast": "medium", "uses": 3}),
    ("fiery breath", _RANGED, 45, 4, 4, {"blast": "medium"}),
    ("javelin", _THROWN, 10, 3, 6, {"uses": 2}),
    ("fire pot", _THROWN, 16, 2, 4, {"blast": "medium", "uses": 1}),
    ("spiked pit", Use.MINE, 10, 4, 0, {"blast": "small", "uses": 1}),
    ("shield", Use.ARMOUR, 10, 0, 0, {"defense": 1}),
    ("mail", Use.ARMOUR, 14, 0, 0, {"defense": 2}),
    ("plate", Use.ARMOUR, 22, 0, 0, {"defense": 3}),
    ("war horn", Use.COMMUNICATOR, 20, 0, 0, {}),
)
_MODERN: tuple[_Row, ...] = (
    ("bayonet", _HAND, 10, 2, 0, {}),
    ("pistol", _RANGED, 12, 2, 8, {}),
    ("submachine gun", _RANGED, 16, 3, 10, {}),
    ("rifle", _RANGED, 20, 3, 18, {}),
    ("sniper rifle", _RANGED, 36, 4, 36, {}),
    ("machine gun", _RANGED, 30, 4, 24, {}),
    ("rocket launcher", _RANGED, 50, 8, 14, {"uses": 4}),
    ("tank gun", _RANGED, 90, 9, 30, {"fixed": True}),
    ("mortar", _RANGED, 70, 3, 30, {"blast": "large", "uses": 4}),
    ("grenade", _THROWN, 16, 3, 5, {"blast": "medium", "uses": 1}),
    ("satchel charge", _THROWN, 30, 10, 2, {"blast": "small", "uses": 1}),
    ("mine", Use.MINE, 12, 4, 0, {"blast": "medium", "uses": 1}),
    ("anti-tank mine", Use.MINE, 20, 9, 0, {"blast": "small", "uses": 1}),
    ("helmet", Use.ARMOUR, 10, 0, 0, {"defense": 1}),
    ("flak vest", Use.ARMOUR, 14, 0, 0, {"defense": 2}),
    ("armour plate", Use.ARMOUR, 40, 0, 0, {"defense": 4}),
    ("radio", Use.COMMUNICATOR, 20, 0, 0, {}),
)
_SCIENCE_FICTION: tuple[_Row, ...] = (
    ("shock baton", _HAND, 14, 3, 0, {}),
    ("energy blade", _HAND, 30, 5, 0, {}),
    ("laser pistol", _RANGED, 14, 2, 12, {}),
    ("laser rifle", _RANGED, 24, 3, 24, {}),
    ("plasma gun", _RANGED, 34, 5, 14, {}),
    ("acid spit", _RANGED, 14, 3, 6, {}),
    ("rail cannon", _RANGED, 100, 10, 36, {"fixed": True}),
    ("missile pod", _RANGED, 80, 4, 24, {"blast": "large", "uses": 3}),
    ("plasma grenade", _THROWN, 22, 4, 5, {"blast": "medium", "uses": 1}),
    ("proximity mine", Use.MINE, 20, 5, 0, {"blast": "large", "uses": 1}),
    ("mesh suit", Use.ARMOUR, 14, 0, 0, {"defense": 2}),
    ("powered armour", Use.ARMOUR, 24, 0, 0, {"defense": 3}),
    ("force field", Use.ARMOUR, 40, 0, 0, {"defense": 4}),
    ("comm link", Use.COMMUNICATOR, 20, 0, 0, {}),
)
_LISTS = {
    Genre.ANY: (*_MODERN, *_ANCIENT, *_SCIENCE_FICTION),
    Genre.ANCIENT: _ANCIENT,
    Genre.FANTASY: _ANCIENT,
    Genre.MODERN: _MODERN,
    Genre.SCIENCE_FICTION: _SCIENCE_FICTION,
}
SIDEARMS = {Genre.ANY: "pistol", Genre.MODERN: "pistol", Genre.SCIENCE_FICTION: "laser pistol"}
"""What a driver carries if given no weapon; in other genres, a knife."""


@cache
def equipment_list(genre: Genre) -> Mapping[str, Equipment]:
    return {
        name: Equipment.model_validate(
            {"name": name, "kind": kind, "cost": cost, "damage": damage, **rest}
            | ({"range": f'{inches}"'} if inches else {})
        )
        for name, kind, cost, damage, inches, rest in (*_COMMON, *_LISTS[genre])
    }
