"""The sides' colours and emblems, as inks, shapes and styles.

Whatever the colours, the first side is dark and solid and the second pale and rimmed, so the two
differ to any eye and in any ink.
"""

from collections.abc import Sequence
from functools import cache
from urllib.parse import quote

from warroom.engine.display.liveries import USUAL, Colour, Emblem, Liveries, Livery
from warroom.engine.seats import SIDES, Side
from warroom.files.drawing.markup import placed, tag

_INKS = {
    # colour: deep, and bright for a dark page
    Colour.RED: ("#a82d24", "#f0836f"),
    Colour.BLUE: ("#1f5690", "#7db7ee"),
    Colour.GREEN: ("#25632f", "#86cf8b"),
    Colour.GOLD: ("#7d5c00", "#ecc94b"),
    Colour.ORANGE: ("#a34708", "#f7a55c"),
    Colour.PURPLE: ("#69368f", "#c9a0ee"),
    Colour.TEAL: ("#0d6368", "#62d0cf"),
    Colour.BROWN: ("#69452a", "#d0a683"),
    Colour.GREY: ("#545b66", "#b9c1cd"),
    Colour.BLACK: ("#24221f", "#dcd8d0"),
    Colour.PINK: ("#a52a6c", "#f59ac8"),
    Colour.OLIVE: ("#565f10", "#c3cf62"),
}
_LIKE_GRASS = (Colour.GREEN, Colour.OLIVE, Colour.GOLD)
"""A tint of these is lost on open ground, so the second side wears them on white."""
_SHAPES = {
    Emblem.CHEVRON: "M0-8l9 9v7L0-1-9 8V1z",
    Emblem.RING: "M-8 0A8 8 0 1 0 8 0A8 8 0 1 0-8 0M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    Emblem.CROSS: "M-4.5-9h9L2-2l7-2.5v9L2 2l2.5 7h-9L-2 2l-7 2.5v-9L-2-2z",
    Emblem.STAR: "M0-10l2.6 6.6 7 .4-5.4 4.5 1.8 7L0 4.6-6 8.5l1.8-7L-9.6-3l7-.4z",
    Emblem.MOON: "M3-8.5A9 9 0 1 0 8.5 3.5A6.8 6.8 0 0 1 3-8.5z",
    Emblem.SUN: "M0-10l2 5 5-2-2 5 5 2-5 2 2 5-5-2-2 5-2-5-5 2 2-5-5-2 5-2-2-5 5 2z",
    Emblem.CROWN: "M-7.5 7L-9.5-6l5 5L0-8l4.5 7 5-5-2 13z",
    Emblem.TOWER: "M-7-9h3.5v3h2v-3h3v3h2v-3H7v6L5-1l1.5 10H2V3h-4v6h-4.5L-5-1l-2-2z",
    Emblem.TREE: "M0-10l6 8H3l5.5 7.5H2V10h-4V5.5h-6.5L-3-2h-3z",
    Emblem.WOLF: "M-8-9l5 4h6l5-4 1 11-5 3-2 5h-4l-2-5-5-3zM-5.5-2l1 3h3zM5.5-2l-1 3h-3z",
    Emblem.SKULL: "M-5 9V5A8.3 8.3 0 1 1 5 5v4zM-5.5-3v4h4v-4zM1.5-3v4h4v-4z",
    Emblem.WAVES: "M-9-5q4.5-5 9 0t9 0v4q-4.5 5-9 0t-9 0zM-9 3q4.5-5 9 0t9 0v4q-4.5 5-9 0t-9 0z",
}
"""Each is one solid shape in a box from -10 to 10."""
_SHIELDS = (
    "M-9.5-10h19v9q0 8-9.5 12Q-9.5 7-9.5-1z",
    "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0M-8.2 0a8.2 8.2 0 1 0 16.4 0a8.2 8.2 0 1 0-16.4 0",
)


