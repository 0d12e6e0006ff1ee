"""The stock list: unit types that a scenario may name instead of giving every figure."""

from collections.abc import Mapping

_COLUMNS = ("attack", "dexterity", "command", "move", "armour", "shield", "weapon", "ranged")
_LINES = {
    "levy":          (0, 0, 0,  6, 0, 1, "d6",           None),
    "spearmen":      (1, 0, 2,  6, 1, 1, "d6, reach 2",  None),
    "pikemen":       (1, 0, 3,  5, 2, 0, "d6, reach 3",  None),
    "heavy foot":    (3, 0, 4,  4, 3, 1, "d8+1",         None),
    "berserkers":    (3, 2, 1,  7, 0, 0, "d10+1",        None),
    "archers":       (1, 2, 2,  6, 1, 0, "d4",           "d8, 150 m"),
    "crossbowmen":   (1, 1, 2,  5, 2, 0, "d4",           "2d6+2, 180 m, reload 1"),
    "slingers":      (0, 4, 1,  7, 0, 0, "d4",           "d6+1, 100 m, reload half"),
    "light horse":   (2, 4, 2, 12, 1, 1, "d6+1",         None),
    "horse archers": (1, 4, 2, 12, 1, 0, "d6",           "d6, 100 m"),
    "heavy horse":   (4, 1, 4,  9, 3, 1, "d10+1",        None),
    "ogres":         (8, 0, 3,  6, 4, 0, "2d6+2",        None),
    "mage":          (9, 1, 4,  6, 1, 0, "2d6",          "12d6, 120 m, reload half"),
    "giant":        (12, 0, 5,  8, 6, 0, "10d6",         None),
}  # fmt: skip
_EXTRAS: Mapping[str, Mapping[str, object]] = {
    "berserkers": {"talents": "swift attack"},
    "light horse": {"cavalry": True},
    "horse archers": {"cavalry": True},
    "heavy horse": {"cavalry": True},
    "ogres": {"strength": 30, "talents": "lightning attack"},
    "mage": {"strength": 10, "kind": "mage"},
    "giant": {"strength": 20, "kind": "single"},
}

STOCK: Mapping[str, Mapping[str, object]] = {
    name: {
        **{key: value for key, value in zip(_COLUMNS, line, strict=True) if value is not None},
        **_EXTRAS.get(name, {}),
    }
    for name, line in _LINES.items()
}
