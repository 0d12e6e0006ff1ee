"""Tiled's XML, recast as its JSON. What no map needs is dropped as it goes by."""

import re
from typing import Any
from xml.parsers import expat

from warroom.files.documents import NESTING_LIMIT
from warroom.files.text import reject
from warroom.text.wording import quoted

Node = dict[str, Any]

PARTS_LIMIT = 200_000
TAGS_LIMIT = 600_000
"""An old map has a tag for each cell."""

_BLOATED_TAG = re.compile(r"<(?:[^<=]*+=){10000}")
_LAYERS = {
    "layer": "tilelayer",
    "group": "group",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
}
_LISTS = {
    **{(parent, tag): "layers" for parent in ("map", "group") for tag in _LAYERS},
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("data", "chunk"): "chunks",
    ("properties", "property"): "properties",
    ("wangsets", "wangset"): "wangsets",
    ("wangset", "wangcolor"): "colors",
    ("wangset", "wangtile"): "wangtiles",
}
"""The list that a child joins."""
_WRAPPERS = ("properties", "wangsets", "data")
"""Elements whose contents belong to their parent."""
_CELLS = ("data", "chunk")


def within_parts(parts: int, name: str) -> None:
    if parts > PARTS_LIMIT:
        reject(name, f"The limit is {PARTS_LIMIT:,} layers, objects and the like. Remove some.")


def as_json(text: str, name: str, root: str) -> Node:
    if text.count("<") > TAGS_LIMIT or _BLOATED_TAG.search(text):
        fault = f"The limit is {TAGS_LIMIT:,} XML tags, of 10,000 attributes."
        reject(name, f"{fault} In Tiled's map properties, set Tile Layer Format to CSV.")
    builder, parser = _Builder(name, root), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.characters
    parser.StartDoctypeDeclHandler = builder.doctype
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        fault = f"This Tiled {root} is damaged ({expat.ErrorString(error.code)})."
        reject(f"{name}:{error.lineno}", f"{fault} Save it again.")
    return builder.result


class _Builder:
    def __init__(self, name: str, root: str) -> None:
        self.name, self.root, self.parts = name, root, 0
        self.result: Node = {}
        self.open: list[tuple[str, Node]] = []
        self.cells: list[str] = []

    def doctype(self, name: str, system: str | None, public: str | None, declares: int) -> None:
        """Refuses a DTD that declares entities. One that an old map only names is never fetched."""
        if declares:
            reject(self.name, "This declares XML entities, as Tiled never does. Save it again.")

    def start(self, tag: str, node: Node) -> None:
        if not self.open:
            if tag != self.root:
                fault = f"This is not a Tiled {self.root}: it starts with {quoted(tag)}."
                reject(self.name, f"{fault} Choose the {self.root}'s own file.")
            self.result = node = _kept(node)
        elif tag == "tile" and self.open[-1][0] in _CELLS:
            self.cells.append(f"{node.get('gid', 0)},")
        else:
            node = self._adopted(tag, _kept(node), *self.open[-1])
        self.open.append((tag, node))
        if len(self.open) > NESTING_LIMIT:
            reject(self.name, f"This is nested past the limit of {NESTING_LIMIT}. Flatten it.")

    def _adopted(self, tag: str, node: Node, above: str, parent: Node) -> Node:
        self.parts += 1
        within_parts(self.parts, self.name)
        if tag in _WRAPPERS:
            parent |= node
            return parent
        if tag in _LAYERS:
            node["type"] = _LAYERS[tag]
        elif tag == "image":
            parent["image"] = node.get("source", "")
        elif tag == "wangtile":
            # Before Tiled 1.5 it was one number in hexadecimal, and colours had another tag.
            colours = node.get("wangid", "").split(",", 8)
            node["wangid"] = colours if len(colours) == 8 else []
        if key := _LISTS.get((above, tag)):
            parent.setdefault(key, []).append(node)
        return node

    def characters(self, text: str) -> None:
        if self.open[-1][0] in _CELLS and not text.isspace():
            self.cells.append(text)

    def end(self, tag: str) -> None:
        node = self.open.pop()[1]
        if tag in _CELLS:
            node["data"], self.cells = "".join(self.cells), []


def _kept(attributes: Node) -> Node:
    """No attribute may pose as a list of children."""
    return {key: value for key, value in attributes.items() if key not in _LISTS.values()}
