"""The GM's changes to one figure."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, Placement, edit
from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome
from warroom.engine.forms import Field, Filled, Flag, Number, Pick, Spot, Text, options
from warroom.engine.table import Table
from warroom.rules.fudgewar.book import ambush, morale
from warroom.rules.fudgewar.book.combat import wounds
from warroom.rules.fudgewar.book.combat.hits import SCRATCHES_TO_INJURY
from warroom.rules.fudgewar.book.movement.placing import bases, room_near
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, State
from warroom.rules.fudgewar.interface import naming
from warroom.rules.fudgewar.interface.wording import event, with_characters
from warroom.rules.fudgewar.scenario.model import unlisted
from warroom.rules.fudgewar.scenario.traits import LEVELS, pick_trait
from warroom.rules.fudgewar.scenario.units import SCALE_LIMIT, TRAIT_NAMES, UnitType

STANDING = "standing"


def edits(setting: Setting, state: State, figure: Figure) -> Iterator[Act[State]]:
    yield _condition(setting, state, figure)
    yield _card(setting, state, figure)
    if setting.mapped and not figure.fate:
        yield _move(setting, state, figure)
    if figure.hidden and not figure.fate:
        yield _reveal(setting, state, figure)


def _condition(setting: Setting, state: State, figure: Figure) -> Act[State]:
    hits, card = setting.card(figure).hits, setting.card(figure)
    fates = options((STANDING, Fate.KILLED.value, Fate.FLED.value))
    now = STANDING if not figure.fate else Fate.FLED if figure.fate is Fate.FLED else Fate.KILLED
    form: list[Field] = [
        Pick("state", "State", fates, str(now)),
        Number("injuries", "Injuries", 0, max(hits, figure.injuries), figure.injuries),
        Number("scratches", "Scratches", 0, SCRATCHES_TO_INJURY - 1, figure.scratches),
        Flag("acted", "Has attacked this turn", figure.acted),
        Flag("moved", "Has moved this turn", bool(figure.moved)),
    ]
    if morale.checks_morale(setting, state, figure):
        form.append(Flag("fleeing", "Fleeing", figure.fleeing))
    if figure.used:
        form.append(Flag("resupplied", "Its spent weapons are replaced", False))

    def change(filled: Filled) -> State:
        keys = ("injuries", "scratches", "acted", "fleeing")
        after = replace(figure, **{key: filled.values[key] for key in keys if key in filled})
        if "moved" in filled:
            after = replace(after, moved=setting.move(card) * filled.flag("moved"))
        if "resupplied" in filled:
            after = replace(after, used=())
        if "state" in filled and filled.word("state") == STANDING:
            after = replace(after, fate=None, fleeing=False, injuries=min(after.injuries, hits - 1))
            after = wounds.on_foot(setting, state, after, state.outside(figure).at)
        elif "state" in filled:
            fled = filled.word("state") == Fate.FLED
            after = replace(after, fate=Fate.FLED if fled else Fate.FALLEN)
        riders = state.riders(figure) if after.fate is Fate.FLED else []
        return state.with_figures([after, *(replace(each, fate=Fate.FLED) for each in riders)])

    return _felt(
        setting,
        state,
        figure,
        edit("figure", str(figure), form, change, figure.seen_by, figure.side),
    )


def _card(setting: Setting, state: State, figure: Figure) -> Act[State]:
    card = setting.card(figure)
    form: tuple[Field, ...] = (
        Text("name", "Name", figure.name),
        *(pick_trait(key, label, getattr(card, key)) for key, label in TRAIT_NAMES.items()),
        Number("scale", "Scale", -SCALE_LIMIT, SCALE_LIMIT, card.scale),
        Text("equipment", "Equipment", ", ".join(card.equipment), limit=2000),
    )

    def change(filled: Filled) -> State:
        levels = {key: LEVELS[filled.word(key)] for key in TRAIT_NAMES if key in filled}
        after = replace(card, **levels)
        if "scale" in filled:
            after = replace(after, scale=filled.number("scale"))
        if "equipment" in filled:
            names = [name.strip() for name in filled.word("equipment").split(",") if name.strip()]
            for fault in filter(None, (unlisted(name, setting.maker) for name in names)):
                raise Illegal(fault, "equipment")
            after = setting.maker.refitted(after, names)
        name = figure.name
        if "name" in filled and (given := filled.word("name")):
            name = naming.distinct(setting, state, figure.side, given, figure.unit)
        return state.with_figures([replace(figure, name=name, card=after)])

    subject = f"the card of {figure}"
    return _felt(
        setting, state, figure, edit("card", subject, form, change, figure.seen_by, figure.side)
    )


def _felt(setting: Setting, before: State, figure: Figure, act: Act[State]) -> Act[State]:
    """An edit that leaves a figure without hits kills it, and a commander's loss is felt."""

    def apply(filled: Filled, table: Table) -> State | Outcome:
        state = act.apply(filled, table)
        assert isinstance(state, State)
        after = state[figure.id]
        if not after.fate and not setting.hits_left(after):
            after = replace(after, fate=Fate.FALLEN)
        if figure.fate or not after.fate or (figure.hidden and after.fate is Fate.FLED):
            return state
        if figure.hidden:
            state = ambush.reveal(
                setting, state.with_figures([figure]), figure.squad, "is given away", table
            )
            after = replace(after, hidden=False)
        state, fled = state.with_figures([after]), after.fate is Fate.FLED
        for lost in [state[f.id] for f in before.with_riders([figure]) if state[f.id].fate]:
            if lost.characters:
                text = with_characters(f"{lost} {'has fled' if fled else 'is lost'}.", [lost])
                table.tell(partial(event, "flight" if fled else "kill", text, [lost]))
            state = morale.lose_commander(setting, state, lost, table)
        return state

    return Act(act.key, act.kind, act.title, act.form, apply, act.seen_by, act.side)


def _move(setting: Setting, state: State, figure: Figure) -> Act[State]:
    facing = Number("facing", "Facing", 0, 359, figure.facing)
    drives = setting.card(figure).type is UnitType.VEHICLE
    form: tuple[Field, ...] = (Spot("at", "To"), *([facing] if drives else []))

    def put(filled: Filled, table: Table) -> State:
        taken = bases(ambush.known(state, None), {figure.id})
        at = room_near(
            setting.ground.pathfinder(figure.radius), naming.place(setting, filled, "at"), taken
        )
        text = f"The GM moves {figure} to {setting.measure.spot(at)}."
        table.tell(lambda: Event("edit", text, figure.seen_by, figure.side, units=(figure.id,)))
        turned = filled.number("facing") if "facing" in filled else figure.facing
        return state.with_figures([replace(figure, at=at, facing=turned, inside=None)])

    return Act(
        "move",
        ActKind.EDIT,
        f"Move {figure}",
        form,
        put,
        figure.seen_by,
        figure.side,
        Placement("at"),
    )


def _reveal(setting: Setting, state: State, figure: Figure) -> Act[State]:
    def show(filled: Filled, table: Table) -> State:
        return ambush.reveal(setting, state, figure.squad, "is found in hiding", table)

    return Act("reveal", ActKind.EDIT, "Reveal its squad", (), show, figure.seen_by, figure.side)
