"""Puts the characters' sheets, as a battle left them, into a side as the next one states it.

A rule set's survivors give only names, and only those in units of which anything is left.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from warroom.armies.characters.model import Character, character_id
from warroom.armies.characters.party import Member, Scene, carried_on, members
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Side
from warroom.text.wording import NAME_LIMIT

Stated = dict[str, Any]


def with_sheets(
    rules: AnyRules, scene: Scene, side: Side, army: Stated, homes: Mapping[str, int] | None = None
) -> Stated:
    """`army` may have `characters` and `units`, and each of those `characters` of its own.

    House: one who is in none of them goes on with the first unit, unless `homes` has a place among
    the units for the name of the one that they are with. So do the dead and the captured.
    """
    party = {character_id(_name(each)): each for each in members(rules, scene)}
    placed: set[str] = set()

    def entries(stated: Iterable[Any]) -> Iterator[object]:
        for entry in stated:
            name = entry.get("name") if isinstance(entry, Mapping) else entry
            key = character_id(str(name or ""))
            if (member := party.get(key)) is None:
                yield entry
            elif member.post.side == side and key not in placed:
                placed.add(key)
                yield _entry(member, entry)
            elif not member.sheet.skills:  # A namesake.
                yield entry

    units = [dict(each) for each in army.get("units") or ()]
    army = army | ({"units": units} if units else {})
    for holder in (army, *units):
        if holder.get("characters"):
            holder["characters"] = [*entries(holder["characters"])]
    slain = _slain_figures(rules, scene, side)
    for key, member in party.items():
        unruled = member.standing.awaits_gm and carried_on(member).is_bare
        if member.post.side == side and key not in placed and not (unruled and key in slain):
            holder = units[(homes or {}).get(member.post.unit, 0)] if units else army
            holder["characters"] = [*(holder.get("characters") or ()), _entry(member)]
    return army


def _name(member: Member) -> str:
    return member.name[:NAME_LIMIT].strip()


def _entry(member: Member, was: object = None) -> object:
    """It keeps any keys that are the rule set's own, such as a leader's rank."""
    sheet = carried_on(member).model_copy(update={"name": _name(member)})
    stated = sheet.model_dump(mode="json", exclude_defaults=True)
    keys = was if isinstance(was, Mapping) else {}
    if others := {key: each for key, each in keys.items() if key not in Character.model_fields}:
        return {"name": sheet.name} | others | ({} if sheet.is_bare else stated)
    return {"name": sheet.name} if keys and sheet.is_bare else stated


def _slain_figures(rules: AnyRules, scene: Scene, side: Side) -> Sequence[str]:
    """A bare name whose own figure the rules have killed goes on only at the GM's word."""
    facts = (fact for unit in rules.muster(scene.state)[side].units for fact in unit.facts)
    return [character_id(each.label) for each in facts if each.text in ("killed", "fallen")]
