"""The sets of house rules that the library keeps, and using one by its name."""

from collections.abc import Iterator, Mapping
from typing import Any

from warroom.engine.errors import BadInput, Problem, WarroomError
from warroom.engine.house_rules.checking import repeated, unknown_to, within
from warroom.engine.models import validate
from warroom.files import house_rules
from warroom.files.house_rules import KEY, RuleFile
from warroom.files.scenarios import without_defaults
from warroom.library.documents import Document
from warroom.library.store import Library
from warroom.play import registry
from warroom.text.parsing import plain
from warroom.text.wording import counted, printable, quoted

UNTITLED = "Our house rules"


def checked(stated: object) -> RuleFile:
    """Each rule must suit the set's `rules` or, with none, some rule set. Raises `BadInput`."""
    found = validate(RuleFile, stated)
    if problems := [*_problems(found)]:
        raise BadInput(problems)
    return found


def _problems(found: RuleFile) -> Iterator[Problem]:
    yield from within((KEY,), repeated(found.house_rules))
    offers = [registry.declared_by(found.rules)] if found.rules else [*registry.declarations()]
    for index, rule in enumerate(found.house_rules):
        faults = ([*unknown_to(declared, rule)] for declared in offers)
        yield from within((KEY, index), min(faults, key=_misfit, default=[]))


def _misfit(faults: list[Problem]) -> tuple[int, int]:
    """The rule set that was meant is the one with the fewest faults, and the nearest words."""
    return len(faults), sum(not each.message.endswith("?") for each in faults)


def about(stated: Mapping[str, Any]) -> dict[str, object]:
    """What its listing says of a set, which may be a draft with faults."""
    rules, listed = stated.get("rules"), stated.get(KEY)
    size = counted(len(listed) if isinstance(listed, list) else 0, "rule")
    return {"hint": f"{size} for {printable(rules)[:40]}" if isinstance(rules, str) else size}


def named(library: Library, name: str) -> Document | None:
    found = [each for each in library.house_rules.listed() if plain(each.title) == plain(name)]
    if len(found) > 1:
        raise WarroomError(f"The library has {len(found)} sets called {quoted(name)}. Rename one.")
    return found[0] if found else None


def keep(library: Library, stated: Mapping[str, Any]) -> Document:
    """As a new set. An earlier one of its name joins the deleted ones."""
    rules = stated.get(KEY)
    if isinstance(rules, list):  # Of a set's rule and the scenario's own, the later is kept.
        own = {plain(house_rules.name_of(each)): house_rules.as_own(each) for each in rules}
        stated = {**stated, KEY: [*own.values()]}
    body = {"name": UNTITLED} | without_defaults(checked(stated))
    if registry.is_shipped_set(body["name"]):
        raise WarroomError(f"{quoted(body['name'])} is a shipped set. Choose another name.")
    for earlier in library.house_rules.listed():
        if plain(earlier.title) == plain(body["name"]):
            library.house_rules.delete(earlier.id)
    return library.house_rules.add(body["name"], body, about(body))


def rules_of(library: Library, number: int) -> list[dict[str, Any]]:
    """As a scenario states them, each naming the set as its source."""
    document, body = library.house_rules.read(number)
    try:
        found = checked(body)
    except BadInput as error:
        fault = f"The set {quoted(document.title)} has a fault. {error.problems[0].message}"
        raise WarroomError(f"{fault} Mend it in the editor.") from None
    return [without_defaults(each) | {"source": document.title} for each in found.house_rules]


def rules_named(library: Library, name: str) -> list[dict[str, Any]] | None:
    found = named(library, name)
    return rules_of(library, found.id) if found else None
