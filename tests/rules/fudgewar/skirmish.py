"""Short ways to set up a skirmish, and to play it with set dice."""

from msgspec.structs import replace

from tests.scripted import Scripted
from warroom.engine.board import INCH
from warroom.engine.forms import fill
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.fudgewar.book.state import Phase
from warroom.rules.fudgewar.book.tasks import EndPhase


def soldier(at=None, **keys):
    """Fair in everything, with a rifle."""
    return {"defense": "Fair", "equipment": ["rifle"], "at": at, **keys}


def data(red, blue, *terrain, table=True, mines=(), **keys):
    def army(name, units):
        named = [{"name": f"{name} {number}", **unit} for number, unit in enumerate(units, 1)]
        return {"name": name, "units": named}

    ground = {"table": {"width": 48, "depth": 48, "terrain": list(terrain)}} if table else {}
    sides = [army("Red", red), army("Blue", blue) | {"mines": list(mines)}]
    return {"rules": "fudgewar", "sides": sides, **ground, **keys}


def rules_of(*arguments, **keys):
    return rules_for(read_scenario(data(*arguments, **keys)))


def strip(kind, top, bottom):
    """Terrain right across the table."""
    return {"kind": kind, "rectangle": [f"0,{top}", f"48,{bottom}"]}


class Skirmish:
    """Begins in the first turn's movement, with Red ahead on initiative and to move."""

    def __init__(self, *arguments, **keys):
        self.rules = rules_of(*arguments, **keys)
        self.setting = self.rules.setting
        start = self.rules.start()
        self.state = replace(start, turn=1, phase=Phase.MOVEMENT, movers=(0, 1), initiative=(9, 0))

    def __getitem__(self, figure):
        return self.state[figure]

    def at(self, figure):
        return tuple(round(each / INCH, 1) for each in self[figure].at)

    def set(self, figure, **changes):
        self.state = self.state.with_figures([replace(self[figure], **changes)])
        return self

    def play(self, *script):
        """Plays beats until the script is spent and the rules want more of it."""
        self.table = table = Scripted(*script)
        while not self.state.outcome:
            told, spent = len(table.events), not table.script
            try:
                self.state = self.rules.beat(self.state, table)
            except AssertionError as error:
                if not (spent and "nothing left" in str(error)):
                    raise
                del table.events[told:]
                self.wants = str(error).split()[-1].rstrip(".")
                break
        assert not table.script
        return self

    def shooting(self):
        return self.play("done", "done")

    def closing(self, *attacked, phase=Phase.AID):
        """Skips to the end of a phase in which these squads were attacked."""
        changes = {"phase": phase, "movers": (), "queue": (), "tasks": (EndPhase(),)}
        self.state = replace(self.state, attacked=attacked, **changes)
        return self

    def choice(self):
        """The decision that is open."""

        class Asked(Exception):
            pass

        class Peeking(Scripted):
            def choose(self, choice):
                raise Asked(choice)

        try:
            self.rules.beat(self.state, Peeking())
        except Asked as asked:
            return asked.args[0]
        raise AssertionError("No decision is open.")

    def act(self, key, values=None, unit=None):
        act = next(each for each in self.rules.acts(self.state, unit) if each.key == key)
        self.table = Scripted()
        self.state = self.rules.settle(act.apply(fill(act.form, values), self.table), self.table)
        return self


def move(units, to, action="move", **keys):
    return {"action": action, "units": units, "to": to, **keys}


def order(action, units, target=None, **keys):
    return {"action": action, "units": units, **({"target": target} if target else {}), **keys}


def attack(units, target, **keys):
    return order("attack", units, target, **keys)


def facts(shown):
    return {fact.label: fact.text for fact in shown}
