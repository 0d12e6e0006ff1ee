"""Describes what programs can use, as two sets of lines.

`offers` is what a program may rely on, and may only grow. `demands` is what a program must supply,
each as "SUBJECT needs THING", and may not grow for a subject that was released.
"""

import contextlib
import dataclasses
import gzip
import inspect
import io
import json
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

from warroom.cli.main import run

HERE = Path(__file__).parent
RULE_SETS = ("fudge", "fudgewar", "grid", "orders", "yfb")
ENGINE = "choices dice events forms models picture ruleset scenario seats"
HOOK_TYPES = "acts board calculators forecast previews table"
WHOLE_MODULES = [
    "warroom",
    *(f"warroom.files.{name}" for name in ("drawing", "cards", "reports", "saves", "survivors")),
    *(f"warroom.engine.{name}" for name in f"{ENGINE} {HOOK_TYPES}".split()),
]
MAP_MODELS = {
    "warroom.ground.cells.maps": "CellMap",
    "warroom.ground.measured.table_map": "TableMap",
}
_DEFINITION = r"^(?:class |def )?([A-Za-z]\w*)(?:[(:]| =)"
BATTLE = ("questions", "answer", "view", "log", "acts", "act", "undo", "outcome", "resume", "board")


def _signature(subject, function):
    if hasattr(function, "model_fields"):  # A scenario's model: `scenario_keys` describes it.
        return
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # A class built on one of Python's own, such as an exception.
        return
    for place, each in enumerate(each for each in parameters if each.name != "self"):
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{subject} takes {each.name} at {place}"
        else:
            yield f"{subject} takes {each.name}"
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{subject} needs {each.name}"


def _members(kind):
    ours = [each for each in kind.__mro__ if each.__module__.startswith("warroom")]
    names = {name for each in ours for name in (*vars(each), *inspect.get_annotations(each))}
    if dataclasses.is_dataclass(kind):
        names |= {each.name for each in dataclasses.fields(kind)}
    return [name for name in names if not name.startswith(("_", "model_"))]


def _described(subject, thing):
    yield subject
    if inspect.isclass(thing) and issubclass(thing, Enum):
        yield from (f"{subject}.{each.name} is {each.value!r}" for each in thing)
    elif inspect.isclass(thing) or inspect.isroutine(thing):
        yield from _signature(subject, thing)
    if inspect.isclass(thing):
        yield from (
            f"{subject} needs {name}()" for name in getattr(thing, "__abstractmethods__", ())
        )
        if issubclass(thing, BaseException):
            yield from (f"{subject} is a {each.__name__}" for each in thing.__mro__[1:])
        for name in BATTLE if subject == "warroom.Battle" else _members(thing):
            member = getattr(thing, name, None)
            if member is not None or subject != "warroom.Battle":
                yield f"{subject}.{name}"
            if inspect.isroutine(member) and not inspect.ismethoddescriptor(member):
                yield from _signature(f"{subject}.{name}", member)


def python(released_names=None):
    """What each module defines or, given `released_names`, those wherever they are defined."""
    for path, name in released_names or _defined():
        if hasattr(module := import_module(path), name):
            yield from _described(f"{path}.{name}", getattr(module, name))


def _defined():
    yield from MAP_MODELS.items()
    for path in WHOLE_MODULES:
        module = import_module(path)
        written = re.findall(_DEFINITION, inspect.getsource(module), re.M)
        for name in getattr(module, "__all__", written):
            if len(name) > 1:  # The others are type variables.
                yield path, name


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert run([*map(str, arguments)]) == 0, arguments
    return output.getvalue()


