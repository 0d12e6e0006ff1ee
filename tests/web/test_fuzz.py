"""Every route in the API's description gives a result or a clear refusal, whatever it is sent.

`--hypothesis-profile long` makes a long run of it.
"""

import json
from dataclasses import dataclass
from functools import cache
from random import Random
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import warroom
from tests.web.conftest import running
from warroom.bots.opponents import BOTS, every_seat
from warroom.engine.seats import Seat
from warroom.files.examples import example
from warroom.play.registry import rule_set_ids
from warroom.web.api.replies import describe
from warroom.web.app import create_app

API = describe(create_app(SimpleNamespace(lan_origin="")))
ROUTES = [f"{method.upper()} {path}" for path, each in API["paths"].items() for method in each]
EXAMPLES = ("gullstone", "kitchen-table", "tern-ford", "millbrook", "orchard", "even-field")
WARS = ("wend-valley", "stonehithe")
SLOW = ("/odds", "/worths", "/review", "/advice", "/finish")
"""These take seconds on all but the first two examples."""

ODD = ["", " ", "\0", "\ud800", "é²٣", "{{7*7}}", "../x", "9" * 5000, "nan", "1e999", "-0", "A0"]
ODD += ["F7", "3,4", "3 5", "++0-", "1..3", "2d6", -1, 2**63, 10**400, 1e308, float("nan")]
SCALARS = st.sampled_from(ODD) | st.none() | st.booleans() | st.integers(-3, 40) | st.text()
JUNK = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)


@dataclass(frozen=True)
class Known:
    """Stands for something that the server knows by this name, as noise seldom gets past a door."""

    name: str
    pick: int
    junk: object


def mostly(usual, odd=JUNK):
    return st.sampled_from([usual] * 15 + [odd]).flatmap(lambda chosen: chosen)


def fitting(schema, name=""):
    """Values that fit a schema, with junk at any depth."""
    if "$ref" in schema:
        return fitting(API["components"]["schemas"][schema["$ref"].rpartition("/")[2]], name)
    kind = schema.get("type")
    if "anyOf" in schema:
        return st.one_of([fitting(e, name) for e in schema["anyOf"] if e.get("type") != "null"])
    if name == "seat":
        usual = st.sampled_from([Seat.GM] * 4 + [*Seat])
    elif "enum" in schema:
        usual = st.sampled_from(schema["enum"])
    elif "properties" in schema:
        fields = {key: fitting(each, key) for key, each in schema["properties"].items()}
        needed = {*schema.get("required", ()), "value"}
        extras = st.sampled_from([0, 1, 1, 1, 2, 4]).flatmap(
            lambda count: st.lists(st.sampled_from([*fields]), min_size=count, max_size=count)
        )
        usual = extras.flatmap(
            lambda more: st.fixed_dictionaries(
                {key: each for key, each in fields.items() if key in needed or key in more}
            )
        )
    elif "propertyNames" in schema:
        seats = st.sampled_from([*Seat])
        usual = st.dictionaries(seats, fitting(schema["additionalProperties"], name), max_size=2)
    elif "prefixItems" in schema:
        usual = st.tuples(*(fitting(each, name) for each in schema["prefixItems"])).map(list)
    elif kind == "array":
        usual = st.lists(fitting(schema["items"], name), max_size=2)
    elif kind == "boolean":
        usual = st.booleans()
    elif kind in ("integer", "number") and name != "battle":
        usual = st.integers(0, 5)
    else:
        usual = st.builds(Known, st.just(name), st.integers(0, 999), SCALARS | JUNK)
    return mostly(usual)


def examples_for(path):
    if "/war/" in path:
        return (*WARS, EXAMPLES[0])
    return EXAMPLES[:2] if path.endswith(SLOW) else (*EXAMPLES, WARS[0])


def requests(route):
    method, path = route.split()
    operation, places = API["paths"][path][method.lower()], {"path": {}, "query": {}}
    for each in operation.get("parameters", ()):
        value = fitting(each["schema"], each["name"])
        places[each["in"]][each["name"]] = value if each["required"] else st.none() | value
    content = operation.get("requestBody", {}).get("content", {})
    bodies = [fitting(each["schema"], "file") for each in content.values()]
    return st.fixed_dictionaries(
        {
            **{place: st.fixed_dictionaries(values) for place, values in places.items()},
            "body": mostly(*bodies, st.binary()) if bodies else st.none(),
            "example": st.sampled_from(examples_for(path)),
            "token": mostly(st.sampled_from([Seat.GM, "own"]), st.sampled_from([*Seat])),
        }
    )


def plausible(field, rng):
    if options := getattr(field, "options", ()):
        return rng.choice(options).value
    if hasattr(field, "low"):
        return rng.choice([field.low, field.high])
    return getattr(field, "default", None) or "F7"


