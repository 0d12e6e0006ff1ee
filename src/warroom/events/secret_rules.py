"""Keeps out of the rules aid any house rule that would give a secret arrival away."""

from collections.abc import Iterator, Sequence

from warroom.engine.house_rules import listing
from warroom.engine.house_rules.declaration import UNIT, labels
from warroom.engine.picture import Sheet
from warroom.engine.scenario import Scenario
from warroom.events.resolving import ResolvedEvent


def sheets(
    opening: Scenario, events: Sequence[ResolvedEvent], awaited: Sequence[str]
) -> Iterator[Sheet]:
    """A scenario's own rule that has the name or a tag of a unit still to come in secret is shown
    to those who know of that event. A set is written for many battles, and gives nothing away."""
    secrets = [e for e in events if e.knowers is not None and e.stated.name in awaited]
    known = labels(*opening.vocabulary()[UNIT]).union(
        *(_words(each) for each in events if each not in secrets)
    )
    rules, apart = opening.house_rules, []
    for event in secrets:
        unknown = _words(event) - known
        own = [r for r in rules if not r.source and unknown & listing.units_in(r, opening)]
        if own:
            rules = tuple(each for each in rules if each not in own)
            apart.append(listing.table(own, f"With {event.stated.name}", event.seen_by))
    yield from listing.sheets(opening.model_copy(update={"house_rules": rules}))
    yield from apart


def _words(event: ResolvedEvent) -> frozenset[str]:
    return labels(*(w for e in event.arrivals for w in (*e.names, *getattr(e.entry, "tags", ()))))
