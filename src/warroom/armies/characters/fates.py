"""What becomes of characters whose unit is lost, and of those who are down at the end."""

from typing import Any

from warroom.armies.characters import wounds
from warroom.armies.characters.hooks import HasCharacters
from warroom.armies.characters.model import WOUNDS, Health
from warroom.armies.characters.party import Member, Scene, members
from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import Seen
from warroom.engine.table import Table

FATE_DICE = "fate"
CARRIED_OFF = "Carried off the field"


def share_misfortunes(rules: object, scene: Scene, table: Table) -> Scene:
    """Each character shares a unit's misfortune once, however long it lasts."""
    scene = _stand_down(rules, scene, table)
    for member in members(rules, scene):
        assert isinstance(rules, HasCharacters)
        fell_with = member.post.unit if member.post.misfortune else ""
        if fell_with == member.standing.fell_with:
            continue
        scene = scene.changed(member, fell_with=fell_with)
        if fell_with and member.standing.health in WOUNDS:
            share = _roll_for_fate if member.sheet.skills else _remind_gm
            scene = share(rules, scene, member, table)
    return scene


def _stand_down(rules: object, scene: Scene, table: Table) -> Scene:
    for member in members(rules, scene):
        assert isinstance(rules, HasCharacters)
        if not member.standing.health.fights:
            scene = Scene(rules.stand_down(scene.state, member.post, table), scene.party)
    return scene


def _remind_gm(rules: HasCharacters[Any], scene: Scene, member: Member, table: Table) -> Scene:
    """House: nothing is rolled for a bare name. The GM is reminded, unless that is still open."""
    if not member.standing.awaits_gm:
        post = member.post
        text = f"{post.unit} {post.misfortune}. What becomes of {member.name}?"
        table.tell(member.event("reminder", text, seen_by=Seen.GM))
    return scene.changed(member, awaits_gm=True)


def _roll_for_fate(rules: HasCharacters[Any], scene: Scene, member: Member, table: Table) -> Scene:
    """House: a character makes a Bold Toughness roll, and a survivor joins the nearest friends."""
    options, post = rules.character_options, member.post
    table.tell(member.event("peril", f"{member.name} is in peril: {post.unit} {post.misfortune}."))
    if member.standing.health.fights or options.deadly:
        needed = options.exploits.bold.toughness
        scene = wounds.roll_toughness(scene, member, needed, options.deadly, FATE_DICE, table)
    if (health := scene.party.standings[member.id].health) is Health.DEAD:
        return scene
    scene = Scene(rules.join_friends(scene.state, post), scene.party)
    moved = next(each for each in members(rules, scene) if each.id == member.id)
    if moved.post.misfortune:
        return scene
    verb = "joins" if health.fights else "is carried to"
    table.tell(moved.event("joins", f"{member.name} {verb} {moved.post.unit}."))
    return scene.changed(member, fell_with="")


def end_battle(rules: object, scene: Scene, outcome: Outcome, table: Table) -> Scene:
    """House: whoever is down is carried off, unless the enemy holds the field and takes them.

    Ruling: after a draw nobody holds the field against them, and a surrender gives up everybody.
    """
    for member in members(rules, scene):
        if member.standing.unplaced:
            scene = scene.changed(member, unplaced=0)
        health, lost = member.standing.health, outcome.winner == 1 - member.post.side
        surrendered = lost and outcome.reason is Reason.SURRENDERED and health in WOUNDS
        if surrendered and not member.sheet.skills:
            scene = scene.changed(member, awaits_gm=True)
        elif surrendered or (lost and health is Health.DOWN):
            table.tell(member.event("captured", f"{member.name} is captured."))
            scene = scene.changed(member, health=Health.CAPTURED)
        elif health is Health.DOWN:
            table.tell(member.event("carried off", f"{member.name} is carried off the field."))
            scene = scene.changed(member, fate=CARRIED_OFF)
    return scene
