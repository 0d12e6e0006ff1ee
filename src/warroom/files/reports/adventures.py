"""What one character did and suffered, turn by turn, retold from the log in the past tense."""

import re
from collections.abc import Iterator, Sequence

from warroom.armies.characters.exploits import AIMS
from warroom.armies.characters.hooks import Aim
from warroom.files.reports.blocks import Passage
from warroom.files.reports.happenings import Happening
from warroom.text.wording import listed

_EXPLOIT = re.compile(
    r"(?:tries to (?P<aim>[^,(]+?)|attempts an exploit)(?P<words> \(.*\))?, (?P<manner>[\w ]+), "
    r"and (?P<went>succeeds|fails|fails badly)",
    re.DOTALL,
)
_ACHIEVED = {
    AIMS[Aim.ATTACK]: "led the attack",
    AIMS[Aim.RALLY]: "rallied the troops",
    AIMS[Aim.CHALLENGE]: "bested the enemy's leader",
    None: "brought off an exploit",
}
_PAST = {"is down": "was struck down", "is ": "was ", "joins ": "joined "}
_OPENINGS, _OUTCOMES = ("deed", "exploit", "peril"), ("wounded", "joins")


def adventures(name: str, own: Sequence[Happening]) -> Iterator[Passage]:
    """A sentence for each deed, exploit and peril, with what came of it."""
    episodes: list[list[Happening]] = []
    for each in own:
        if each.event.kind in _OPENINGS:
            episodes.append([each])
        elif each.event.kind in _OUTCOMES and episodes and episodes[-1][0].moment == each.moment:
            episodes[-1].append(each)
    for episode in episodes:
        secret = any(each.line.tells_a_secret for each in episode)
        yield Passage(_sentence(name, episode), secret=secret)


def _sentence(name: str, episode: Sequence[Happening]) -> str:
    opening, turn = episode[0], episode[0].turn
    said, *rest = (each.event.text.removeprefix(f"{name} ").removesuffix(".") for each in episode)
    when, outcomes = turn[:1].lower() + turn[1:], [*map(_in_the_past, rest)]
    if opening.event.kind == "peril":
        wounded = any(each.event.kind == "wounded" for each in episode)
        misfortune = said.removeprefix("is in peril: ")
        befell = listed(outcomes if wounded else ["survived", *outcomes])
        return f"When {misfortune} in {when}, {name} {befell}."
    if opening.deed:
        return f"A deed in {when}: {opening.event.text.removeprefix(f'{name}: ')}"
    if not (found := _EXPLOIT.fullmatch(said)):
        return " ".join([f"{turn}:", *(each.event.text for each in episode)])
    manner, aim = found["manner"].replace("with care", "carefully"), found["aim"]
    if found["went"] == "succeeds":
        did = _ACHIEVED[aim]
    else:
        did = f"tried to {aim}" if aim else "attempted an exploit"
        outcomes.insert(0, found["went"].replace("fails", "failed"))
    but = f", but {listed(outcomes)}" * bool(outcomes)
    return f"In {when} {name} {manner} {did}{found['words'] or ''}{but}."


def _in_the_past(said: str) -> str:
    verb = next((each for each in _PAST if said.startswith(each)), "")
    return _PAST.get(verb, "") + said.removeprefix(verb)
