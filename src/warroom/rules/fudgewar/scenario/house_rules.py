"""What these rules offer to house rules. `book/house_rules/situations.py` says when each holds."""

from warroom.engine.house_rules.declaration import UNIT, Declaration, Situation, Value
from warroom.rules.fudgewar.scenario.armoury import equipment_list
from warroom.rules.fudgewar.scenario.equipment import Genre, Use
from warroom.rules.fudgewar.scenario.terrain import Kind
from warroom.rules.fudgewar.scenario.units import UnitType

TERRAIN, WEAPON = "terrain", "weapon"
NOT_WEAPONS = (Use.ARMOUR, Use.COMMUNICATOR)

VALUES = (
    Value("attack", "Its roll to hit, in hand-to-hand or shooting."),
    Value("defence", "Its roll against an attack."),
    Value("damage", "The damage of its attack, before the dice.", multiplies=True),
    Value("armour", "What is taken off the damage of an attack on it."),
    Value("casualties", "The damage of an attack on it, before the dice.", multiplies=True),
    Value("morale", "Its squad's morale checks, if most of the squad is of its unit."),
    Value("initiative", "Its side's initiative, if that is rolled on its Training."),
    Value("aid", "Its roll to mend an injury."),
    Value("climbing", "Its roll to cross an obstacle."),
    Value("move", "The inches of its move, judged as the turn begins.", multiplies=True),
    Value("range", "The inches of a weapon's range, judged as shooting begins.", multiplies=True),
)
_DEALING, _TAKING = ("attack", "damage"), ("defence", "armour", "casualties")
ATTACKS = (*_DEALING, *_TAKING)

# Those that the players may have to be asked come last, since rules test them in this order.
SITUATIONS = (
    Situation("from turn <number>", "It is that turn, or a later one."),
    Situation("attacking", "It makes the attack.", (*_DEALING, "range")),
    Situation("defending", "The attack is on it.", _TAKING),
    Situation("in melee", "The attack is hand-to-hand.", ATTACKS, ("shooting", "shot at")),
    Situation("shooting", "It shoots or throws.", (*_DEALING, "range")),
    Situation("shot at", "A shot or a blast that was aimed is upon it.", _TAKING),
    Situation("with <weapon>", "It attacks with that weapon.", (*_DEALING, "range")),
    Situation("hit by <weapon>", "It is attacked with that weapon or mine.", _TAKING),
    Situation("against <unit>", "Its enemy has that side, name, type or tag.", ATTACKS),
    Situation("within <number> inches", "The attack is from no farther than that.", ATTACKS),
    Situation("at long range", "The shot is past its weapon's range.", ATTACKS, ("in melee",)),
    Situation("surprising", "It came out of hiding this turn."),
    Situation("surprised", "Its enemy came out of hiding this turn.", ATTACKS),
    Situation("larger", "Its Scale is above its enemy's.", ATTACKS, ("smaller",)),
    Situation("smaller", "Its Scale is below its enemy's.", ATTACKS),
    Situation("injured", "Counts once for each of its injuries.", most=27),
    Situation("fleeing", "It is fleeing, or tries to rally.", excludes=("attacking", "shooting")),
    Situation("aboard", "It is in a vehicle or a base."),
    Situation("led", "It was in a leader's radius when movement last ended."),
    Situation("engaged", "It touches an enemy."),
    Situation("below half strength", "Under half of its squad is in the fight."),
    Situation("general fallen", "A commander of its side has been killed or has fled the table."),
    Situation("army losses", "Counts once for each full tenth of its side that is gone.", most=10),
    Situation("army has lost <number>%", "That share of its side is gone."),
    Situation("enemy in cover", "Its target has cover from the shot.", _DEALING, ("in melee",)),
    Situation("in cover", "It has cover from the shot or, if there is none, stands in cover."),
    Situation("moved", "It has moved this turn."),
    Situation("charging", "It has moved this turn, and strikes hand-to-hand.", _DEALING),
    Situation("charged", "It is struck by a figure that has moved this turn.", _TAKING),
    Situation("outnumbered", "It touches two enemies or more."),
    Situation("outnumbering", "Its enemy touches two of its own enemies or more.", ATTACKS),
    Situation("in <terrain>", "Its centre is in that kind of terrain."),
    Situation("enemy in <terrain>", "Its enemy's centre is in that kind of terrain.", ATTACKS),
)

_WEAPONS = [e.name for e in equipment_list(Genre.ANY).values() if e.kind not in NOT_WEAPONS]
DECLARED = Declaration(
    VALUES,
    SITUATIONS,
    words={UNIT: [*map(str, UnitType)], TERRAIN: [*map(str, Kind)], WEAPON: _WEAPONS},
)
