"""The Toughness roll, and what missing it costs."""

from warroom.armies.characters.model import Health, Risk, level_of
from warroom.armies.characters.party import Member, Scene, dice_key
from warroom.engine.ladder import FOUR_DF, level_name
from warroom.engine.table import Table
from warroom.text.wording import capitalised, signed

BAD_MISS = 3

_TOLD = {
    Health.HURT: "is hurt",
    Health.BADLY_HURT: "is badly hurt",
    Health.DOWN: "is down",
    Health.DEAD: "is killed",
}


def toughness(member: Member) -> int:
    return level_of(member.sheet.toughness) + member.standing.health.penalty


def danger(member: Member, risk: Risk) -> int:
    """House: the roll is a level harder if the character's unit or side lost the last round."""
    return risk.toughness + member.post.losing


def wounds(margin: int) -> int:
    """House: a miss worsens health by a step, and a miss by three or more by two."""
    return 0 if margin >= 0 else 2 if margin <= -BAD_MISS else 1


def working(member: Member, trait: str, stated: str, dice: int, needed: int) -> str:
    """Such as "Sword Great, hurt -1, dice +1 = Great; needed Good"."""
    health, level = member.standing.health, level_of(stated)
    rating = stated if stated == level_name(level) else f"{stated} ({level_name(level)})"
    wound = f", {health} {health.penalty}" * bool(health.penalty)
    result = level_name(level + health.penalty + dice)
    sum_ = f"{capitalised(trait)} {rating}{wound}, dice {signed(dice)} = {result}"
    return f"{sum_}; needed {level_name(needed)}"


def roll_toughness(
    scene: Scene, member: Member, needed: int, deadly: bool, purpose: str, table: Table
) -> Scene:
    prompt = f"{member.name}: roll Toughness, and reach {level_name(needed)}."
    dice = table.roll(dice_key(member, purpose), FOUR_DF, member.post.side, prompt)
    shown = working(member, "Toughness", member.sheet.toughness, dice, needed)
    return wounded(scene, member, wounds(toughness(member) + dice - needed), deadly, table, shown)


def wounded(
    scene: Scene, member: Member, steps: int, deadly: bool, table: Table, *shown: str
) -> Scene:
    before = member.standing.health
    health = before.worsened(steps, deadly)
    if health is before:
        spared = "comes to no harm" if before is Health.UNHURT else "comes to no further harm"
        table.tell(member.event("unharmed", f"{member.name} {spared}.", *shown))
    else:
        table.tell(member.event("wounded", f"{member.name} {_TOLD[health]}.", *shown, wounds=steps))
    return scene.changed(member, health=health)
