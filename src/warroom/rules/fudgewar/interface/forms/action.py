"""The figures whose turn it is shoot, strike or give aid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random

from msgspec.structs import replace

from warroom.engine.choices import Choice
from warroom.engine.errors import Illegal
from warroom.engine.forms import Field, Filled, Form, Option, Pick, Spot, Value, Values, options
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.engine.seats import Side
from warroom.rules.fudgewar.book.combat import best_attack, targets
from warroom.rules.fudgewar.book.figures import prey
from warroom.rules.fudgewar.book.leadership import attack_priority
from warroom.rules.fudgewar.book.movement.placing import COMPANY
from warroom.rules.fudgewar.book.orders import Action, ActionKind
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State
from warroom.rules.fudgewar.interface import action_preview, naming, pointing
from warroom.rules.fudgewar.interface.naming import figure_options
from warroom.rules.fudgewar.scenario.cards import Weapon

BEST = Option("best", "Whatever suits")
CANDIDATES = 6
SQUADS_NAMED = 3
MAY = {Phase.SHOOTING: "shoot", Phase.HAND_TO_HAND: "strike", Phase.AID: "give aid"}
ACTION_HELP = {
    ActionKind.ATTACK: "If the target falls, the rest turn to the nearest of its squad.",
    ActionKind.BOMBARD: "Aim an area weapon at a place.",
    ActionKind.LAY: "Lay a mine where it stands.",
    ActionKind.TEND: "Try to mend one injury.",
    ActionKind.HOLD: "Do nothing in this phase.",
}


def _step(setting: Setting, state: State) -> list[Figure]:
    """The figures at the head of the queue that share a side and a place in the order."""
    figures: list[Figure] = []
    first = state[state.queue[0]]
    place = attack_priority(setting, state, first)
    for figure in map(state.__getitem__, state.queue):
        if figure.side != first.side or attack_priority(setting, state, figure) != place:
            break
        figures.append(figure)
    return figures


@dataclass
class Act(Choice[Action]):
    setting: Setting
    side: Side | None
    known: State

    @property
    def key(self) -> str:
        return f"{self.side}/{self.known.phase}"

    @property
    def first(self) -> Figure:
        return self.known[self.known.queue[0]]

    @cached_property
    def ready(self) -> list[Figure]:
        step = _step(self.setting, self.known)
        return [each for each in step if targets.can_act(self.setting, self.known, each)]

    @cached_property
    def marks(self) -> list[Figure]:
        """Those who may be named as a target, whether or not anyone can reach them."""
        setting, known = self.setting, self.known
        if known.phase is not Phase.AID:
            return prey(setting, known, self.first)
        carers = {setting.card(each).type: each for each in self.ready}.values()
        return [patient for each in carers for patient in targets.wounded(setting, known, each)]

    def prompt(self) -> str:
        setting, known = self.setting, self.known
        who = naming.some_squads(setting, self.ready, SQUADS_NAMED)
        prompt = f"{setting.side_name(self.side)}: {who} may {MAY[known.phase]}."
        if not setting.mapped:
            return prompt
        marks, _ = action_preview.reach(setting, known, self.ready[:COMPANY])
        reached = [known[each] for each in sorted(marks, key=known.census.index.__getitem__)]
        if not reached:
            return prompt
        return f"{prompt}\nIn reach: {naming.some_squads(setting, reached, 2 * SQUADS_NAMED)}."

    def usable(self, figure: Figure, kind: ActionKind) -> list[Weapon]:
        if kind is ActionKind.LAY:
            return targets.mines(self.setting, figure) if self.known.phase is Phase.SHOOTING else []
        arms = targets.arms(self.setting, figure, self.known.phase)
        return (
            arms
            if kind is ActionKind.ATTACK
            else [w for w in arms if w.rings and self.setting.mapped]
        )

    def form(self) -> Form:
        setting, known, aiding = self.setting, self.known, self.known.phase is Phase.AID
        weapons = {
            kind: [weapon.name for each in self.ready for weapon in self.usable(each, kind)]
            for kind in (ActionKind.ATTACK, ActionKind.BOMBARD, ActionKind.LAY)
        }
        armed = [kind for kind, names in weapons.items() if names]
        kinds = [*([ActionKind.TEND] if aiding else armed), ActionKind.HOLD]
        marks = (
            naming.offered(setting, self.marks) if setting.mapped else figure_options(self.marks)
        )
        own = [each for each in known.standing(self.side) if not each.hidden]
        own = own if setting.mapped else self.ready
        actions = tuple(Option(kind.value, kind.title(), ACTION_HELP[kind]) for kind in kinds)
        fields: list[Field] = [
            Pick("action", "Action", actions, kinds[0].value),
            naming.units_field(
                setting,
                own,
                map(str, kinds),
                "Left empty, all who are ready.",
                "Figures, if not all",
            ),
            Pick("target", "Target", marks, when=("action", ("attack", "tend"))),
        ]
        if ActionKind.BOMBARD in kinds:
            fields.append(Spot("at", "Aimed at", when=("action", (ActionKind.BOMBARD.value,))))
        if armed:
            carried = options(dict.fromkeys(name for names in weapons.values() for name in names))
            when = ("action", tuple(map(str, armed)))
            fields.append(Pick("weapon", "Weapon", (BEST, *carried), BEST.value, when=when))
        return tuple(fields)

    def unready(self, figure: Figure) -> str:
        """Why it is not one of those who may act now."""
        if figure.side != self.side:
            return f"{figure} is not yours."
        if why := targets.hindrance(self.setting, self.known, figure):
            return f"{figure} {why}."
        if not targets.can_act(self.setting, self.known, figure):
            return f"{figure} has nobody within reach and sight."
        later = figure.id in self.known.queue
        return f"{figure} {'acts later in' if later else 'has had its turn in'} this phase."

    def read(self, filled: Filled) -> Action:
        names, own = filled.words("units"), self.known.standing(self.side)
        named = naming.named_figures(names, own) if names else self.ready
        figures = [each for each in named if each in self.ready]
        for figure in named:
            if figure not in figures and (figure.id in names or not figures):
                raise Illegal(self.unready(figure), "units")
        weapon = filled.word("weapon") if "weapon" in filled else BEST.value
        action = Action(
            ActionKind(filled.word("action")),
            tuple(each.id for each in figures),
            at=naming.place(self.setting, filled, "at") if "at" in filled else None,
            weapon="" if weapon == BEST.value else weapon,
        )
        if "target" in filled:
            marks = naming.targeted(filled, self.marks, self.known.outside(figures[0]).at)
            aimed = [replace(action, target=each.id) for each in marks]
            possible = (each for each in aimed if not all(self._fault(f, each) for f in figures))
            action = next(possible, aimed[0])
        return self.narrowed(action)

    def narrowed(self, action: Action) -> Action:
        """The action for those of its figures that can do it. It is refused if none can."""
        faults = {each: self._fault(self.known[each], action) for each in action.units}
        able = tuple(each for each, fault in faults.items() if not fault)
        if not able:
            raise Illegal(faults[action.units[0]], "at" if action.at else "target")
        single = action.kind not in (ActionKind.ATTACK, ActionKind.HOLD)
        return Action(
            action.kind, able[:1] if single else able, action.target, action.at, action.weapon
        )

    def _fault(self, figure: Figure, action: Action) -> str:
        setting, known = self.setting, self.known
        if action.kind is ActionKind.HOLD:
            return ""
        target = known[action.target] if action.target else None
        if action.kind is ActionKind.TEND:
            reached = target in targets.patients(setting, known, figure)
            return "" if reached else f"{figure} must touch a wounded friend of a kind it can tend."
        weapons = [w for w in self.usable(figure, action.kind) if action.weapon in ("", w.name)]
        if not weapons:
            return f"{figure} has no {action.weapon or 'weapon for that'} to use."
        if action.kind is ActionKind.LAY or not setting.mapped:
            return ""
        origin, at = known.outside(figure), action.at or figure.at
        sights = [
            targets.sighting(setting, known, figure, weapon, target)
            if target
            else targets.sight(setting, figure, origin, weapon, at, 0)
            for weapon in sorted(weapons, key=lambda each: -each.range)
        ]
        if not all(isinstance(each, str) for each in sights):
            return ""
        fault = f"For {figure}, {target or 'that place'} is {sights[0]}"
        if sights[0] == "out of range":
            longest = max(weapons, key=lambda each: each.range)
            fault += f": its {longest.name} reaches {setting.told(2 * longest.range)}"
        return f"{fault}."

    def write(self, answer: Action) -> Values:
        values: dict[str, Value] = {"action": answer.kind.value, "units": answer.units}
        if answer.target:
            values["target"] = answer.target
        if answer.at:
            values["at"] = self.setting.measure.spot(answer.at)
        if answer.weapon:
            values["weapon"] = answer.weapon
        return values

    def _anything(self) -> list[Action]:
        setting, known, figure = self.setting, self.known, self.first
        own = (figure.id,)
        if known.phase is Phase.AID:
            return [
                Action(ActionKind.TEND, own, each.id)
                for each in targets.patients(setting, known, figure)
            ]
        openings = islice(targets.openings(setting, known, figure), CANDIDATES)
        attacks = [Action(ActionKind.ATTACK, own, foe.id, weapon=w.name) for w, foe in openings]
        return attacks + [
            Action(ActionKind.LAY, own, weapon=w.name) for w in self.usable(figure, ActionKind.LAY)
        ]

    def candidates(self) -> Sequence[Action]:
        if self.setting.mapped:
            return best_attack.ranked(self.setting, self.known, self.first)[:CANDIDATES]
        return [*self._anything(), Action(ActionKind.HOLD, (self.first.id,))]

    def drill(self, rng: Random) -> Action:
        return self.candidates()[0]

    def random(self, rng: Random) -> Action:
        setting, known, figure = self.setting, self.known, self.first
        own, arms = (figure.id,), targets.arms(setting, figure, known.phase)
        if setting.mapped and arms and not targets.mines(setting, figure) and rng.random() < 0.9:
            foes = prey(setting, known, figure)
            rng.shuffle(foes)
            for weapon in rng.sample(arms, len(arms)):
                for foe in foes:
                    if not isinstance(targets.sighting(setting, known, figure, weapon, foe), str):
                        return Action(ActionKind.ATTACK, own, foe.id, weapon=weapon.name)
        return rng.choice([*self._anything(), Action(ActionKind.HOLD, own)])

    def standing(self) -> Action | None:
        """On a map, a blow or an act of aid with only one possible object is routine."""
        if self.setting.mapped and self.known.phase is not Phase.SHOOTING:
            only, *others = self._anything()
            return None if others else only
        return None

    def outlook(self, answer: Action) -> Sequence[Fact]:
        return action_preview.in_full(self.setting, self.known, answer)

    def preview(self, gesture: Gesture) -> Preview:
        return pointing.at_an_action(self, gesture)
