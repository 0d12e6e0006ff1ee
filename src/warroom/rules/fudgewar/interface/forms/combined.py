"""Beside real miniatures: a squad's whole attack on one screen."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import prod
from typing import Any, TypeVar

from warroom.engine.board import INCH
from warroom.engine.choices import Choice
from warroom.engine.errors import Malformed
from warroom.engine.forms import Field, Filled, Form, Option, Pick, Several, Text, Values, options
from warroom.engine.miniatures import BUTTON, ROLL, Combined, Screen
from warroom.engine.picture import Fact
from warroom.engine.seats import Seen
from warroom.rules.fudgewar.book import ambush
from warroom.rules.fudgewar.book.combat import best_attack, hits
from warroom.rules.fudgewar.book.decisions import ChooseAction, MoveByHand
from warroom.rules.fudgewar.book.observations import LeaderInReach, Range, UnderBlast, WhereTheyRan
from warroom.rules.fudgewar.book.orders import Action, ActionKind
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, by_squad
from warroom.rules.fudgewar.book.tasks import Shot
from warroom.rules.fudgewar.interface.forms.action import BEST
from warroom.rules.fudgewar.interface.forms.observations import NO_SHOT
from warroom.rules.fudgewar.interface.naming import figure_options
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.scenario.traits import named
from warroom.text.wording import counted, percent

C = TypeVar("C", ChooseAction, Range)

HOLD, ALL_HOLD = "hold", "all hold"


def combined(choice: Choice[Any]) -> Combined[Any] | None:
    match choice:
        case ChooseAction() if choice.marks and _armed(choice):
            return SquadAttack(choice)
        case Range():
            return RestOfTheVolley(choice)
        case UnderBlast():
            return Combined(choice, "Roll for damage")
        case LeaderInReach():
            return Combined(choice, "Roll for morale")
        case WhereTheyRan():
            return Combined(choice, "They have moved")
        case MoveByHand():
            return Combined(replace(choice, known=ambush.known(choice.known, None)), "Confirm")
    return None


def _armed(choice: ChooseAction) -> dict[str, list[Figure]]:
    return by_squad(each for each in choice.ready if choice.usable(each, ActionKind.ATTACK))


def _band_ends(setting: Setting, weapons: Iterable[Weapon]) -> list[int]:
    """A house rule that counts within some inches splits a band there."""
    ends = {far for each in weapons if each.range for far in each.bands}
    stated = setting.house.words_in("within <number> inches") if setting.house else ()
    splits = (int(each) * INCH for each in stated)
    return sorted(ends | {far for far in splits if far < max(ends, default=0)})


def _typed(setting: Setting, length: float) -> str:
    return f"{round(length / setting.measure.unit, 3):g}"


def _bands(setting: Setting, weapons: Sequence[Weapon]) -> tuple[Option, ...]:
    """Within each, every one of the weapons needs one result throughout."""

    def band(far: int) -> Option:
        least, *others = {hits.least_result(setting, each, far) for each in weapons}
        needs = "" if others or least is None else f"needs {named(least)}"
        return Option(_typed(setting, far), f"To {setting.told(far)}", needs)

    return tuple(map(band, _band_ends(setting, weapons)))


def _squads(setting: Setting, squads: dict[str, list[Figure]]) -> tuple[Option, ...]:
    return tuple(Option(name, setting.squad_name(own)) for name, own in squads.items())


def _exact(setting: Setting) -> Text:
    return Text("distance", f"Or the exact distance, in {setting.measure}", "", decimal=True)


class _Volley(Combined[C], ABC):
    """The range and the cover are told once, and serve for every figure of the volley."""

    across_beats = True

    @abstractmethod
    def squads(self, filled: Filled) -> tuple[str, str]:
        """The one that shoots, and its target."""

    def sighting(self, filled: Filled) -> Values:
        if not (far := filled.word("distance") or filled.word("range")):
            raise Malformed("Measure the range, and choose its band.", "range")
        filled = Filled({"distance": far, "cover": filled.word("cover")})
        filled.parsed("distance", self.choice.setting.measure.length)
        return filled.values

    def later(self, filled: Filled, asked: Choice[Any]) -> Values | None:
        if not isinstance(asked, Range):
            return None
        ours = (asked.figure.squad, asked.target.squad) == self.squads(filled)
        return self.sighting(filled) if ours else None


class SquadAttack(_Volley[ChooseAction]):
    def screen(self) -> Screen:
        setting, squads, foes = self.choice.setting, _armed(self.choice), self.choice.marks
        shooting, marks = self.choice.known.phase is Phase.SHOOTING, by_squad(foes)
        only = next(iter(marks)) if len(marks) == 1 else ""
        fields: list[Field] = [
            Pick("who", "Who", _squads(setting, squads), next(iter(squads))),
            Pick("target", "At whom", _squads(setting, marks), only),
            *self._weapon_fields(),
        ]
        rare = [*self._figure_fields(squads, marks)]
        if shooting:
            fields.append(Pick("cover", "Cover", options(Cover), Cover.NONE.value))
            rare.append(_exact(setting))
        buttons = [ROLL, Option(HOLD, "Hold fire" if shooting else "Pass")]
        if len(by_squad(self.choice.ready)) > 1:
            buttons.append(Option(ALL_HOLD, "All hold" if shooting else "All pass"))
        prompt = f"{setting.side_name(self.choice.side)}: {'shoot' if shooting else 'strike'}"
        return Screen(prompt, (*fields,), (*rare,), (*buttons,))

    def _weapon_fields(self) -> Form:
        """A squad's weapons, and then a weapon's bands."""
        choice, setting, picks = self.choice, self.choice.setting, []
        kinds: dict[str, list[Weapon]] = {}
        for name, own in _armed(choice).items():
            carried = [w for each in own for w in choice.usable(each, ActionKind.ATTACK)]
            for weapon in carried:
                kinds.setdefault(weapon.name, []).append(weapon)
            offered = options(dict.fromkeys(each.name for each in carried))
            found = (
                best_attack.best_weapon(setting, choice.known, f, choice.marks[0]) for f in own
            )
            best = [*filter(None, found)]
            usual = best[0].name
            if any(each.name != usual for each in best):
                usual = f"{BEST.value} of {name}"
                kinds[usual], offered = best, (Option(usual, "Each its own"), *offered)
            picks.append(Pick("weapon", "With", offered, usual, when=("who", (name,))))
        for name, weapons in kinds.items():
            if bands := _bands(setting, weapons):
                picks.append(Pick("range", "Range", bands, "", when=("weapon", (name,))))
        return (*picks,)

    def _figure_fields(
        self, squads: dict[str, list[Figure]], marks: dict[str, list[Figure]]
    ) -> Iterator[Field]:
        for name, own in squads.items():
            if len(own) > 1:
                yield Several("figures", "Only these", figure_options(own), when=("who", (name,)))
        for name, own in marks.items():
            if len(own) > 1:
                offered, when = figure_options(own), ("target", (name,))
                yield Pick("first", "The nearest target", offered, own[0].id, when=when)

    def squads(self, filled: Filled) -> tuple[str, str]:
        return filled.word("who"), filled.word("target")

    def first(self, filled: Filled) -> Values:
        if filled.word(BUTTON) == ALL_HOLD:
            return {"action": ActionKind.HOLD.value}
        some = filled.words("figures") if "figures" in filled else ()
        units = some or tuple(each.id for each in _armed(self.choice)[filled.word("who")])
        if filled.word(BUTTON) == HOLD:
            return {"action": ActionKind.HOLD.value, "units": units}
        if not (squad := filled.word("target")):
            raise Malformed("Choose a target.", "target")
        if "range" in filled:
            self.sighting(filled)
        target = filled.values.get("first") or by_squad(self.choice.marks)[squad][0].id
        values = {"action": ActionKind.ATTACK.value, "units": units, "target": target}
        mixed = filled.word("weapon") == f"{BEST.value} of {filled.word('who')}"
        return values if mixed else values | {"weapon": filled.word("weapon")}

    def outlook(self, filled: Filled) -> Sequence[Fact]:
        action, seen = self.choice.accept(self.first(filled)), hits.IN_CONTACT
        if action.kind is not ActionKind.ATTACK:
            return ()
        if "range" in filled:
            far = self.choice.setting.measure.length(self.sighting(filled)["distance"])
            seen = hits.Sighting(far, Cover(filled.word("cover")))
        return self._chances(action, seen)

    def _chances(self, action: Action, seen: hits.Sighting) -> Sequence[Fact]:
        setting, known, spared = self.choice.setting, self.choice.known, []
        target = known[str(action.target)]
        for figure in map(known.__getitem__, action.units):
            weapon = best_attack.weapon_for(setting, known, figure, action)
            if weapon and hits.least_result(setting, weapon, seen.distance) is not None:
                chances = hits.attack_chances(setting, known, figure, weapon, target, seen)
                spared.append(1 - chances[hits.Wound.KILL])
        if not spared:
            return [Fact("No shot", "out of range", Seen.ALL)]
        label = f"A kill from {counted(len(spared), 'attack')}"
        return [Fact(label, percent(1 - prod(spared)), Seen.ALL)]


class RestOfTheVolley(_Volley[Range]):
    """For an attack that was declared some other way, as a bot's is."""

    def _weapons(self) -> list[Weapon]:
        shot, weapons = self.choice, [self.choice.weapon]
        for task in shot.known.tasks:
            if isinstance(task, Shot) and task.figure in shot.known:
                action = Action(ActionKind.ATTACK, (), shot.target.id, weapon=task.weapon)
                figure = shot.known[task.figure]
                if weapon := best_attack.weapon_for(shot.setting, shot.known, figure, action):
                    weapons.append(weapon)
        return weapons

    def screen(self) -> Screen:
        shot, weapons = self.choice, self._weapons()
        setting, last, band, cover = shot.setting, shot.known.last_range, "", Cover.NONE
        if last and last.squads == (shot.figure.squad, shot.target.squad):
            within = (far for far in _band_ends(setting, weapons) if far >= last.distance)
            band, cover = next((_typed(setting, far) for far in within), ""), last.cover
        who = setting.squad_title(shot.figure) if weapons[1:] else shot.figure
        fields = (
            Pick("range", "Range", _bands(setting, weapons), band),
            Pick("cover", "Cover", options(Cover), cover.value),
        )
        prompt = f"{who} shoots at {shot.target}. How far is it, and what cover is there?"
        return Screen(prompt, fields, (_exact(setting),), (ROLL, NO_SHOT))

    def squads(self, filled: Filled) -> tuple[str, str]:
        return self.choice.figure.squad, self.choice.target.squad

    def sighting(self, filled: Filled) -> Values:
        blocked = filled.word(BUTTON) == NO_SHOT.value
        return {"cover": NO_SHOT.value} if blocked else super().sighting(filled)

    def first(self, filled: Filled) -> Values:
        return self.sighting(filled)
