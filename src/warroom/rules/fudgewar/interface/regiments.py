"""A side of FudgeWar's own units, guessed as an army of regiments."""

from collections.abc import Sequence

from warroom.armies.characters.model import sheets_of
from warroom.armies.hooks import Guessed
from warroom.armies.model import Armour, General, Kind, Quality, Regiment
from warroom.engine.ladder import GREAT
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.seats import Side
from warroom.rules.fudgewar.book import accounts
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.cards import UNARMED, Card, untrained
from warroom.rules.fudgewar.scenario.equipment import Use
from warroom.rules.fudgewar.scenario.fielding import ARMS, MIGHTS
from warroom.rules.fudgewar.scenario.units import CARRIERS, UnitType

NOTES = (
    "Training became quality, and Defense above that of the unarmoured became armour.",
    "Each kind was guessed from the type, the main weapon and the speed, and worth from Scale.",
)


def guess_army(setting: Setting, state: State, side: Side) -> Guessed:
    fielded = setting.scenario.fielding
    people = fielded.scale if fielded else 1
    regiments = [
        _regiment(setting, name, figures, people)
        for name, figures in accounts.units(setting, state, side).items()
    ]
    alive = (each for each in state.army(side) if each.alive)
    commanders = (
        General(name=each.name, skill=Quality.at(card.training))
        for each in alive
        if (card := setting.card(each)).type is UnitType.COMMANDER
    )
    general = max(commanders, key=lambda each: each.skill.level, default=General())
    return Guessed(regiments, general, notes=[*NOTES])


def _regiment(setting: Setting, name: str, figures: Sequence[Figure], people: int) -> Regiment:
    card, characters = setting.card(figures[0]), (n for f in figures for n in f.characters)
    kind, armour = kind_of(card), card.defense - untrained(card.training)
    scale = card.scale - ARMS[kind].scale
    return Regiment(
        name=name,
        troops=min(len(figures) * people, TROOPS_LIMIT),
        kind=kind,
        quality=Quality.at(card.training),
        armour=Armour.HEAVY if armour > 2 else Armour.LIGHT if armour > 0 else Armour.NONE,
        worth=next((each for each in MIGHTS if each.scale >= scale), MIGHTS[-1]).figures,
        characters=sheets_of(characters, setting.sheets),
    )


def kind_of(card: Card) -> Kind:
    weapon = card.weapons[0] if card.weapons else UNARMED
    if card.type is UnitType.CREATURE:
        return Kind.MONSTERS
    if card.type in CARRIERS or weapon.fixed:
        return Kind.ENGINES
    if weapon.name == ARMS[Kind.MAGES].weapons[0]:
        return Kind.MAGES
    shoots = weapon.use is Use.RANGED
    if card.scale > 0 and card.movement >= GREAT:
        return Kind.HORSE_ARCHERS if shoots else Kind.HORSE
    return Kind.ARCHERS if shoots else Kind.FOOT
