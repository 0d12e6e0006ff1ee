from itertools import combinations, product
from random import Random

import pytest
from msgspec.structs import replace
from shapely import Point, affinity, box

import warroom
from tests.files.drawing.test_maps import PIKES, TERRAINS, parts
from warroom.engine.board import INCH, Board, Layout
from warroom.engine.picture import Area, Marking, Picture
from warroom.engine.seats import Seen
from warroom.files import drawing
from warroom.files.drawing import geometry

FIELD = Board(Layout.SQUARES, (12, 12), TERRAINS, ("." * 12,) * 12)
TABLE = Board(Layout.INCHES, (24 * INCH, 24 * INCH), TERRAINS)


def labels(board, picture, size):
    """Each label's words, and the room that its letters take."""
    for label in parts(drawing.draw_labels(board, picture, size), "name"):
        lines = label.findall("text")
        half = max(float(line.get("textLength")) for line in lines) / 2
        x, top, foot = (
            float(n) for n in (lines[0].get("x"), lines[0].get("y"), lines[-1].get("y"))
        )
        room = box(x - half, top - 0.75 * size, x + half, foot + 0.2 * size)
        yield " ".join(line.text for line in lines), room


def body(board, counter):
    at = geometry.centre(board.layout, counter.at)
    width, depth = (each * 40 / INCH for each in counter.base) if counter.base else (31, 31)
    upright = box(
        at.real - width / 2, at.imag - depth / 2, at.real + width / 2, at.imag + depth / 2
    )
    return affinity.rotate(upright, counter.facing if counter.base else 0)


@pytest.mark.parametrize(("board", "size"), [(FIELD, 6), (FIELD, 14), (TABLE, 10), (TABLE, 28)])
@pytest.mark.parametrize("seed", range(4))
def test_no_label_covers_another_or_a_counter_or_an_objective(board, size, seed):
    rng, step = Random(seed), 2 * board.layout.measure or 1
    places = rng.sample([*product(range(step, 11 * step, step), repeat=2)], 28)
    base = (3 * INCH, INCH) if board is TABLE else None
    counters = tuple(
        replace(PIKES, id=f"A{n}", name="Pikes" * (1 + n % 3), at=at, base=base, facing=n * 45)
        for n, at in enumerate(places[2:])
    )
    objectives = tuple(Area(Marking.OBJECTIVE, "the ford", Seen.ALL, (at,)) for at in places[:3])
    found = [*labels(board, Picture((), counters, objectives), size)]
    assert [words for words, _ in found].count("the ford") == 3
    assert len(found) > 8
    flags = (geometry.centre(board.layout, at) for at in places[:3])
    taken = [body(board, each) for each in counters]
    taken += [Point(at.real, at.imag).buffer(12) for at in flags]
    assert not any(one.intersects(other) for (_, one), (_, other) in combinations(found, 2))
    assert not any(room.intersects(each) for _, room in found for each in taken)


def test_a_counter_in_a_crowd_gets_its_name_as_the_map_is_enlarged():
    block = product(range(4, 7), repeat=2)
    crowd = Picture(
        (), tuple(replace(PIKES, name=f"Pikes {x}{y}", at=(x, y), tags=()) for x, y in block)
    )
    assert "Pikes 55" not in dict(labels(FIELD, crowd, 12))
    assert len(dict(labels(FIELD, crowd, 5))) == 9


def test_a_label_gives_the_stance_when_close_and_nothing_from_far_off():
    alone = Picture((), (replace(PIKES, at=(5, 5)),))
    assert [*dict(labels(FIELD, alone, 10))] == ["Pikes braced"]
    assert [*labels(FIELD, alone, 40)] == []


def test_heavy_foot_and_levy_and_the_other_stock_types_of_a_battle_have_their_own_symbols():
    counters = warroom.Battle(warroom.load("millbrook")).view().picture.counters
    names = (
        "Household",
        "Tenants",
        "Moor Spears",
        "Foresters",
        "Arbalests",
        "Lancers",
        "Outriders",
    )
    symbols = [next(c.symbol for c in counters if c.name.startswith(name)) for name in names]
    assert symbols == [
        "heavy foot",
        "levy",
        "spears",
        "shooters",
        "crossbows",
        "heavy horse",
        "horse",
    ]


def test_those_who_march_together_share_an_arrow_and_those_who_stay_have_none():
    def picture(*places):
        return Picture((), tuple(replace(PIKES, id=str(n), at=at) for n, at in enumerate(places)))

    before = picture((1, 10), (2, 10), (10, 10), (6, 6), (8, 8))
    after = picture((1, 3), (2, 3), (10, 7), (6, 6), None)
    pair, single = (
        each.get("d") for each in parts(drawing.draw(FIELD, after, before=before), "arrow")
    )
    assert "L80 160.5L" in pair, "its point is just short of the middle of B4 and C4"
    assert "L420 320.5L" in single
