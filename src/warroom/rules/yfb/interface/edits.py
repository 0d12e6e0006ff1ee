"""The values that the GM may change. Each form is shown only to those who may see its values."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import replace

from warroom.engine.acts import Act
from warroom.engine.errors import Illegal
from warroom.engine.forms import Field, Filled, Halves
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.mechanics.editing import Editable, edit, halves, names, number, removal
from warroom.rules.sieges import LONGEST_SIEGE
from warroom.rules.yfb.book.house_rules import HOUSE
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import food
from warroom.rules.yfb.book.state import Army, Camp, Phase, Siege, State
from warroom.rules.yfb.scenario.points import MOST, POINT
from warroom.text.wording import with_plus

_NAME = attrgetter("name")


def edits(state: State, setting: Setting) -> Iterator[Act[State]]:
    yield from (_army(state, army, setting) for army in state.armies)
    if siege := state.siege:
        yield from (_camp(state, army) for army in state.armies)
        yield _siege(state, siege)
        yield _secrets(state)


def _derived(name: str, label: str, now: int) -> Halves:
    """A value that is not stored as it is shown."""
    return Halves(name, label, 0, max(MOST, now / POINT), now / POINT)


def _army(state: State, army: Army, setting: Setting) -> Act[State]:
    values: tuple[Editable | Field, ...] = (
        _derived("might", "Might", army.might),
        halves("magic", MOST),
        number("strategy", 0, MOST),
        halves("morale", MOST),
        halves("fear", MOST),
        _derived("missile", "Might of missile troops", army.missile),
        _derived("aerial", "Might of aerial troops", army.aerial),
        names("characters"),
        removal("modifiers", _NAME),
    )

    def finish(new: Army, changed: Filled, table: Table) -> State:
        new = new.at_might(changed.halves("might")) if "might" in changed else new
        if arms := {arm: changed.halves(arm) for arm in ("missile", "aerial") if arm in changed}:
            missile, aerial = arms.get("missile", new.missile), arms.get("aerial", new.aerial)
            if missile + aerial > new.might:
                message = f"Together they must be at most the army's Might, {with_plus(new.might)}."
                raise Illegal(message, next(iter(arms)))
            new = replace(new, arms=(max(1, new.might), missile, aerial))
        # Between a siege's fights the pool is refilled, so only its size can matter.
        size = 0 if "strategy" in changed and not state.fighting else new.full_strategy
        new = replace(new, full_strategy=max(new.strategy, size))
        return state.with_army(replace(new, full_magic=max(new.magic, new.full_magic)))

    side = army.side
    # Those that house rules give cannot be taken away, as they are laid again at once.
    army = replace(army, modifiers=tuple(each for each in army.modifiers if each.trait != HOUSE))
    return edit(f"side{side + 1}", army.name, army, values, finish, setting.seen(side), side)


def _camp(state: State, army: Army) -> Act[State]:
    values: tuple[Editable | Field, ...] = (
        halves("stores", MOST, "Food in store"),
        halves("produces", MOST, "Food grown a day"),
        halves("engines", MOST),
        _derived("hunger", "Hunger", food.hunger(army)),
    )

    def finish(camp: Camp, changed: Filled, table: Table) -> State:
        camp = replace(camp, full_stores=max(camp.full_stores, camp.stores))
        if "hunger" in changed:
            hunger = changed.halves("hunger")
            camp = replace(camp, shortfall=POINT * hunger, deserted=min(camp.deserted, hunger))
        return state.with_army(replace(army, camp=camp))

    key, subject = f"camp-side{army.side + 1}", f"the supplies of {army.name}"
    return edit(key, subject, army.encamped, values, finish, Seen.own(army.side), army.side)


def _siege(state: State, siege: Siege) -> Act[State]:
    soonest = siege.day + (state.phase is Phase.DAWN)
    values = (
        halves("wall", MOST, "Damage that the walls can take"),
        number("cpd", 5, 20, "CPD"),
        number("relief", soonest, 2 * LONGEST_SIEGE, "Day of relief"),
    )

    def finish(new: Siege, changed: Filled, table: Table) -> State:
        return replace(state, siege=replace(new, full_wall=max(new.wall, new.full_wall)))

    return edit("siege", "the siege", siege, values, finish)


def _secrets(state: State) -> Act[State]:
    values = [halves("siege.forage", MOST, "Difficulty of foraging")]
    for side, name in enumerate(state.names):
        label = f"Morale modifiers of {name} removed"
        values.append(removal(f"armies.{side}.camp.mood", _NAME, label, f"remove{side + 1}"))
    return edit("secrets", "the GM's secrets", state, values, lambda new, *_: new, Seen.GM)
