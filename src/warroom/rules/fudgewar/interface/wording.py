"""The referee's words for each fact that the rules tell."""

from collections.abc import Mapping, Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.facts import worded
from warroom.engine.seats import SIDES, Seen
from warroom.ground.measured.geometry import TOUCH
from warroom.ground.measured.tape import COMPASS
from warroom.mechanics.sums import as_list, total
from warroom.rules.fudgewar.book import facts
from warroom.rules.fudgewar.book.combat.hits import Sighting, Wound, toughness
from warroom.rules.fudgewar.book.figures import touching
from warroom.rules.fudgewar.book.morale import OCCASIONS
from warroom.rules.fudgewar.book.orders import Verb
from warroom.rules.fudgewar.book.rolls import Unopposed
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure
from warroom.rules.fudgewar.book.tasks import Cause
from warroom.rules.fudgewar.scenario.equipment import Use
from warroom.rules.fudgewar.scenario.model import Victory
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.scenario.traits import named
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.text.wording import counted, listed, signed

KINDS = (
    *("initiative", "advantage", "move", "obstacle", "boarding", "roaming", "ambush"),
    *("shot", "throw", "hand-to-hand", "no shot", "scatter", "blast", "mine", "mine laid"),
    *(*facts.WOUND_KINDS, "wreck", "healing", "repair"),
    *("morale", "flight", "panic", "rally", "commander lost", "shock", "objective"),
)

GOALS = {
    Victory.ROUT: "Rout the enemy",
    Victory.COMMANDER: "Kill the enemy's commander",
    Victory.OBJECTIVES: "Hold the objectives",
    Victory.BASE: "Take or destroy the base, or keep it to the end",
}

ROAMING_BY_HAND = (
    "Move each creature of no side towards the nearest figure, and cannon fodder away from it."
)

ATTACK_VERBS = {Use.HAND_TO_HAND: "strikes at", Use.RANGED: "shoots at", Use.THROWN: "throws at"}
EXPOSURES: Mapping[facts.Exposure, str] = {
    "moved": "breaks cover",
    "found": "is found in hiding",
    "blasted": "is blasted from hiding",
    "fired": "springs its ambush",
    "last left": "is the last left, and comes out",
    "given away": "is given away",
    "with another": "is there too",
}


def with_characters(text: str, figures: Sequence[Figure]) -> str:
    """A text of death or flight, which goes on to name the characters that it has left out."""
    unnamed = (name for f in figures for name in f.characters if f"{name} ({f.id})" not in text)
    return f"{text} With it: {names}." if (names := listed(unnamed)) else text


def described(setting: Setting, seen: Sighting) -> str:
    cover = "" if seen.cover is Cover.NONE else f", {seen.cover} cover"
    return setting.told(seen.distance) + cover


def event(
    kind: str, text: str, figures: Sequence[Figure], *working: str, **numbers: float
) -> Event:
    """What everyone sees happen to some figures, of which the first acted."""
    ids = tuple(each.id for each in figures)
    characters = tuple(name for each in figures for name in each.characters)
    return Event(kind, text, Seen.ALL, figures[0].side, working, numbers, ids, characters)


def _result(roll: Unopposed) -> str:
    return f"{named(total(roll.terms) + roll.thrown)}, needing {named(roll.least)}"


@worded.register
def _initiative(fact: facts.InitiativeRolled) -> Event:
    names, (first, second) = fact.setting.scenario.side_names, fact.results
    working = tuple(f"{names[s]}: {as_list(fact.terms[s], fact.thrown[s])}" for s in SIDES)
    if first == second:
        text = f"Both sides roll {named(first)} for initiative, and roll again."
        return Event(fact.kind, text, Seen.ALL, None, working)
    winner, contest = int(second > first), map(named, sorted(fact.results, reverse=True))
    text = f"The advantage goes to {names[winner]}: {' against '.join(contest)}."
    return Event(fact.kind, text, Seen.ALL, winner, working)


@worded.register
def _first_mover(fact: facts.FirstMoverChosen) -> Event:
    text = f"First to move: {fact.setting.side_name(fact.first)}."
    return Event(fact.kind, text, Seen.ALL, fact.winner)


