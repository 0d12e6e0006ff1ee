from xml.etree import ElementTree

import pytest

from warroom.analysis.review import Standing
from warroom.engine.events import Throw
from warroom.files import charts


def parts(svg, name):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{name}")


@pytest.mark.parametrize("face", range(1, 7))
def test_a_six_sided_die_has_as_many_pips_as_its_face(face):
    assert len(parts(charts.thrown_dice(Throw("d6", face, (face,))), "circle")) == face


def test_other_dice_show_their_numbers_and_fudge_dice_their_signs():
    mixed = charts.thrown_dice(Throw("d20+d4", 20, (17, 3)))
    assert [text.text for text in parts(mixed, "text")] == ["17", "3"]
    fudge = charts.thrown_dice(Throw("4dF", 1, (1, 1, 0, -1)))
    assert parts(fudge, "title")[0].text == "4dF: +1, +1, 0, -1"
    assert len(parts(fudge, "path")) == 4 + 3


def test_a_typed_total_shows_no_faces_that_were_never_given():
    assert [text.text for text in parts(charts.thrown_dice(Throw("2d6", 9)), "text")] == ["2d6: 9"]


def test_a_bucket_of_dice_is_cut_short():
    assert parts(charts.waiting_dice("200d6"), "text")[-1].text == "+188 more"


def test_each_sides_line_lies_its_share_from_its_own_edge():
    history = [Standing(0, 1, "", 0.25, 0.5), Standing(1, 5, "Round 1", 1, 0)]
    second, first = (
        [float(point.split(",")[1]) for point in line.get("points").split()]
        for line in parts(charts.odds_chart(history, ("A", "B"), size=(300, 130)), "polyline")
    )
    assert (first, second) == ([85, 10], [60, 10])


def test_names_stay_text_in_a_chart():
    chart = charts.odds_chart([Standing(0, 1, "<b>", 0.5, 0.5)], ("<script>", "A & B"))
    assert parts(chart, "title")[0].text.startswith("<script> went from 50%")
    assert not parts(chart, "script") + parts(chart, "b")
