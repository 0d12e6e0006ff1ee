"""Exploits and fates with set dice, from any state of a real rule set."""

from tests.scripted import Scripted
from warroom.armies.characters import exploits, fates
from warroom.armies.characters.hooks import Aim
from warroom.armies.characters.party import Party, Scene, members

BRANNOC = {"name": "Brannoc", "skills": {"sword": "Good"}}
RISKS = [("careful", -1, 1), ("bold", 0, 2), ("reckless", 1, 3)]
"""Each with the least dice on which a Good skill succeeds, and the steps that it wins."""


class Story:
    """Follows the first character of a `fight`, which has `rules` and a `state`."""

    def __init__(self, fight):
        self.fight, self.rules, self.party = fight, fight.rules, Party()

    @property
    def scene(self):
        return Scene(self.fight.state, self.party)

    @property
    def member(self):
        return members(self.rules, self.scene)[0]

    @property
    def health(self):
        return self.member.standing.health

    @property
    def aims(self):
        post = self.member.post
        return self.rules.aims(self.rules.known(self.fight.state, post.side), post)

    def attempt(self, aim, risk, skill_dice, toughness_dice=4, *more):
        assert aim in self.aims
        self.table = Scripted(skill_dice, *more, toughness_dice)
        tried = exploits.Attempt(Aim(aim), "sword", risk)
        return self._keep(exploits.attempt(self.rules, self.scene, self.member, tried, self.table))

    def fate(self, *dice):
        self.table = Scripted(*dice)
        scene = fates.share_misfortunes(self.rules, self.scene, self.table)
        if outcome := self.rules.outcome(scene.state):
            scene = fates.end_battle(self.rules, scene, outcome, self.table)
        return self._keep(scene)

    def _keep(self, scene):
        assert not self.table.script
        self.fight.state, self.party = scene
        return self
