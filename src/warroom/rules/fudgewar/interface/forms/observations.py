"""How the players are asked for what a map would have measured."""

from collections.abc import Iterable, Mapping, Sequence

from warroom.engine.board import INCH
from warroom.engine.decisions import DecisionForm
from warroom.engine.errors import Illegal, Malformed
from warroom.engine.forms import Filled, Form, Option, Pick, Several, Text, Value, Values, options
from warroom.engine.picture import Fact
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.fudgewar.book import observations
from warroom.rules.fudgewar.book.combat.hits import Sighting, least_result
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, by_squad
from warroom.rules.fudgewar.interface.naming import figure_options
from warroom.rules.fudgewar.interface.outlook import prospects
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.scenario.traits import named

NOBODY = Option("nobody", "Nobody")
NO_SHOT = Option("blocked", "No shot", "Out of sight, or outside a fixed weapon's arc.")
RING_FIELDS = (
    ("centre", "In the centre square"),
    ("ring1", "In the ring around it (-1)"),
    ("ring2", "In the outer ring (-2)"),
)


def _leader_options(setting: Setting, leaders: Iterable[Figure]) -> tuple[Option, ...]:
    def option(leader: Figure) -> Option:
        card = setting.card(leader)
        reach = f"{named(card.training)}, to {setting.told(card.command)}"
        return Option(leader.id, str(leader), reach)

    return (*map(option, leaders), NOBODY)


class RangeForm(DecisionForm[observations.Range, Sighting | None]):
    def prompt(self) -> str:
        shot = self.decision
        return f"How far is it from {shot.figure} to {shot.target}, and what cover is there?"

    def form(self) -> Form:
        shot = self.decision
        measure = shot.setting.measure
        bands = ", ".join(map(measure.told, shot.weapon.bands))
        hint = f"In {measure}, base to base. The {shot.weapon.name}'s bands end at {bands}."
        covers = (*options(Cover), NO_SHOT)
        far, cover, last = "", Cover.NONE, shot.known.last_range
        if last and last.squads == (shot.figure.squad, shot.target.squad):
            far, cover = f"{round(last.distance / measure.unit, 1):g}", last.cover
        distance = Text("distance", "Distance", far, decimal=True, help=hint)
        return distance, Pick("cover", "Cover", covers, cover.value)

    def read(self, filled: Filled) -> Sighting | None:
        if filled.word("cover") == NO_SHOT.value:
            return None
        if not filled.word("distance"):
            raise Malformed("Distance is needed.", "distance")
        distance = filled.parsed("distance", self.decision.setting.measure.length)
        if least_result(self.decision.setting, self.decision.weapon, distance) is None:
            return None
        return Sighting(distance, Cover(filled.word("cover")))

    def write(self, answer: Sighting | None) -> Values:
        if answer is None:
            return {"cover": NO_SHOT.value}
        distance = f"{round(answer.distance / self.decision.setting.measure.unit, 3):g}"
        return {"distance": distance, "cover": answer.cover.value}

    def outlook(self, answer: Sighting | None) -> Sequence[Fact]:
        if answer is None:
            return [Fact("Hit", "no shot; it may choose again", Seen.ALL)]
        shot = self.decision
        return prospects(shot.setting, shot.known, shot.figure, shot.weapon, shot.target, answer)


class UnderBlastForm(DecisionForm[observations.UnderBlast, Mapping[str, int]]):
    def prompt(self) -> str:
        across = self.decision.setting.told((2 * self.decision.weapon.rings - 1) * INCH)
        return f"Who is under the {self.decision.weapon.name}'s blast, a square {across} across?"

    def form(self) -> Form:
        offered = figure_options(self.decision.figures)
        return tuple(
            Several(name, label, offered, () if ring else self.decision.likely)
            for ring, (name, label) in enumerate(RING_FIELDS[: self.decision.weapon.rings])
        )

    def read(self, filled: Filled) -> Mapping[str, int]:
        rings: dict[str, int] = {}
        for ring, field in enumerate(self.form()):
            for figure in filled.words(field.name):
                if rings.setdefault(figure, ring) != ring:
                    raise Illegal(f"{figure} is in two rings. Keep the inner one.", field.name)
        return rings

    def write(self, answer: Mapping[str, int]) -> Values:
        return {
            field.name: tuple(figure for figure, its in answer.items() if its == ring)
            for ring, field in enumerate(self.form())
        }


