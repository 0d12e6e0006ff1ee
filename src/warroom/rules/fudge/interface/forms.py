"""How the two decisions are put to a person."""

from collections.abc import Mapping

from warroom.engine.decisions import ListedForm
from warroom.engine.forms import Option
from warroom.rules.fudge.book.ability import assault_modifiers
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.decisions import ChooseManoeuvre, ChooseToFight
from warroom.text.wording import listed

_MANOEUVRES = {
    Manoeuvre.OFFENSIVE: Option("offensive", "Offensive", "Doubles the casualties on both sides."),
    Manoeuvre.DEFENSIVE: Option("defensive", "Defensive", "Halves the casualties on both sides."),
    Manoeuvre.NEITHER: Option("neither", "Neither"),
}
_SORTIE = Option("sortie", "Sortie", "Fight in the open; a win lifts the siege.")


class ManoeuvreForm(ListedForm[ChooseManoeuvre, Manoeuvre]):
    field = "manoeuvre"

    def prompt(self) -> str:
        name = self.decision.state.armies[self.decision.side].name
        return f"{name}: declare a manoeuvre" + " for the free attack" * self.decision.free_attack

    def answers(self) -> Mapping[Manoeuvre, Option]:
        return _MANOEUVRES


class FightForm(ListedForm[ChooseToFight, bool]):
    field = "order"
    label = "Today"

    def prompt(self) -> str:
        name = self.decision.state.armies[self.decision.side].name
        return f"{name}: wait, or {self.answers()[True].value}?"

    def answers(self) -> Mapping[bool, Option]:
        inside = self.decision.side == self.decision.scenario.garrison
        return {False: Option("wait", "Wait"), True: _SORTIE if inside else self._assault()}

    def _assault(self) -> Option:
        plan = self.decision.scenario.siege
        assert plan
        terms = [f"{amount:+d} for {why}" for why, amount in assault_modifiers(plan) if amount]
        about = "Storm the walls: a battle at present Morale."
        if terms:
            about += f" Your Fighting Ability takes {listed(terms)},"
            about += " so the odds of a battle in the open do not apply."
        else:
            about += " These walls take nothing from your Fighting Ability."
        return Option("assault", "Assault", about)
