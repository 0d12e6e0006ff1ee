from math import dist
from random import Random

from warroom.engine.board import INCH
from warroom.ground.measured.base_index import BaseIndex


def scattered(rng, count):
    return [
        ((rng.randrange(200 * INCH), rng.randrange(100 * INCH)), rng.choice((60, 127, 700)))
        for _ in range(count)
    ]


def test_a_search_misses_nobody_while_the_crowd_grows():
    rng = Random(1)
    bases = scattered(rng, 40)
    bases_index = BaseIndex(bases)
    for point, radius in scattered(rng, 400):
        gaps = [dist(point, at) - other for at, other in bases]
        reach = rng.choice((0, INCH, 12 * INCH, 500 * INCH))
        found = [*bases_index.near(point, reach)]
        assert found == sorted(set(found))
        assert {index for index, gap in enumerate(gaps) if gap <= reach} <= set(found)
        assert bases_index.has_room(point, radius) == (min(gaps) >= radius - 1)
        bases.append((point, radius))
        bases_index.add(point, radius)


def test_a_search_of_a_large_crowd_reads_a_small_part_of_it():
    bases = scattered(Random(1), 2000)
    bases_index = BaseIndex(bases)
    assert sum(len(bases_index.near(at, INCH)) for at, _ in bases) < 2000 * 2000 / 50


def test_a_base_is_found_where_it_has_moved_to_and_the_old_crowd_is_unchanged():
    row = BaseIndex(((2 * INCH * each, 0), 100) for each in range(200))
    assert not any(row.has_room((2 * INCH * each, 0), 100) for each in range(200))
    after = row.moved({3: (0, 50 * INCH)})
    after.add((INCH, 0), 10)
    places = (6 * INCH, 0), (0, 50 * INCH), (INCH, 0)
    assert [after.has_room(each, 10) for each in places] == [True, False, False]
    assert [row.has_room(each, 10) for each in places] == [False, True, True]