@worded.register
def _move(fact: facts.Moved) -> Event:
    setting, state, order, steps = fact.setting, fact.state, fact.order, fact.steps
    movers, end = [state[each] for each in order.units], steps[0].path[-1]
    moves = f"moves {setting.told(max(step.cost for step in steps))}"
    if order.target:
        target = state[order.target]
        arrives = any(touching(replace(state[s.figure], at=s.path[-1]), target) for s in steps)
        verb = "charges" if order.verb is Verb.CHARGE else "makes for"
        what = f"{verb} {target}" if arrives else f"{moves} towards {target}"
    elif len(steps) == 1 and dist(movers[0].at, end) <= TOUCH:
        turned = steps[0].facing != movers[0].facing
        what = f"turns to face {steps[0].facing} degrees" if turned else "stays where it is"
    else:
        place = ",".join(f"{round(each / setting.measure.unit, 1):g}" for each in end)
        what = f"{moves} {'towards cover, to' if order.verb is Verb.COVER else 'to'} {place}"
    return event(fact.kind, f"{setting.squad_name(movers)} {what}.", movers)


@worded.register
def _obstacle(fact: facts.ObstacleMet) -> Event:
    how = "crosses" if fact.roll.passed else "is stopped by"
    text = f"{fact.figure} {how} an obstacle: {_result(fact.roll)}."
    return event(fact.kind, text, [fact.figure], as_list(fact.roll.terms, fact.roll.thrown))


@worded.register
def _boarding(fact: facts.Boarded) -> Event:
    what = f"enters {fact.carrier}" if fact.carrier else "gets out"
    return event(fact.kind, f"{fact.setting.squad_name(fact.figures)} {what}.", fact.figures)


@worded.register
def _roaming(fact: facts.Roamed) -> Event:
    verb = "goes for" if fact.setting.card(fact.figure).type is UnitType.CREATURE else "runs from"
    return event(fact.kind, f"{fact.figure} {verb} {fact.nearest}.", [fact.figure])


@worded.register
def _roaming_by_hand(fact: facts.NeutralsToMove) -> Event:
    return Event(fact.kind, ROAMING_BY_HAND, Seen.ALL)


@worded.register
def _ambush(fact: facts.Revealed) -> Event:
    how = f"is found by {fact.finder}" if fact.finder else EXPOSURES[fact.how]
    text = f"{fact.setting.squad_name(fact.squad)} {how}."
    return replace(event(fact.kind, text, fact.squad), reveals=True)


@worded.register
def _no_shot(fact: facts.NoShot) -> Event:
    text = f"{fact.figure} has no shot at {fact.target}."
    return event(fact.kind, text, [fact.figure, fact.target])


@worded.register
def _attack(fact: facts.Attacked) -> Event:
    figure, weapon, aimed, rolled = fact.figure, fact.weapon, fact.aimed, fact.rolled
    if isinstance(fact.target, Figure):
        aim, figures = str(fact.target), [figure, fact.target]
    else:
        aim, figures = fact.setting.measure.spot(fact.target), [figure]
    how = f"{weapon.name}, {described(fact.setting, fact.seen)}" if weapon.range else weapon.name
    working, against = [as_list(aimed.skill, rolled.thrown)], f", needing {named(aimed.least)}"
    if aimed.guard and rolled.answer is not None:
        working.append(f"Against {as_list(aimed.guard, rolled.answer)}")
        against = f" against {named(total(aimed.guard) + rolled.answer)}"
    attacks = f"{figure} {ATTACK_VERBS[weapon.use]} {aim}{' by surprise' * figure.surprising}"
    result = f"{named(total(aimed.skill) + rolled.thrown)}{against}"
    text = f"{attacks} ({how}): {result}, a {'hit' if rolled.hit else 'miss'}."
    return event(fact.kind, text, figures, *working)


@worded.register
def _scatter(fact: facts.Strayed) -> Event:
    way = f"{fact.setting.told(fact.distance)} to the {COMPASS[fact.direction]}"
    return event(fact.kind, f"The {fact.weapon.name} strays {way}.", [fact.figure])


@worded.register
def _blast(fact: facts.Blasted) -> Event:
    caught = (f"{each} (-{ring})" if ring else each for each, ring in fact.rings.items())
    text = f"The blast catches {', '.join(caught) or 'nobody'}."
    units = (*filter(None, [fact.by]), *fact.rings)
    return Event(fact.kind, text, Seen.ALL, fact.side, units=units)