def spoilt(data, junk, rng):
    """Sound data with one value, somewhere, replaced."""
    if not data or not isinstance(data, dict | list):
        return junk
    copy, place = data.copy(), rng.choice([*data] if isinstance(data, dict) else range(len(data)))
    copy[place] = spoilt(data[place], junk, rng)
    return copy


class Sitter:
    """Puts what one battle really holds in the place of each `Known`."""

    def __init__(self, site, path, number, name, playtest):
        with site.services.live_battle(number).reading() as battle:
            units = [each.id for each in battle.view().picture.counters]
            self.forms = {each.id: each.form for each in battle.questions()}
            self.forms |= {each.key: each.form for each in battle.acts()}
            rulings = [each.key for each in (*battle.results(), *battle.rolls())]
            self.known = {
                "question": [each.id for each in battle.questions()],
                "key": [each.key for each in battle.acts()] if path.endswith("acts") else rulings,
                "quality": battle.rules.qualities,
            }
            self.scenario = battle.record.header.scenario
        self.known |= {"battle": [number], "example": [name], "playtest": [playtest]}
        self.known |= {"unit": units, "units": units, "rules": rule_set_ids(), "bots": [*BOTS]}
        self.known |= {"file": [example(name).text], "name": ["Orcs", "Elves", "a.jsonl"]}
        self.known |= {"army": units, "to": ["C4", "F7", "H3"], "via": ["D5"]}
        self.form = ()

    def real(self, value):
        match value:
            case dict():
                return {key: self.real(each) for key, each in value.items()}
            case list():
                return [*map(self.real, value)]
            case Known("value", pick, junk) if self.form:
                values = {each.name: plausible(each, Random(pick)) for each in self.form}
                return spoilt(values, junk, Random(pick)) if pick % 2 else values
            case Known("scenario", pick, junk):
                return spoilt(self.scenario, junk, Random(pick))
            case Known(name, pick, _) if known := self.known.get(name):
                chosen = known[pick % len(known)]
                if name in ("question", "key"):
                    self.form = self.forms.get(chosen, ())
                return chosen
        return value.junk if isinstance(value, Known) else value


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    with running(tmp_path_factory.mktemp("fuzz")) as site, site.client() as client:
        yield site, client


def in_url(value):
    return quote(str(value)[:6000], safe="", errors="surrogatepass")


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_a_route_gives_a_result_or_a_clear_refusal(own_site, route):
    (site, client), (method, path) = own_site, route.split()

    def as_gm(method, path, **body):
        return client.request(method, f"/api{path}?token={site.services.gm_token}", json=body)

    @cache
    def begun(name):
        battle = warroom.Battle(warroom.load(name), seed=1)
        battle.play_on(None if battle.rules.needs_people else every_seat(), dice=[*Seat], beats=2)
        return site.services.library.add(battle)

    @cache
    def playtest():
        started = as_gm("POST", "/playtests", example="ford", games=2).json()["id"]
        client.get(f"/api/playtests/{started}?wait=true&token={site.services.gm_token}")
        return started

    @settings(max_examples=settings().max_examples // 3, phases=[Phase.generate])
    @given(requests(route))
    def ask(request):
        number = begun(name := request.pop("example"))
        sent = Sitter(site, path, number, name, "{playtest}" in path and playtest()).real(request)
        seat = sent["path"].get("seat") if sent["token"] == "own" else sent["token"]
        sides = (Seat.SIDE1, Seat.SIDE2, Seat.AUDIENCE)
        token = site.services.token(number, Seat(seat)) if seat in sides else site.services.gm_token
        query = (f"{key}={in_url(each)}" for key, each in sent["query"].items() if each is not None)
        address = path.format_map({key: in_url(each) for key, each in sent["path"].items()})
        if not isinstance(body := sent["body"], bytes):
            body = (
                body if path == "/api/uploads" and isinstance(body, str) else json.dumps(body)
            ).encode(errors="replace")
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        got = client.request(method, f"{address}?{'&'.join(query)}", content=body, headers=headers)

        assert got.status_code < 500, (address, sent)
        assert got.status_code < 400 or got.json()["error"].strip()
        if method == "POST" and "{seat}" in path:
            page = client.get(f"/battles/{number}/gm", headers=headers)
            assert page.status_code < 500, (address, sent)
        if path == "/api/playtests" and got.status_code == 201:
            as_gm("DELETE", f"/playtests/{got.json()['id']}")
        if method != "GET":
            as_gm("PATCH", f"/battles/{number}", deleted=False).raise_for_status()
            site.services.live_battle(number).pause()

    ask()
