"""How the characters of a battle stand. It is saved with each checkpoint."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from warroom.armies.characters.hooks import Aim, HasCharacters, Post
from warroom.armies.characters.model import MOST_DEEDS, Character, Health, character_id
from warroom.engine.events import Event
from warroom.engine.seats import Seat, Seen, Side
from warroom.text.wording import capitalised


class Standing(Struct, frozen=True, omit_defaults=True):
    health: Health = Health.UNHURT
    fate: str = ""
    """What has become of them in this battle, beyond their health."""
    deeds: tuple[str, ...] = ()
    """In this battle."""
    last_exploit: int | None = None
    """Its round."""
    unplaced: int = 0
    """The steps of an exploit in the player's own words, until the GM gives them an aim."""
    fell_with: str = ""
    """The unit whose misfortune they have shared already."""
    awaits_gm: bool = False
    """The GM has been reminded to say what becomes of them, and has not yet."""


class Gain(Struct, frozen=True, array_like=True):
    round: int
    side: Side
    aim: Aim
    steps: int


class Party(Struct, frozen=True, omit_defaults=True):
    standings: dict[str, Standing] = {}
    """By the character's id. One who is not here stands as their sheet says."""
    gains: tuple[Gain, ...] = ()
    """The steps that have been taken in this battle."""


class Member(NamedTuple):
    """All that is known of one character now."""

    id: str
    sheet: Character
    post: Post
    standing: Standing

    @property
    def name(self) -> str:
        return self.post.name

    def event(
        self,
        kind: str,
        text: str,
        *working: str,
        seen_by: Seen | None = None,
        reveals: bool = False,
        **numbers: int,
    ) -> Callable[[], Event]:
        post, seen = self.post, seen_by or self.post.seen_by
        return lambda: Event(
            kind, text, seen, post.side, working, {**numbers}, post.ids, (post.name,), reveals
        )


class Scene(NamedTuple):
    """A rule set's state, with the party beside it."""

    state: Any
    party: Party

    def changed(self, member: Member, **changes: Any) -> "Scene":
        standing = replace(self.party.standings.get(member.id, member.standing), **changes)
        standings = self.party.standings | {member.id: standing}
        return Scene(self.state, replace(self.party, standings=standings))


def members(rules: object, scene: Scene) -> list[Member]:
    """Nobody, under a rule set without characters. Of namesakes, the first stands for all."""
    if not isinstance(rules, HasCharacters) or not (posts := rules.posts(scene.state)):
        return []
    sheets = {character_id(each.name): each for each in rules.character_sheets()}
    found: dict[str, Member] = {}
    for post in posts:
        key = character_id(post.name)
        sheet = sheets.get(key) or Character.model_construct(name=post.name)
        standing = scene.party.standings.get(key) or Standing(sheet.health)
        found.setdefault(key, Member(key, sheet, post, standing))
    return [*found.values()]


def known_party(rules: object, scene: Scene, seat: Seat) -> Party:
    """Without the characters whom the seat cannot see, or the steps of any side but its own."""
    if seat is Seat.GM or not scene.party.standings:
        return scene.party
    seen = {each.id for each in members(rules, scene) if each.post.seen_by.admits(seat)}
    standings = {key: each for key, each in scene.party.standings.items() if key in seen}
    return Party(standings, tuple(each for each in scene.party.gains if each.side == seat.side))


def credited(rules: object, scene: Scene, who: str, deed: str) -> Scene:
    """A deed that the GM credits goes on the sheet of a character with skills."""
    for member in members(rules, scene):
        if member.id == character_id(who) and member.sheet.skills:
            told = capitalised(deed)
            return scene.changed(member, deeds=(*member.standing.deeds, told))
    return scene


def carried_on(member: Member) -> Character:
    """The sheet for the next battle, with this one's health, fate and deeds."""
    sheet, standing = member.sheet, member.standing
    deeds = (*sheet.deeds, *standing.deeds)[-MOST_DEEDS:]
    changes = {"health": standing.health, "fate": standing.fate or sheet.fate, "deeds": deeds}
    return sheet.model_copy(update=changes)


def dice_key(member: Member, purpose: str) -> str:
    return f"character/{member.id}/{purpose}"


def whose_dice(key: str) -> str | None:
    """The id of the character for whom a roll of this key is made, if it is for one."""
    kind, _, rest = key.partition("/")
    return rest.partition("/")[0] if kind == "character" else None