@worded.register
def _mine_laid(fact: facts.MineLaid) -> Event:
    return event(fact.kind, f"{fact.figure} lays its {fact.weapon.name}.", [fact.figure])


@worded.register
def _mine(fact: facts.MineExploded) -> Event:
    text = f"The {fact.mine.weapon.name} laid by {fact.setting.side_name(fact.mine.side)} goes off."
    return Event(fact.kind, text, Seen.ALL, fact.mine.side, reveals=True)


@worded.register
def _wound(fact: facts.Wounded) -> Event:
    setting, target, machine = fact.setting, fact.target, fact.setting.is_carrier(fact.target)
    if fact.wound is Wound.KILL:
        last = "" if fact.charted is Wound.KILL else " loses its last hit and"
        killed = "struck down" if target.name in setting.skilled else "killed"
        text = f"{target}{last} is {'destroyed' if machine else killed}."
        text = with_characters(text, [target])
    elif fact.wound is Wound.INJURY:
        fourth = " by a fourth scratch" if fact.charted is Wound.SCRATCH else ""
        left = f"{counted(setting.hits_left(target), 'hit')} left, -{target.injuries} to its rolls"
        text = f"{target} is {'damaged' if machine else 'injured'}{fourth} ({left})."
    else:
        text = f"{target} is scratched." if fact.wound else f"{target} takes no damage."
    tough = signed(toughness(setting, target))
    working = f"{as_list(fact.force, fact.thrown)} against {tough} for Defense and Scale"
    numbers = {"inflicted": int(fact.wound is Wound.KILL)} if fact.by else {}
    return event(fact.kind, text, [*filter(None, [fact.by]), target], working, **numbers)


@worded.register
def _wreck(fact: facts.BailedOut) -> Event:
    text = f"{fact.setting.squad_name(fact.riders)} bails out of the wreck of {fact.wreck}."
    return event(fact.kind, with_characters(text, fact.riders), fact.riders)


@worded.register
def _aid(fact: facts.Tended) -> Event:
    roll, outcome = fact.roll, "one injury is mended" if fact.roll.passed else "it does no good"
    text = f"{fact.carer} tends {fact.patient}: {_result(roll)}; {outcome}."
    return event(fact.kind, text, [fact.carer, fact.patient], as_list(roll.terms, roll.thrown))


@worded.register
def _morale(fact: facts.MoraleChecked) -> Event:
    squad, roll, first = fact.squad, fact.roll, fact.squad[0]
    verdicts = ("runs on", "rallies") if fact.cause is Cause.RALLY else ("flees", "holds")
    whole = "its side has " if first.side is not None and first.id == first.squad else ""
    checks = f"{fact.setting.squad_name(squad)} {OCCASIONS[fact.cause]}"
    left = f"{whole}{fact.left} of {fact.full} left"
    text = f"{checks} ({left}): {_result(roll)}. It {verdicts[roll.passed]}."
    text = text if roll.passed else with_characters(text, squad)
    return event(fact.kind, text, squad, as_list(roll.terms, roll.thrown), passed=int(roll.passed))


@worded.register
def _flight(fact: facts.Fled) -> Event:
    left = f" {', '.join(each.id for each in fact.gone)} left the table." if fact.gone else ""
    text = f"{fact.setting.squad_name(fact.runners)} runs from the enemy.{left}"
    running = fact.state.with_riders(fact.runners)
    return event(fact.kind, with_characters(text, running), running)


@worded.register
def _commander_lost(fact: facts.CommanderLost) -> Event:
    lost = fact.commander
    how = "has fallen" if lost.dead else f"has {lost.fate} the field"
    text = f"{lost} {how}. All the troops of {fact.setting.side_name(lost.side)} check morale."
    return event(fact.kind, text, [lost])


@worded.register
def _base_captured(fact: facts.BaseCaptured) -> Event:
    return event(fact.kind, with_characters(f"{fact.base} is captured.", [fact.base]), [fact.base])


@worded.register
def _objective_taken(fact: facts.ObjectiveTaken) -> Event:
    text = f"{fact.name} falls to {fact.setting.side_name(fact.side)}."
    return Event(fact.kind, text, Seen.ALL, fact.side)
