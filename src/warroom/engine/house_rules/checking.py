"""Holds stated house rules to a rule set's declaration, and to the battle that they are in."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from warroom.engine.errors import Path, Problem
from warroom.engine.house_rules.declaration import NUMBER, UNIT, Declaration
from warroom.engine.house_rules.model import MOST_RULES, HouseRule
from warroom.text.parsing import plain, suggest
from warroom.text.wording import listed, quoted

Vocabulary = Mapping[str, Sequence[str]]
"""By blank, the words that one battle has: the names and tags of its units, or its terrain."""


def unknown_to(declared: Declaration, rule: HouseRule) -> Iterator[Problem]:
    """The set, the situations and the values that a rule names and the rule set does not have."""
    if rule.names_a_set and not declared.shipped(rule.name):
        names = [each.name for each in declared.sets]
        hint = suggest(rule.name, names) if names else "These rules ship none."
        own = "A rule of your own needs `add` or `multiply`, and a file's name ends in .yaml."
        yield Problem(f"{quoted(rule.name)} is not a set of house rules. {hint} {own}")
    for index, typed in enumerate(rule.when):
        if not declared.condition(typed):
            message = f"{quoted(typed)} is not a situation of these rules."
            yield Problem(f"{message} {_nearest_situation(declared, typed)}", ("when", index))
    for key, changes in (("add", rule.add), ("multiply", rule.multiply)):
        seen = set()
        for typed in changes:
            if not (value := declared.value(typed)):
                hint = suggest(typed, [each.name for each in declared.values])
                message = f"{quoted(typed)} is not a value of these rules. {hint}"
                yield Problem(message, (key, typed))
            elif key == "multiply" and not value.multiplies:
                yield Problem(f"{quoted(typed)} cannot be multiplied. Use `add`.", (key, typed))
            elif value in seen:
                yield Problem("This value is given twice. Keep one.", (key, typed))
            seen.add(value)


def _nearest_situation(declared: Declaration, typed: str) -> str:
    negated = plain(typed).startswith("not_")
    names = [each.name for each in declared.situations]
    filled = [
        each.filled(word)
        for each in declared.situations
        for word in declared.words.get(each.blank, ())
    ]
    near = suggest(typed, ["not " * negated + name for name in (*names, *filled)])
    return near if near.endswith("?") else suggest(typed, names)


def named_by(declared: Declaration, rule: HouseRule) -> Iterator[tuple[Path, str, str]]:
    """Each word of a rule that names something in a battle: its place, its blank, and itself."""
    for index, word in enumerate(rule.whom):
        yield ("for", index), UNIT, word
    for index, typed in enumerate(rule.when):
        if (found := declared.condition(typed)) and found.situation.blank not in ("", NUMBER):
            yield ("when", index), found.situation.blank, found.word.replace("_", " ")


def unknown_in(
    vocabulary: Vocabulary, declared: Declaration, rule: HouseRule, only: str = ""
) -> Iterator[Problem]:
    """The words of a rule that name nothing, in this battle or in any other under its rules.

    `only` keeps it to one blank.
    """
    for path, blank, word in named_by(declared, rule):
        known = dict.fromkeys((*vocabulary.get(blank, ()), *declared.words.get(blank, ())))
        if only in ("", blank) and plain(word) not in map(plain, known):
            what = "a side, a unit, a stock type or a tag" if blank == UNIT else f"a {blank} here"
            hint = suggest(word, known)
            if path[0] == "when" and not hint.endswith("?"):
                near = suggest(word, _set_phrases(declared, blank))
                hint = near if near.endswith("?") else hint
            yield Problem(f"{quoted(word)} is not {what}. {hint}", path)


def _set_phrases(declared: Declaration, blank: str) -> list[str]:
    """Words that look as if they filled a blank, as in "against cavalry" and "in cover"."""
    openings = {each.filled("") for each in declared.situations if each.blank == blank}
    return [
        each.name.removeprefix(opening)
        for each in declared.situations
        for opening in openings
        if not each.blank and each.name.startswith(opening)
    ]


def repeated(rules: Iterable[HouseRule]) -> Iterator[Problem]:
    """A scenario's own rule may have the name of one from a set or a file, which it replaces."""
    seen = set()
    for index, rule in enumerate(rules):
        if (key := (plain(rule.name), rule.source)) in seen:
            yield Problem(f"{quoted(rule.name)} is used twice. Rename one.", (index, "name"))
        seen.add(key)


def resolved(declared: Declaration, rules: Iterable[HouseRule]) -> tuple[HouseRule, ...]:
    """With each shipped set written out, and each value under its declared name.

    Of rules that share a name, the scenario's own counts before a file's, and that before a
    shipped one. Raises `ValueError` past the limit.
    """

    def rank(rule: HouseRule) -> int:
        return 2 if not rule.source else not declared.shipped(rule.source)

    names = {plain(each.name): each.name for each in declared.values}
    kept: dict[str, HouseRule] = {}
    for stated in rules:
        shipped = declared.shipped(stated.name) if stated.names_a_set else None
        for rule in shipped.rules if shipped else (stated,):
            add = {names[plain(key)]: each for key, each in rule.add.items()}
            multiply = {names[plain(key)]: each for key, each in rule.multiply.items()}
            if rank(rule) >= rank(kept.get(plain(rule.name), rule)):
                kept[plain(rule.name)] = rule.model_copy(update={"add": add, "multiply": multiply})
    if len(kept) > MOST_RULES:
        sources = listed(dict.fromkeys(each.source for each in kept.values() if each.source))
        raise ValueError(f"With {sources} there are {len(kept)}. The limit is {MOST_RULES}.")
    return tuple(kept.values())


def place_of(rule: HouseRule, scenario: object) -> Path:
    """Where a scenario's plain data states one of its own rules, before sets are written out."""

    def entry(holder: object, wanted: str) -> object:
        keys = holder.items() if isinstance(holder, Mapping) else ()
        return next((each for key, each in keys if plain(key) == wanted), None)

    stated = entry(scenario, "house_rules")
    for index, each in enumerate(stated if isinstance(stated, list | tuple) else ()):
        if plain(entry(each, "name")) == plain(rule.name) and not entry(each, "source"):
            return "house_rules", index
    return ("house_rules",)


def within(path: Path, problems: Iterable[Problem]) -> list[Problem]:
    return [Problem(each.message, (*path, *each.path)) for each in problems]
