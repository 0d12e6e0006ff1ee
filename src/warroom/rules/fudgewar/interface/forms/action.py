"""How shooting, hand-to-hand and aid are asked for."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.forms import Field, Filled, Form, Option, Pick, Spot, Value, Values, options
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.engine.seats import Seen
from warroom.mechanics.pointing import Selection, legal_among
from warroom.rules.fudgewar.book.combat import best_attack
from warroom.rules.fudgewar.book.decisions import ChooseAction
from warroom.rules.fudgewar.book.figures import foes_of
from warroom.rules.fudgewar.book.movement.placing import COMPANY
from warroom.rules.fudgewar.book.orders import Action, ActionKind
from warroom.rules.fudgewar.book.state import Figure, Phase
from warroom.rules.fudgewar.interface import action_preview, naming
from warroom.rules.fudgewar.interface.naming import figure_options
from warroom.rules.fudgewar.interface.pointing import FiguresForm

BEST = Option("best", "Whatever suits")
SQUADS_NAMED = 3
MAY = {Phase.SHOOTING: "shoot", Phase.HAND_TO_HAND: "strike", Phase.AID: "give aid"}
ACTION_HELP = {
    ActionKind.ATTACK: "If the target falls, the rest turn to the nearest of its squad.",
    ActionKind.BOMBARD: "Aim an area weapon at a place.",
    ActionKind.LAY: "Lay a mine where it stands.",
    ActionKind.TEND: "Try to mend one injury.",
    ActionKind.HOLD: "Do nothing in this phase.",
}


class ActionForm(FiguresForm[ChooseAction, Action]):
    def prompt(self) -> str:
        setting, known = self.setting, self.known
        who = naming.some_squads(setting, self.decision.ready, SQUADS_NAMED)
        prompt = f"{setting.side_name(self.decision.side)}: {who} may {MAY[known.phase]}."
        if not setting.mapped:
            return prompt
        marks, _ = action_preview.reach(setting, known, self.decision.ready[:COMPANY])
        reached = [known[each] for each in sorted(marks, key=known.index.places.__getitem__)]
        if not reached:
            return prompt
        return f"{prompt}\nIn reach: {naming.some_squads(setting, reached, 2 * SQUADS_NAMED)}."

    def form(self) -> Form:
        setting, aiding = self.setting, self.known.phase is Phase.AID
        weapons = {
            kind: [
                weapon.name
                for each in self.decision.ready
                for weapon in self.decision.usable(each, kind)
            ]
            for kind in (ActionKind.ATTACK, ActionKind.BOMBARD, ActionKind.LAY)
        }
        armed = [kind for kind, names in weapons.items() if names]
        kinds = [*([ActionKind.TEND] if aiding else armed), ActionKind.HOLD]
        marks = (
            naming.offered(setting, self.decision.marks)
            if setting.mapped
            else figure_options(self.decision.marks)
        )
        own = [each for each in self.decision.own() if not each.hidden]
        own, hint = own if setting.mapped else self.decision.ready, "Left empty, all who are ready."
        actions = tuple(Option(kind.value, kind.title(), ACTION_HELP[kind]) for kind in kinds)
        fields: list[Field] = [
            Pick("action", "Action", actions, kinds[0].value),
            naming.units_field(setting, own, map(str, kinds), hint, "Figures, if not all"),
            Pick("target", "Target", marks, when=("action", ("attack", "tend"))),
        ]
        if ActionKind.BOMBARD in kinds:
            fields.append(Spot("at", "Aimed at", when=("action", (ActionKind.BOMBARD.value,))))
        if armed:
            carried = options(dict.fromkeys(name for names in weapons.values() for name in names))
            when = ("action", tuple(map(str, armed)))
            fields.append(Pick("weapon", "Weapon", (BEST, *carried), BEST.value, when=when))
        return tuple(fields)

    def read(self, filled: Filled) -> Action:
        names, own = filled.words("units"), self.decision.own()
        named = naming.named_figures(names, own) if names else self.decision.ready
        figures = naming.able(filled, named, self.decision.ready, self.unready)
        weapon = filled.word("weapon") if "weapon" in filled else BEST.value
        action = Action(
            ActionKind(filled.word("action")),
            tuple(each.id for each in figures),
            at=naming.place(self.setting, filled, "at") if "at" in filled else None,
            weapon="" if weapon == BEST.value else weapon,
        )
        if "target" in filled:
            marks = naming.targeted(filled, self.decision.marks, self.known.outside(figures[0]).at)
            aimed = [replace(action, target=each.id) for each in marks]
            possible = (
                each for each in aimed if not all(self.decision.fault(f, each) for f in figures)
            )
            action = next(possible, aimed[0])
        return self.decision.narrowed(action)

    def write(self, answer: Action) -> Values:
        values: dict[str, Value] = {"action": answer.kind.value, "units": answer.units}
        if answer.target:
            values["target"] = answer.target
        if answer.at:
            values["at"] = self.setting.measure.spot(answer.at)
        if answer.weapon:
            values["weapon"] = answer.weapon
        return values

    def outlook(self, answer: Action) -> Sequence[Fact]:
        return action_preview.in_full(self.setting, self.known, answer)

    def unready(self, figure: Figure) -> str:
        return self.decision.unready(figure)

    def actors(self) -> Selection:
        return tuple(each.id for each in self.decision.ready)

    def reach(self, selection: Selection) -> tuple[Selection, tuple[Area, ...]]:
        return action_preview.reach(self.setting, self.known, [self.known[f] for f in selection])

    def _proposals(self, actions: Iterable[Action]) -> tuple[Proposal, ...]:
        """Leaving the weapon to each figure often comes to the same as naming it."""
        setting, known, ready = self.setting, self.known, len(self.decision.ready)
        every = (action_preview.proposal(setting, known, a, self.write(a), ready) for a in actions)
        return tuple({each.label: each for each in every}.values())

    def endings(self) -> Sequence[Proposal]:
        return self._proposals([Action(ActionKind.HOLD, self.actors())])

    def unaimed(self, selection: Selection) -> Sequence[Proposal]:
        holding = [Action(ActionKind.HOLD, selection)] * (len(selection) < len(self.decision.ready))
        mines = self.decision.usable(self.known[selection[0]], ActionKind.LAY)
        laying = (Action(ActionKind.LAY, selection[:1], weapon=each.name) for each in mines)
        return self._proposals([*holding, *laying])

    def pointed(self, units: Selection, at: Point, on: Figure | None, gesture: Gesture) -> Preview:
        actions, refusal = legal_among(self._meant(units, at, on), self.decision.narrowed)
        if actions:
            return Preview(proposals=self._proposals(actions))
        line = Area(
            Marking.BLOCKED, "", Seen.ALL, (self.known.outside(self.known[units[0]]).at, at)
        )
        return Preview(areas=(line,), refusal=refusal or "Point at a figure that it can reach.")

    def _meant(self, units: Selection, at: Point, on: Figure | None) -> list[Action]:
        """Aid for a friend, an attack on an enemy with each weapon, or a blast at a place."""
        setting, known, acting = self.setting, self.known, [self.known[each] for each in units]
        if on and known.phase is Phase.AID:
            return [Action(ActionKind.TEND, units, on.id)]
        if on and on in foes_of(setting, known, acting[0]):
            best = best_attack.best_weapon(setting, known, acting[0], on)
            arms = [w for each in acting for w in self.decision.usable(each, ActionKind.ATTACK)]
            names = [*dict.fromkeys(w.name for w in sorted(arms, key=lambda each: each != best))]
            if len(units) > 1 and len(names) > 1:
                names.insert(0, "")
            return [Action(ActionKind.ATTACK, units, on.id, weapon=name) for name in names]
        at = setting.ground.pathfinder(0).nearest_on_table(at)
        blasts = (w for each in acting for w in self.decision.usable(each, ActionKind.BOMBARD))
        return [Action(ActionKind.BOMBARD, units, at=at, weapon=each.name) for each in blasts]