class WhereTheyStandForm(DecisionForm[observations.WhereTheyStand, observations.Stations]):
    def prompt(self) -> str:
        led = ", and who leads each squad" if self._squads() else ""
        side = self.decision.setting.side_name(self.decision.side)
        return f"{side}: which figures touch an enemy{led}?"

    def _squads(self) -> Mapping[str, list[Figure]]:
        """Those to ask about. The best leader of all is always within his own radius."""
        squads = by_squad(self.decision.figures).items() if self.decision.leaders else ()
        return {name: own for name, own in squads if own != [self.decision.leaders[0]]}

    def _as_before(self, squad: Sequence[Figure]) -> str:
        own = (each for each in self.decision.leaders if each.squad == squad[0].squad)
        last = (each for each in self.decision.leaders if each.id == squad[0].leader)
        return next((each.id for each in (*last, *own)), NOBODY.value)

    def form(self) -> Form:
        leaders = _leader_options(self.decision.setting, self.decision.leaders)
        outdoors = figure_options(each for each in self.decision.figures if not each.inside)
        led = []
        for name, own in self._squads().items():
            label = f"Best leader in reach of {self.decision.setting.squad_name(own)}"
            led.append(Pick(f"{name} leader", label, leaders, self._as_before(own)))
        still = tuple(each.id for each in self.decision.figures if each.engaged and not each.inside)
        return (Several("engaged", "Touching an enemy", outdoors, still), *led)

    def read(self, filled: Filled) -> observations.Stations:
        figures = self.decision.figures
        given = {each.id: filled.values.get(f"{each.squad} leader") for each in figures}
        leaders = {each: str(by) for each, by in given.items() if by not in (None, NOBODY.value)}
        leaders |= {best.id: best.id for best in self.decision.leaders[:1]}
        return observations.Stations(leaders, filled.words("engaged"))

    def write(self, answer: observations.Stations) -> Values:
        values: dict[str, Value] = {"engaged": answer.engaged}
        for name, own in self._squads().items():
            values[f"{name} leader"] = answer.leaders.get(own[0].id, NOBODY.value)
        return values


class LeaderInReachForm(DecisionForm[observations.LeaderInReach, Figure | None]):
    def prompt(self) -> str:
        squad = self.decision.setting.squad_name(self.decision.squad)
        return f"{squad} must check morale. Whose radius reaches it?"

    def form(self) -> Form:
        offered = _leader_options(self.decision.setting, self.decision.leaders)
        last = self.decision.likely_answers()[0]
        return (Pick("leader", "Best leader in reach", offered, last.id if last else NOBODY.value),)

    def read(self, filled: Filled) -> Figure | None:
        return {each.id: each for each in self.decision.leaders}.get(filled.word("leader"))

    def write(self, answer: Figure | None) -> Values:
        return {"leader": answer.id if answer else NOBODY.value}


class WhereTheyRanForm(DecisionForm[observations.WhereTheyRan, observations.Run]):
    def prompt(self) -> str:
        setting, squad = self.decision.setting, self.decision.squad
        moves = dict.fromkeys(setting.told(setting.full_move(each)) for each in squad)
        name = setting.squad_name(squad)
        return f"Move {name} {' or '.join(moves)} directly away from the nearest enemy."

    def form(self) -> Form:
        squads = by_squad(self.decision.others).items()
        others = tuple(Option(name, self.decision.setting.squad_name(own)) for name, own in squads)
        return (
            Several("gone", "Left the table", figure_options(self.decision.squad)),
            Several("passed", f"Squads passed within {self.decision.setting.told(INCH)}", others),
        )

    def read(self, filled: Filled) -> observations.Run:
        return observations.Run(filled.words("gone"), filled.words("passed"))

    def write(self, answer: observations.Run) -> Values:
        return answer._asdict()


class WhoHoldsForm(DecisionForm[observations.WhoHolds, tuple[Side | None, ...]]):
    def prompt(self) -> str:
        setting = self.decision.setting
        return f"Which side alone has figures within {setting.told(setting.holding)}?"

    def form(self) -> Form:
        sides = (Option(f"side{side + 1}", self.decision.setting.side_name(side)) for side in SIDES)
        offered = (*sides, Option("neither", "Neither, or both"))
        return tuple(
            Pick(f"site{index + 1}", name, offered, "neither")
            for index, name in enumerate(self.decision.sites)
        )

    def read(self, filled: Filled) -> tuple[Side | None, ...]:
        return tuple({"side1": 0, "side2": 1}.get(filled.word(each.name)) for each in self.form())

    def write(self, answer: tuple[Side | None, ...]) -> Values:
        names = ("neither" if side is None else f"side{side + 1}" for side in answer)
        return {field.name: name for field, name in zip(self.form(), names, strict=True)}
