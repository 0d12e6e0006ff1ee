"""What a side knows of its enemy."""

from operator import attrgetter

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.rules.yfb.book.might import missile_bonus
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import ADDED_DAMAGE, Army, Bid, Camp, Clash, State
from warroom.rules.yfb.scenario.points import POINT

_NO_CAMP = Camp()
_is_public = attrgetter("public")


def band(value: int, width: int) -> range:
    """The half points that cannot be told from this value, in bands of so many points."""
    low = value - value % (POINT * width)
    return range(low, low + POINT * width)


def may_spend(army: Army, magic: int, setting: Setting) -> bool:
    """Whether, for all that the enemy knows, it has this much Magic. If so it must be asked."""
    if setting.hidden:
        return (
            army.full_magic >= magic
            or band(army.full_magic, setting.options.magic_band)[-1] >= magic
        )
    return army.magic >= magic


def known(state: State, side: Side | None, setting: Setting) -> State:
    """Ruling: a side knows a hidden enemy by its bands, each given as its middle."""
    siege = state.siege
    if not (setting.hidden or siege):
        return state
    first, second = state.armies
    first = _own(first) if side == 0 else _outside(first, setting)
    second = _own(second) if side == 1 else _outside(second, setting)
    if setting.hidden and state.phase is ADDED_DAMAGE and side != state.winner:
        # Only the total is announced, or it would show how much Magic was added.
        if state.winner:
            first = replace(first, wound=0)
        else:
            second = replace(second, wound=0)
    quiet, siege = 0 if setting.hidden else state.quiet, siege and replace(siege, forage=0)
    return State(
        (first, second), state.phase, state.rounds, state.winner, quiet, siege, state.outcome
    )


def remembered(before: State, made: tuple[Bid, Bid], after: State) -> State:
    """After a clash, with what each side may know of it added to its memory."""
    armies = []
    for army, bid, now in zip(before.armies, made, after.armies, strict=True):
        enemy, edge = before.armies[1 - army.side], missile_bonus(army)
        if army.modifiers or enemy.modifiers:
            edge += sum(each.amount for each in army.modifiers)
            edge -= sum(each.amount for each in enemy.modifiers if each.public)
        won = None if after.winner is None else after.winner == army.side
        clash = Clash(bid, army.might, edge, won, enemy.traces)
        armies.append(replace(now, clashes=(*now.clashes, clash)))
    return replace(after, armies=tuple(armies))


def _own(army: Army) -> Army:
    return army.with_camp(mood=()) if army.camp and army.camp.mood else army


def _outside(army: Army, setting: Setting) -> Army:
    """Built from what is shown, so that a new field is secret unless it is named here."""
    if not setting.hidden:
        camp = army.encamped
        shown = Camp(shortfall=camp.shortfall, fed_days=camp.fed_days, deserted=camp.deserted)
        return replace(army, camp=shown)
    options, modifiers, total = setting.options, army.modifiers, army.total
    mights, magics = options.might_band, options.magic_band
    return Army(
        army.side,
        army.name,
        total and total - total % (POINT * mights) + mights,
        army.full_magic - army.full_magic % (POINT * magics) + magics,
        army.stance,
        army.engaged,
        army.casting,
        army.wound,
        army.bloodied,
        modifiers and tuple(filter(_is_public, modifiers)),
        army.characters,
        army.traces,
        army.shown,
        camp=army.camp and _NO_CAMP,
        general_out=army.general_out,
        tags=army.tags,
    )
