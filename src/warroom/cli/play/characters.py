"""Player characters at the terminal: their exploits, and the GM's word on them."""

from rich.text import Text

from warroom.analysis.exploits import exploit_odds
from warroom.app.roles import owner
from warroom.armies.characters.party import members
from warroom.cli.draw import characters as drawn
from warroom.cli.play import powers
from warroom.cli.play.draft import pick, split
from warroom.cli.play.filling import choose
from warroom.cli.play.session import Session
from warroom.cli.terminal import progress, say
from warroom.engine.acts import ActKind
from warroom.engine.errors import NotOpen
from warroom.engine.forms import Option
from warroom.play.views import Offer, View
from warroom.text.wording import listed

ODDS_SECONDS = 10

_NOBODY = "There are no player characters in sight. A scenario's units take `characters`."
_NO_EXPLOIT = (
    "Nobody can attempt an exploit now. A character needs skills, must be on their feet, and has "
    "one a round or turn."
)


def party(session: Session, typed: str) -> None:
    if session.battle.is_war:
        from warroom.cli.draw import wars

        say(*[*wars.characters(session.battle, session.viewer)] or [_NOBODY])
        return
    if not session.view.picture.characters:
        raise NotOpen(_NOBODY)
    say(*drawn.sheets(session.battle.position(session.viewer), bare_too=True))


def exploit(session: Session, typed: str) -> None:
    offer, typed = _choose(session, ActKind.EXPLOIT, typed, _NO_EXPLOIT)
    chances = session.battle.chances(owner(offer), offer.character or "")
    powers.take(session, offer, None, typed, drawn.chances(chances))


def worth(session: Session, typed: str) -> None:
    """What a success would do to the odds, on what the screen may show."""
    offer, _ = _choose(session, ActKind.EXPLOIT, typed, _NO_EXPLOIT)
    position = session.battle.position(session.viewer)
    member = next(m for m in members(position.rules, position.scene) if m.id == offer.character)
    try:
        with progress("Trying each aim and risk (Ctrl-C stops)"):
            found = exploit_odds(position, member, ODDS_SECONDS)
    except KeyboardInterrupt:
        return say("Stopped.")
    return say(*drawn.odds(found, session.names[member.post.side]))


def fate(session: Session, typed: str) -> None:
    """An exploit that awaits an aim is ruled on first."""
    offer, typed = _choose(session, ActKind.FATE, typed, _NOBODY)
    powers.take(session, offer, None, typed)


def _choose(session: Session, kind: ActKind, typed: str, nobody: str) -> tuple[Offer, str]:
    """The offer for the character in sight whom the line begins with, and the rest of the line."""
    names = {each.id: each.name for each in session.view.picture.characters}
    offers: dict[str, Offer] = {}
    for each in session.role.acts(session.battle):
        if each.kind is kind and each.character in names:
            offers.setdefault(names[each.character], each)
    if not offers:
        raise NotOpen(nobody)
    words, everyone = split(typed), [Option(name, name) for name in names.values()]
    if words and (found := pick(everyone, words, by_number=False)):
        if found[0] not in offers:
            raise NotOpen(f"{found[0]} cannot now. {nobody.partition('. ')[2]}")
        return offers[found[0]], " ".join(words[found[1] :])
    index, typed = choose(session, "Who", [*offers], typed)
    return [*offers.values()][index], typed


def prompt(session: Session, view: View) -> None:
    """Says once that exploits are on offer, and once for each character who awaits the GM."""
    if any(each.skills for each in view.picture.characters):
        session.hint(
            "Characters: `exploit` attempts one, `worth` gives its odds, `party` lists them."
        )
    for each in view.picture.characters:
        if each.awaits_gm:
            session.hint(f"`fate {each.name}` gives the GM's word.")


def at_the_end(session: Session) -> None:
    say(*drawn.sheets(session.battle.position()))
    if awaited := [each.name for each in session.view.picture.characters if each.awaits_gm]:
        say(Text(f"`fate` says what became of {listed(awaited)}.", "dim"))
