"""Writes small maps as Tiled would save them."""

import base64
import gzip
import json
import struct
import zlib

from warroom.files.tiled import importing

CLASSES = {0: "grass", 1: "Forest", 2: "water", 3: "hills"}
FIELD = [[1, 2, 2, 1], [3, 3, 1, 4], [1, 1, 1, 4]]
ROWS = [".TT.", "~~.^", "...^"]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}


def packed(grid, compression=""):
    numbers = [number for row in grid for number in row]
    data = PACKERS[compression](struct.pack(f"<{len(numbers)}I", *numbers))
    return base64.b64encode(data).decode()


def csv(grid):
    return "\n" + ",\n".join(",".join(map(str, row)) for row in grid) + "\n"


def attributes(given):
    return "".join(f' {key.rstrip("_")}="{value}"' for key, value in given.items())


def layer(grid, name="Ground", form="csv", inside="", **given):
    if form == "csv":
        data = f'<data encoding="csv">{csv(grid)}</data>'
    elif form == "tags":
        tiles = (f'<tile gid="{n}"/>' if n else "<tile/>" for row in grid for n in row)
        data = f"<data>\n{' '.join(tiles)}</data>"
    else:
        stated = attributes({"compression": form} if form else {})
        data = f'<data encoding="base64"{stated}>\n   {packed(grid, form)}\n  </data>'
    return f'<layer name="{name}"{attributes(given)}>{inside}{data}</layer>'


def tileset(classes=CLASSES, inside="", word="type", **given):
    tiles = "".join(f'<tile id="{index}" {word}="{name}"/>' for index, name in classes.items())
    given = {"firstgid": 1, "name": "Downs", "tilewidth": 8, "tileheight": 8} | given
    return f'<tileset{attributes(given)}><image source="art/downs.png"/>{tiles}{inside}</tileset>'


def tmx(*parts, width=4, height=3, orientation="orthogonal", **given):
    given |= {"orientation": orientation, "width": width, "height": height}
    inside = "\n".join(parts or (tileset(), layer(FIELD)))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map{attributes(given)}>\n{inside}\n</map>\n'


def tmj(*layers, **given):
    tiles = [{"id": index, "type": name} for index, name in CLASSES.items()]
    stated = {
        "orientation": "orthogonal",
        "width": 4,
        "height": 3,
        "tilesets": [{"firstgid": 1, "name": "Downs", "tiles": tiles}],
        "layers": [{"type": "tilelayer", "name": "Ground"} | each for each in layers],
    }
    return json.dumps(stated | given, indent=1)


def survey(text, tiles=None, files=None, **keys):
    data = text.encode() if isinstance(text, str) else text
    return importing.read(data, "field.tmx", (files or {}).get, tiles, keys)