def commands():
    listed = printed("--help").partition("Commands:")[2]
    for command in ([], *([name] for name in re.findall(r"^  (\w+)", listed, re.M))):
        subject, text = " ".join(["warroom", *command]), printed(*command, "--help")
        yield subject
        arguments, _, options = text.partition("Commands:")[0].partition("Options:")
        for place, entry in enumerate(
            re.split(r"\n  (?=\S)", arguments.partition("Arguments:")[2])[1:]
        ):
            yield f"{subject} takes argument {place}"
            if "[required]" in entry:
                yield f"{subject} needs argument {place}"
        for entry in re.split(r"\n  (?=-)", options)[1:]:
            usage = re.split(r"\s{2,}", entry)[0]
            valued = not usage.split()[-1].startswith("-")
            for flag in re.findall(r"(?<![\w.])--?[a-z][a-z-]*", usage):
                yield f"{subject} takes {flag}{' VALUE' * valued}"
                if "[required]" in entry:
                    yield f"{subject} needs {flag}"


def _keys(subject, data):
    if isinstance(data, dict):
        for key, value in data.items():
            yield f"{subject}.{key}"
            yield from _keys(f"{subject}.{key}", value)
    elif isinstance(data, list):
        for value in data:
            yield from _keys(f"{subject}[]", value)


def json_keys(folder):
    texts = json.loads(gzip.decompress((HERE / "format-1" / "scenarios.json.gz").read_bytes()))
    for name, text in texts.items():
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    save, march, data = folder / "ford.jsonl", folder / "march.yaml", ("--data", folder)
    printed("fight", folder / "ford.yaml", "--seed", 1, "--save", save)
    printed("import", save, *data)
    printed("march", "--example", march)
    few = ("--games", 4, "--cores", 0, "--seed", 1)
    small = ("ford", "gullstone", "tern-ford", "millbrook", "orchard", "even-field")
    lines = [
        ("examples",),
        ("battles", *data),
        ("march", march),
        *(("check", folder / f"{name}.yaml") for name in small),
        *(("fight", folder / f"{name}.yaml", "--seed", 1) for name in ("ford", "tern-ford")),
        ("odds", folder / "ford.yaml", "--what-if"),
        ("playtest", folder / "salt-road.yaml", *few, "--vary", "Free Companies.troops=3000,4000"),
        ("playtest", folder / "giants.yaml", *few, "--balance", "Shepherds.troops"),
    ]
    for line in lines:
        yield from _keys(f"{line[0]} --json: ", json.loads(printed(*line, "--json")))


def _schema(subject, schema, root, incoming, within=()):
    """`incoming` data is sent by a program, so what it requires is a demand."""
    if (reference := schema.get("$ref")) and reference not in within:
        target = root
        for step in reference.split("/")[1:]:
            target = target[step]
        yield from _schema(subject, target, root, incoming, (*within, reference))
    for value in (*schema.get("enum", ()), *([schema["const"]] if "const" in schema else ())):
        yield f"{subject} may be {value!r}"
    if isinstance(kind := schema.get("type"), str):
        yield f"{subject} may be of type {'number' if kind == 'integer' else kind}"
    for name, part in schema.get("properties", {}).items():
        yield f"{subject}.{name}"
        yield from _schema(f"{subject}.{name}", part, root, incoming, within)
    if incoming:
        yield from (f"{subject} needs {name}" for name in schema.get("required", ()))
    for part in (
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("prefixItems", ()),
    ):
        if isinstance(part, dict):
            yield from _schema(f"{subject}[]", part, root, incoming, within)
    for part in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from _schema(subject, part, root, incoming, within)


def scenario_keys():
    for rules in RULE_SETS:
        schema = json.loads(printed("schema", rules))
        yield rules
        yield from _schema(rules, schema, schema, incoming=True)


def routes(description):
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            yield (subject := f"{method.upper()} {path}")
            for each in route.get("parameters", ()):
                yield f"{subject} takes {each['name']}"
                if each.get("required"):
                    yield f"{subject} needs {each['name']}"
            for content in route.get("requestBody", {}).get("content", {}).values():
                yield f"{subject} body"
                yield from _schema(f"{subject} body", content["schema"], description, incoming=True)
            for status, response in route["responses"].items():
                for content in response.get("content", {}).values():
                    shape = content.get("schema", {})
                    yield from _schema(f"{subject} {status}", shape, description, incoming=False)


def split(lines):
    """The offers and the demands."""
    lines = set(lines)
    demands = {line for line in lines if " needs " in line}
    return lines - demands, demands
