"""The values that the GM may change. Each form is shown only to those who may see its values."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from warroom.engine.acts import Act, edit
from warroom.engine.errors import Illegal
from warroom.engine.forms import Field, Filled, Halves, Number, Option, Several, Text
from warroom.engine.seats import Seen
from warroom.rules.sieges import LONGEST_SIEGE
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Army, Modifier, Phase, Siege, State
from warroom.rules.yfb.scenario.points import MOST, POINT
from warroom.text.wording import with_plus

_ARMY = {
    "might": "Might",
    "magic": "Magic",
    "morale": "Morale",
    "fear": "Fear",
    "missile": "Might of missile troops",
    "aerial": "Might of aerial troops",
}
_CAMP = {"stores": "Food in store", "produces": "Food grown a day", "engines": "Engines"}


def edits(state: State, setting: Setting) -> Iterator[Act[State]]:
    yield from (_army(state, army, setting) for army in state.armies)
    if siege := state.siege:
        yield from (_camp(state, army) for army in state.armies)
        yield _siege(state, siege)
        yield _secrets(state, siege)


def _points(holder: object, labels: Mapping[str, str]) -> list[Field]:
    values = {name: getattr(holder, name) / POINT for name in labels}
    return [Halves(key, labels[key], 0, max(MOST, now), now) for key, now in values.items()]


def _changed(changed: Filled, labels: Mapping[str, str]) -> dict[str, int]:
    return {name: changed.halves(name) for name in labels if name in changed}


def _removal(name: str, label: str, modifiers: tuple[Modifier, ...]) -> list[Field]:
    offered = tuple(Option(str(at), each.name) for at, each in enumerate(modifiers, 1))
    return [Several(name, label, offered)] if offered else []


def _kept(changed: Filled, name: str, modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    removed = changed.words(name) if name in changed else ()
    return tuple(each for at, each in enumerate(modifiers, 1) if str(at) not in removed)


def _army(state: State, army: Army, setting: Setting) -> Act[State]:
    form = [
        *_points(army, _ARMY),
        Text("characters", "Characters", ", ".join(army.characters), limit=2000),
        *_removal("remove", "Modifiers removed", army.modifiers),
    ]
    form.insert(2, Number("strategy", "Strategy", 0, MOST, army.strategy))

    def change(changed: Filled) -> State:
        values = _changed(changed, _ARMY)
        arms = {name: values.pop(name) for name in ("missile", "aerial") if name in values}
        after = army.at_might(values.pop("might", army.might))
        after = replace(after, **values, modifiers=_kept(changed, "remove", army.modifiers))
        if arms:
            missile, aerial = arms.get("missile", after.missile), arms.get("aerial", after.aerial)
            if missile + aerial > after.might:
                message = (
                    f"Together they must be at most the army's Might, {with_plus(after.might)}."
                )
                raise Illegal(message, next(iter(arms)))
            after = replace(after, arms=(max(1, after.might), missile, aerial))
        if "characters" in changed:
            names = (name.strip() for name in changed.word("characters").split(","))
            after = replace(after, characters=tuple(dict.fromkeys(filter(None, names))))
        plans = changed.number("strategy") if "strategy" in changed else army.strategy
        # Between a siege's fights the pool is refilled, so only its size can matter.
        size = plans if "strategy" in changed and not state.fighting else army.full_strategy
        after = replace(after, strategy=plans, full_strategy=max(plans, size))
        return state.with_army(replace(after, full_magic=max(after.magic, army.full_magic)))

    return edit(f"side{army.side + 1}", army.name, form, change, setting.seen(army.side), army.side)


def _camp(state: State, army: Army) -> Act[State]:
    camp = army.encamped
    penalty = Halves("hunger", "Hunger", 0, MOST, food.hunger(army) / POINT)

    def change(changed: Filled) -> State:
        values = _changed(changed, _CAMP)
        values["full_stores"] = max(camp.full_stores, values.get("stores", 0))
        if "hunger" in changed:
            values["shortfall"] = POINT * changed.halves("hunger")
            values["deserted"] = min(camp.deserted, changed.halves("hunger"))
        return state.with_army(army.with_camp(**values))

    key, form = f"camp-side{army.side + 1}", [*_points(camp, _CAMP), penalty]
    return edit(key, f"the supplies of {army.name}", form, change, Seen.own(army.side), army.side)


def _siege(state: State, siege: Siege) -> Act[State]:
    soonest = siege.day + (state.phase is Phase.DAWN)
    form = [
        *_points(siege, {"wall": "Damage that the walls can take"}),
        Number("cpd", "CPD", 5, 20, siege.cpd),
        Number("relief", "Day of relief", soonest, 2 * LONGEST_SIEGE, siege.relief),
    ]

    def change(changed: Filled) -> State:
        wall = changed.halves("wall") if "wall" in changed else siege.wall
        numbers = {name: changed.number(name) for name in ("cpd", "relief") if name in changed}
        return state.with_siege(wall=wall, full_wall=max(wall, siege.full_wall), **numbers)

    return edit("siege", "the siege", form, change, Seen.ALL)


def _secrets(state: State, siege: Siege) -> Act[State]:
    labels = {"forage": "Difficulty of foraging"}
    form = _points(siege, labels)
    for army in state.armies:
        label = f"Morale modifiers of {army.name} removed"
        form += _removal(f"remove{army.side + 1}", label, army.encamped.mood)

    def change(changed: Filled) -> State:
        after = state.with_siege(**_changed(changed, labels))
        for army in state.armies:
            mood = _kept(changed, f"remove{army.side + 1}", army.encamped.mood)
            after = after.with_army(army.with_camp(mood=mood))
        return after

    return edit("secrets", "the GM's secrets", form, change, Seen.GM)