def inks(side: Side, colour: Colour) -> dict[str, tuple[str, str, str]]:
    """A side's colours on the map: light, dark and print."""
    deep, bright = _INKS[colour]
    name = f"side{side + 1}"
    lit = _mixed(deep, bright, 0.2)
    if side == 0:
        face, spent = (
            (deep, lit, "#000"),
            (_mixed(deep, "#e8e0c8", 0.28), _mixed(lit, "#343d2e", 0.4), "#777"),
        )
    else:
        pale = _mixed(bright, "#ffffff", 0.96 if colour in _LIKE_GRASS else 0.68)
        face, spent = (
            (pale, pale, "#fff"),
            (_mixed(pale, "#b5b09c", 0.55), _mixed(pale, "#555b52", 0.35), "#ccc"),
        )
    return {
        name: (deep, deep, "#000"),
        f"{name}-line": (deep, bright, "#000"),
        f"{name}-face": face,
        f"{name}-spent": spent,
    }


def deep_ink(livery: Livery) -> str:
    """Its colour on paper."""
    return _INKS[livery.colour][0]


def _mixed(colour: str, other: str, share: float) -> str:
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (to - own) * share) for own, to in channels).hex()


def emblems(liveries: Sequence[Livery]) -> str:
    """The definitions that `emblem` refers to."""
    return "".join(
        tag("path", d=_SHAPES[livery.emblem], id=f"emblem{side + 1}", fill_rule="evenodd")
        for side, livery in enumerate(liveries)
    )


def emblem(side: Side | None, at: complex, scale: float) -> str:
    """A side's emblem, in a drawing that holds the `emblems`."""
    return (
        "" if side is None else placed(at, tag("use", href=f"#emblem{side + 1}"), "emblem", scale)
    )


def arms(side: Side, livery: Livery) -> str:
    """A side's mark as SVG of one colour: its emblem cut from a shield, or set in a ring."""
    charge = livery.emblem
    shape = tag("path", d=_SHAPES[charge], fill_rule="evenodd")
    shield = tag("path", d=_SHIELDS[side], fill_rule="evenodd")
    if side == 0:
        cut = tag("g", "", shield, fill="#fff") + tag(
            "g", "", placed(-1j, shape, scale=0.66), fill="#000"
        )
        inside = tag("mask", "", cut, id=charge) + tag("g", "", shield, mask=f"url(#{charge})")
    else:
        inside = shield + placed(0, shape, scale=0.62)
    view = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": "-11 -11 22 22"}
    return tag(
        "svg", f"mark side{side + 1}", inside, fill=deep_ink(livery), aria_hidden="true", **view
    )


def livery_classes(liveries: Liveries) -> str:
    """For the element within which `page_styles` should show these liveries."""
    return " ".join(
        f"side{side + 1}-{each.colour} side{side + 1}-{each.emblem}"
        for side, each in enumerate(liveries)
    )


@cache
def page_styles() -> str:
    """Every livery as variables, for pages with a light and a dark theme."""
    rules = []
    for side in SIDES:
        name = f"side{side + 1}"
        for colour in sorted(Colour, key=lambda each: each is not USUAL[side].colour):
            chosen, default = f".{name}-{colour}", colour is USUAL[side].colour
            dark = '[data-theme="dark"]'
            places = (
                f"{chosen}{', html' * default}",
                f"{dark}{chosen}, {dark} {chosen}{f', {dark}' * default}",
            )
            for theme, place in enumerate(places):
                own = (f"--map-{key}: {ink[theme]};" for key, ink in inks(side, colour).items())
                rules.append(f"{place} {{ --{name}: {_INKS[colour][theme]}; {' '.join(own)} }}")
        for charge in Emblem:
            place = f".{name}-{charge}{', html' * (charge is USUAL[side].emblem)}"
            drawn = quote(arms(side, Livery(Colour.BLACK, charge)), safe=" /:=")
            image = f'url("data:image/svg+xml,{drawn}")'
            rules.append(f"{place} {{ --{name}-arms: {image}; }}")
    return "\n".join(rules) + "\n"


def faction_styles(liveries: Sequence[Livery]) -> str:
    """For a war's page: the colour and the mark of each of its sides, which may be twelve."""
    rules: list[str] = []
    for side, livery in enumerate(liveries):
        (deep, bright), name = _INKS[livery.colour], f".side{side + 1}"
        image = f'url("data:image/svg+xml,{quote(arms(0, livery), safe=" /:=")}")'
        mask = f"-webkit-mask: {image} center / contain no-repeat"
        rules += (
            f"html {name} {{ --side: {deep}; }}",
            f'html[data-theme="dark"] {name} {{ --side: {bright}; }}',
            f"html .mark{name} {{ background: var(--side); {mask}; }}",
        )
    return "\n".join(rules) + "\n"
