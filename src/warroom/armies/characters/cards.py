"""Characters as the picture shows them."""

from warroom.armies.characters.party import Scene, members
from warroom.engine.picture import CharacterCard


def cards(rules: object, scene: Scene) -> tuple[CharacterCard, ...]:
    return tuple(
        CharacterCard(
            id=key,
            name=post.name,
            side=post.side,
            seen_by=post.seen_by,
            unit=post.unit,
            units=post.ids,
            health=standing.health.value,
            fate=standing.fate,
            skills=tuple(sheet.skills.items()),
            toughness=sheet.toughness if sheet.skills else "",
            deeds=standing.deeds,
            awaits_gm=standing.awaits_gm or bool(standing.unplaced),
        )
        for key, sheet, post, standing in members(rules, scene)
    )
