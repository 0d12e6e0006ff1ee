from warroom.files.schemas import AsTyped
from warroom.play.registry import rule_set

GRID = rule_set("grid").scenario_model.model_json_schema(schema_generator=AsTyped)


def takes_text(value):
    return "string" in value["anyOf"][-1]["type"]


def model_of(value):
    way = value["anyOf"][0]
    return model_of(way["items"]) if "items" in way else GRID["$defs"][way["$ref"].split("/")[-1]]


def test_units_a_map_and_a_backdrop_may_each_be_a_file():
    top = GRID["properties"]
    assert takes_text(model_of(top["sides"])["properties"]["units"])
    assert takes_text(top["map"]) and takes_text(top["backdrop"])
    assert {"file", "tiles", "legend"} <= model_of(top["map"])["properties"].keys()


def test_unknown_keys_are_still_flagged_and_known_ones_explained():
    assert GRID["additionalProperties"] is False
    assert GRID["properties"]["name"]["description"] == "The battle's title."
