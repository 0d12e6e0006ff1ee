"""The largest roster, map and backdrop through `warroom.load`, each in a fresh process.

The aim is 2 s and 300 MB. The time includes importing warroom. Memory is read from Linux's /proc.
"""

import base64
import json
import struct
import subprocess
import sys
import zlib
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from warroom.files import scenarios
from warroom.files.rosters import writing

SIDE = 500
GRID = """\
rules: grid
sides:
  - {name: Red, units: [{type: spearmen}]}
  - {name: Blue, units: [{type: spearmen}]}
"""
LOAD = """
import re, sys, time
began = time.perf_counter()
import warroom
warroom.load(sys.argv[1])
took, processor = time.perf_counter() - began, time.process_time()
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
print(f"{took:.2f} s ({processor:.2f} s of processor), {peak:.0f} MB")
"""


def roster(kind):
    levels = ("Poor", "Fair", "Good", "Great")
    units = [
        {"name": f"Company {n}", "troops": 100 + n, "training": levels[n % 4], "scale": n % 3}
        for n in range(2000)
    ]
    return writing.dump(units, "fudge", kind)


def layers():
    """Three, of 200 different tiles in no order, with every flip."""
    rng = Random(1)
    for filled in (1, 0.3, 0.1):
        tiles = (rng.randint(1, 200) | rng.randrange(16) << 28 for _ in range(SIDE * SIDE))
        yield [tile * (rng.random() < filled) for tile in tiles]


def tmx(data):
    tags = "".join(f'<layer name="Ground">{data(layer)}</layer>' for layer in layers())
    return f'<map orientation="hexagonal" width="{SIDE}" height="{SIDE}">{tags}</map>'.encode()


def as_csv(layer):
    return f'<data encoding="csv">{",".join(map(str, layer))}</data>'


def as_zlib(layer):
    packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(layer)}I", *layer))).decode()
    return f'<data encoding="base64" compression="zlib">{packed}</data>'


def infinite_tmj():
    def chunks(layer):
        for at in range(0, len(layer), 100):
            y, x = divmod(at // 100, SIDE // 10)
            tiles = layer[at : at + 100]
            yield {"x": 10 * x, "y": 10 * y, "width": 10, "height": 10, "data": tiles}

    stated = [{"type": "tilelayer", "chunks": [*chunks(layer)]} for layer in layers()]
    return json.dumps({"orientation": "orthogonal", "infinite": True, "layers": stated}).encode()


def noise():
    image = Image.frombytes("RGB", (2570, 2570), Random(1).randbytes(3 * 2570**2))
    image.save(file := BytesIO(), "png", compress_level=0)
    return file.getvalue()


def show(title, scenario, text):
    scenario.write_text(text)
    loaded = subprocess.run([sys.executable, "-c", LOAD, scenario], stdout=subprocess.PIPE)
    print(f"{title}: {loaded.stdout.decode().strip()}")


def main(folder):
    file, scenario = folder / "given", folder / "war.yaml"
    sides = "sides: [{name: Red, units: given.%s}, {name: Blue, troops: 9000, training: Fair}]"
    for kind in ("csv", "xlsx"):
        file.with_suffix(f".{kind}").write_bytes(roster(kind))
        show(f"2,000 units, {kind.upper()}", scenario, f"rules: fudge\n{sides % kind}")
    legend = "map: {file: given, tiles: {1-40: woods, 41-60: hills, 61-70: water, other: open}}"
    maps = {"TMX, CSV": tmx(as_csv), "TMX, zlib": tmx(as_zlib), "infinite TMJ": infinite_tmj()}
    for title, data in maps.items():
        file.write_bytes(data)
        show(f"{SIDE} by {SIDE} in three layers, {title}", scenario, GRID + legend)
    file.write_bytes(noise())
    show("A backdrop of 20 MB, named", scenario, GRID + "backdrop: given")
    show("A backdrop of 20 MB, written in", scenario, scenarios.to_yaml(scenarios.load(scenario)))


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
