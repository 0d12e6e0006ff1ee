"""What the players must do to real figures, and what to note of each when it is put away."""

from collections.abc import Iterator, Sequence

from warroom.engine.events import Event
from warroom.engine.mapless import INSTRUCTION
from warroom.ground.measured import tape
from warroom.rules.fudgewar.book.combat.hits import Wound
from warroom.rules.fudgewar.book.facts import ATTACK_KINDS, WOUND_KINDS
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Phase, State, by_squad
from warroom.rules.fudgewar.book.tasks import Cause
from warroom.rules.fudgewar.interface.picture import conditions
from warroom.text.wording import counted, in_words, listed

_CHECKS = {each.value for each in Cause if each is not Cause.RALLY}


def table_work(setting: Setting, known: State, events: Sequence[Event]) -> Iterator[str]:
    def figures(kind: str) -> list[Figure]:
        ids = {each.units[-1] for each in events if each.kind == kind and each.units}
        return [each for each in known.figures if each.id in ids] if ids else []

    killed = by_squad(figures(WOUND_KINDS[Wound.KILL]))
    fleeing = {} if setting.mapped else _yet_to_run(known, events)
    work = []
    for squad, dead in killed.items():
        runners = fleeing.pop(squad, [])
        rest = f" The rest flee {_flight(setting, runners)}." if runners else ""
        if not setting.mapped and any(known.riders(each) for each in dead):
            rest += " Mark the spot: those inside bail out there when the phase ends."
        work.append(_removal(setting, dead, len(known.squad(squad))) + rest)
    work += [
        f"{setting.squad_name(own)} flees {_flight(setting, own)}." for own in fleeing.values()
    ]
    hurt = (each for each in figures(WOUND_KINDS[Wound.INJURY]) if not each.fate)
    work += [f"Mark {each} as hurt: -{each.injuries}." for each in hurt]
    if setting.mapped:
        yield from work
        return
    placed = {each.side for each in events if each.kind == INSTRUCTION}  # The opponent says where.
    for event in events:
        shown = [known[f] for f in event.units if f in known and not known[f].fate]
        if event.kind == "ambush" and shown and shown[0].side not in placed:
            work.append(f"Put {setting.squad_name(shown)} on the table.")
        elif event.kind == "wreck" and shown:
            work.append(f"Put {setting.squad_name(shown)} on the table, beside the wreck.")
        elif event.kind in ("roaming", "scatter", "obstacle"):
            work.append(event.text)
    attacks = sum(_is_settled(known, each) for each in events if each.kind in ATTACK_KINDS.values())
    yield from work or ["Leave every figure as it is."] * bool(attacks)
    if attacks:
        wounds = [each.kind for each in events if each.kind in WOUND_KINDS]
        yield f"{counted(attacks, 'attack')}: {_tally(wounds)}."


def _is_settled(known: State, attack: Event) -> bool:
    """A figure has not acted while its damage or its blast is still to come."""
    fighting = known.phase in (Phase.SHOOTING, Phase.HAND_TO_HAND)
    return not fighting or attack.units[0] not in known or known[attack.units[0]].acted


def _tally(wounds: Sequence[str]) -> str:
    plurals = {"kill": "kills", "injury": "injuries", "scratch": "scratches"}
    done = listed(counted(wounds.count(w), w, many) for w, many in plurals.items() if w in wounds)
    return done or (f"{counted(len(wounds), 'hit')}, and no damage" if wounds else "no hits")


def _removal(setting: Setting, dead: Sequence[Figure], left: int) -> str:
    if dead[0].id == dead[0].squad:
        return f"Remove {dead[0]}."
    squad, which = setting.squad_title(dead[0]), listed(each.id for each in dead)
    if not left:
        return f"Remove what is left of {squad}."
    return f"Remove {in_words(len(dead))} of {squad}: {which}, leaving {in_words(left)}."


def _yet_to_run(known: State, events: Sequence[Event]) -> dict[str, list[Figure]]:
    broken: dict[str, None] = {}
    for event in events:
        if event.kind in _CHECKS and not event.numbers.get("passed", 1):
            broken |= dict.fromkeys(event.units)
        elif event.kind == "flight":
            broken = {each: None for each in broken if each not in event.units}
    return by_squad(known[each] for each in broken if each in known and known[each].exposed)


def _flight(setting: Setting, runners: Sequence[Figure]) -> str:
    moves = (tape.length(setting.full_move(each), setting.measure.unit) for each in runners)
    return listed(dict.fromkeys(moves), "or")


def roll_call(setting: Setting, known: State) -> dict[str, list[str]]:
    mines = {each.id: ["hidden"] * each.hidden for each in known.mines if not each.spent}
    return {f.id: [*_notes(setting, known, f)] for f in known.figures if not f.fate} | mines


def _notes(setting: Setting, known: State, figure: Figure) -> Iterator[str]:
    yield from conditions(figure)
    if figure.scratches:
        yield counted(figure.scratches, "scratch", "scratches")
    if figure.engaged and not setting.mapped:
        yield "touching an enemy"
    if figure.leader and figure.leader != figure.id and figure.leader in known:
        yield f"led by {figure.leader}"
    for weapon in dict.fromkeys(figure.used):
        yield f"{weapon} used {counted(figure.used.count(weapon), 'time')}"
    if figure.moved and known.phase is Phase.MOVEMENT:
        yield f"has moved {tape.length(figure.moved, setting.measure.unit)}"
    if figure.acted:
        yield "has acted"
