"""How far four Good characters move a battle, and which risk is best.

`python -m benchmarks.characters [BATTLES]`. The armies are played by `drill`. In every round, each
character attempts an exploit if it is expected to win the side more steps than it loses.
"""

import sys
from itertools import product
from random import Random
from statistics import fmean
from typing import Any

import warroom
from warroom.analysis.intervals import interval
from warroom.armies.characters import exploits, fates
from warroom.armies.characters.chances import risk_chances
from warroom.armies.characters.exploits import Attempt
from warroom.armies.characters.hooks import Aim
from warroom.armies.characters.model import Health
from warroom.armies.characters.party import Member, Party, Scene, members
from warroom.bots import opponents
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.play.registry import read_scenario, rules_for

Stated = dict[str, Any]

RISKS = "careful", "bold", "reckless"


def from_example(name: str, side: Side, **enemy: object) -> Stated:
    """With the characters on that side, and these keys changed for its enemy."""
    stated = warroom.load(name).model_dump(mode="json", exclude_defaults=True)
    return stated | {"sides": [stated["sides"][side], stated["sides"][1 - side] | enemy]}


def fudge(enemy: str) -> Stated:
    sides = [{"name": "Ours", "training": "Fair"}, {"name": "Theirs", "training": enemy}]
    return {"rules": "fudge", "sides": [side | {"leader": {"tactics": "Fair"}} for side in sides]}


BATTLES = {
    "fudge, Fair against Fair": fudge("Fair"),
    "fudge, Fair against Good": fudge("Good"),
    "yfb, tern-ford": from_example("tern-ford", 1),
    "yfb, wyrm-pass": from_example("wyrm-pass", 0),
    "yfb, tern-ford against Might 10": from_example("tern-ford", 1, might=10),
    "yfb, two-banners (a mirror)": from_example("two-banners", 0),
}


def rules_of(stated: Stated, size: int = 4, skill: str = "Good", **numbers: int) -> AnyRules:
    party = [
        {"name": f"Hero {number}", "skills": {"sword": skill}, "toughness": "Good"}
        for number in range(size)
    ]
    sides = [stated["sides"][0] | {"characters": party}, stated["sides"][1]]
    options = stated.get("options", {}) | {"exploits": numbers}
    return rules_for(read_scenario(stated | {"options": options, "sides": sides}))


def party(rules: AnyRules, scene: Scene) -> list[Member]:
    return [each for each in members(rules, scene) if each.sheet.skills]


def pays(rules: AnyRules, scene: Scene, member: Member, risk: str, aim: Aim) -> bool:
    """Whether the attempt is expected to win more steps than it loses."""
    chances = risk_chances(rules, scene, member, (), risk)
    gain = exploits.allowed(rules, scene, member, aim, chances.steps).number
    return chances.success["sword"] * gain > chances.bad_failure["sword"]


def attempt_all(rules: AnyRules, scene: Scene, risk: str, aim: Aim, table: QuickTable) -> Scene:
    """An aim that is not open gives way to the attack."""
    for place in range(len(party(rules, scene))):
        member = party(rules, scene)[place]
        chosen = aim if aim in rules.aims(scene.state, member.post) else Aim.ATTACK
        if exploits.may_attempt(rules, scene, member) and pays(rules, scene, member, risk, chosen):
            scene = exploits.attempt(rules, scene, member, Attempt(chosen, "sword", risk), table)
    return scene


def fight(rules: AnyRules, risk: str | None, aim: Aim, table: QuickTable) -> tuple[bool, float]:
    """Whether the characters' side won, and the share of them that was wounded."""
    scene, last = Scene(rules.start(), Party()), None
    while not (outcome := rules.outcome(scene.state)):
        now = rules.exploit_round(scene.state)
        if risk and now != last:
            scene = attempt_all(rules, scene, risk, aim, table)
        scene, last = scene._replace(state=rules.beat(scene.state, table)), now
    after = party(rules, fates.share_misfortunes(rules, scene, table))
    return outcome.winner == 0, fmean(each.standing.health is not Health.UNHURT for each in after)


def measure(rules: AnyRules, battles: int, risk: str | None = None, aim: Aim = Aim.ATTACK) -> str:
    table = QuickTable(Random(1), opponents.pair(("drill", "drill")))
    won, wounded = zip(*(fight(rules, risk, aim, table) for _ in range(battles)), strict=True)
    wins = interval(sum(won), battles)
    return (
        f"wins {wins.share:.1%} ({wins.low:.1%} to {wins.high:.1%}), {fmean(wounded):.0%} wounded"
    )


def main(battles: int = 2000) -> None:
    for title, stated in BATTLES.items():
        rules, unwary = rules_of(stated), rules_of(stated, wary_after=0)
        print(f"{title}: with no exploits, {measure(rules, battles)}")
        for aim, risk in product(Aim, RISKS):
            print(f"  four Good, {aim}, {risk}: {measure(rules, battles, risk, aim)}")
        print(f"  four Good, attack, bold, never harder: {measure(unwary, battles, 'bold')}")
        for skill, risk in product(("Good", "Superb"), RISKS):
            alone = rules_of(stated, 1, skill)
            print(f"  one {skill}, attack, {risk}: {measure(alone, battles, risk)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
