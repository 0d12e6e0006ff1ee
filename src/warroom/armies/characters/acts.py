"""The forms by which a player attempts an exploit, and the GM rules on what follows."""

from collections.abc import Iterator, Sequence
from typing import Any

from warroom.armies.characters import exploits
from warroom.armies.characters.chances import RiskChances, risk_chances
from warroom.armies.characters.exploits import AIMS, Attempt, Went
from warroom.armies.characters.fates import CARRIED_OFF
from warroom.armies.characters.hooks import Aim, HasCharacters
from warroom.armies.characters.model import Health
from warroom.armies.characters.party import Member, Scene, dice_key, members
from warroom.engine.acts import Act, ActKind
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Option, Pick, Text, options
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.text.wording import counted, percent

OWN_WORDS = "own words"
_HOW = (
    Option("here", "Roll here"),
    Option("real dice", "Real dice", "Throw 4dF twice, and type both in."),
    Option("own game", "Our own game", "Play the scene under your own rules, and say how it went."),
)
_COSTS = (Option("0", "No harm"), Option("1", "A wound"), Option("2", "Two wounds"))
_WORDS_LIMIT = 500


def character_acts(rules: AnyRules, scene: Scene, over: bool) -> Iterator[Act[Scene]]:
    """The GM may still say what became of a character once the battle is `over`."""
    for member in members(rules, scene):
        assert isinstance(rules, HasCharacters)
        if not over and (chances := exploit_chances(rules, scene, member)):
            yield _exploit(rules, scene, member, chances)
        if not over and member.standing.unplaced:
            yield _give_an_aim(rules, scene, member)
        yield _rule_on_fate(scene, member)


def exploit_chances(rules: AnyRules, scene: Scene, member: Member) -> list[RiskChances]:
    """For each risk, from what the character's side knows. None if no exploit is open."""
    if not isinstance(rules, HasCharacters) or not exploits.may_attempt(rules, scene, member):
        return []
    known = Scene(rules.known(scene.state, member.post.side), scene.party)
    aims, risks = rules.aims(known.state, member.post), rules.character_options.exploits.risks
    return [risk_chances(rules, known, member, aims, each) for each in risks if aims]


def _exploit_form(member: Member, chances: Sequence[RiskChances]) -> Form:
    def by_risk(words: Sequence[str]) -> str:
        return "; ".join(f"{each.risk}: {said}" for each, said in zip(chances, words, strict=True))

    aims = [
        Option(aim.value, AIMS[aim].capitalize(), by_risk([each.worth[aim] for each in chances]))
        for aim in chances[0].worth
    ]
    aims.append(Option(OWN_WORDS, "Something else", "Say what. The GM rules what it achieves."))
    skills = tuple(
        Option(name, f"{name} {rating}", by_risk([percent(each.success[name]) for each in chances]))
        for name, rating in member.sheet.skills.items()
    )
    risks = tuple(
        Option(
            each.risk,
            each.risk.capitalize(),
            f"Reach {each.needs} for {counted(each.steps, 'step')}; harm {percent(each.harm)}",
        )
        for each in chances
    )
    best = max(member.sheet.skills, key=lambda name: exploits.skill(member, name))
    thrown, played = ("how", ("real dice",)), ("how", ("own game",))
    return (
        Pick("aim", "Aim", (*aims,), aims[0].value),
        Pick("skill", "Skill", skills, best),
        Pick("risk", "Risk", risks, "bold"),
        Text("what", "What they do", "", limit=_WORDS_LIMIT),
        Pick("how", "Settle it", _HOW, "here"),
        Text("skill_dice", "Skill dice (4dF)", when=thrown),
        Text("toughness_dice", "Toughness dice (4dF)", when=thrown),
        Pick("went", "It", options(Went), when=played),
        Pick("cost", "It costs", _COSTS, "0", when=played),
    )


def _exploit(
    rules: HasCharacters[Any], scene: Scene, member: Member, chances: Sequence[RiskChances]
) -> Act[Scene]:
    def apply(filled: Filled, table: Table) -> Scene:
        aim = None if filled.word("aim") == OWN_WORDS else Aim(filled.word("aim"))
        if aim is None and not filled.word("what"):
            raise Illegal(f"Say what {member.name} does.", "what")
        played = (Went(filled.word("went")), int(filled.word("cost"))) if "went" in filled else None
        tried = Attempt(aim, filled.word("skill"), filled.word("risk"), filled.word("what"), played)
        return exploits.attempt(rules, scene, member, tried, table)

    side = member.post.side
    return Act(
        f"exploit-{member.id}",
        ActKind.EXPLOIT,
        f"{member.name} attempts an exploit",
        _exploit_form(member, chances),
        apply,
        Seen.own(side),
        side,
        character=member.id,
        typed_dice={
            dice_key(member, exploits.SKILL_DICE): "skill_dice",
            dice_key(member, exploits.TOUGHNESS_DICE): "toughness_dice",
        },
    )


def _give_an_aim(rules: HasCharacters[Any], scene: Scene, member: Member) -> Act[Scene]:
    won = member.standing.unplaced

    def worth(aim: Aim) -> str:
        steps = exploits.allowed(rules, scene, member, aim, won)
        return rules.worth(scene.state, member.post, steps) if steps.number else "nothing more"

    def apply(filled: Filled, table: Table) -> Scene:
        placed = scene.changed(member, unplaced=0)
        if filled.word("aim") == "nothing":
            text = f"The GM rules that the exploit of {member.name} leaves the battle as it was."
            table.tell(member.event("ruling", text))
            return placed
        return exploits.take_steps(rules, placed, member, Aim(filled.word("aim")), won, table)

    aims = [
        Option(aim.value, AIMS[aim].capitalize(), worth(aim))
        for aim in rules.aims(scene.state, member.post)
    ]
    form = (Pick("aim", "It counts as", (*aims, Option("nothing", "Nothing"))),)
    title = f"Say what the exploit of {member.name} {'achieves' if won > 0 else 'spoils'}"
    key, side = f"aim-{member.id}", member.post.side
    return Act(key, ActKind.FATE, title, form, apply, Seen.GM, side, character=member.id)


def _rule_on_fate(scene: Scene, member: Member) -> Act[Scene]:
    was = member.standing

    def apply(filled: Filled, table: Table) -> Scene:
        health, fate = Health(filled.word("health")), filled.word("fate")
        if (health, fate) == (was.health, was.fate) and not was.awaits_gm:
            raise Illegal("Nothing was changed.")
        if health is not was.health and fate == was.fate == CARRIED_OFF:
            fate = ""
        words = f": {fate.rstrip('.')}" * bool(fate and fate != was.fate)
        table.tell(member.event("fate", f"The GM rules that {member.name} is {health}{words}."))
        return scene.changed(member, health=health, fate=fate, awaits_gm=False)

    form = (
        Pick("health", "Health", options(Health), was.health.value),
        Text("fate", "What becomes of them", was.fate, limit=_WORDS_LIMIT),
    )
    title, post = f"Say what becomes of {member.name}", member.post
    key = f"fate-{member.id}"
    return Act(key, ActKind.FATE, title, form, apply, post.seen_by, post.side, character=member.id)
