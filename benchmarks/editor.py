"""How long the editor's server takes over one keystroke, as the armies and the map grow."""

import time
from copy import deepcopy
from statistics import median

import msgspec

from warroom.web.editor.review import review


def draft(units, width, height):
    def army(name, top):
        places = (divmod(at, 26) for at in range(units))
        cells = (f"{chr(65 + column)}{top + row}" for row, column in places)
        return {"name": name, "units": [{"type": "spearmen", "at": cell} for cell in cells]}

    rows = ["." * (width - 4) + "TT^^"] * height
    sides = [army("Red", height // 2 + 1), army("Blue", 1)]
    return {"rules": "grid", "map": {"rows": rows}, "sides": sides}


def keystroke(typed):
    digest, spans = review("grid", typed).map.digest, []
    for _ in range(7):
        began = time.process_time()
        size = len(msgspec.json.encode(review("grid", typed, digest)))
        spans.append(time.process_time() - began)
    return f"{median(spans) * 1000:.0f} ms, {size / 1000:.0f} kB"


if __name__ == "__main__":
    for units, width, height in ((10, 30, 20), (100, 60, 40), (1000, 120, 80), (100, 500, 500)):
        sound = draft(units, width, height)
        faulty = deepcopy(sound)
        faulty["sides"][0]["units"][0]["strength"] = "many"
        print(
            f"{units:,} units a side on {width} by {height}: {keystroke(sound)}; "
            f"with a unit at fault {keystroke(faulty)}"
        )
