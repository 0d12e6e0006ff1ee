import pytest

from warroom import Battle, load

EXAMPLES = ["stonehithe", "three-crowns", "wend-valley"]


def test_the_example_campaigns_are_listed_apart_from_the_battles(warroom):
    assert [each["name"] for each in warroom("examples", "--campaigns", "--json").json] == EXAMPLES
    assert not {each["name"] for each in warroom("examples", "--json").json} & {*EXAMPLES}
    assert "The raid on Wend Valley" in warroom("examples").out


@pytest.mark.parametrize("file", ["war.yaml", "war.json"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_campaign_written_out_is_the_same_war(warroom, name, file):
    assert warroom("new", name, file).status == 0
    assert load(file) == load(name)
    assert Battle(load(name)).is_war
