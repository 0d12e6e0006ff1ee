from playwright.sync_api import expect

from warroom.app.seating import PLAYING, Control
from warroom.engine.seats import Seat
from warroom.files import scenarios
from warroom.files.drawing import geometry
from warroom.play.battle import Battle

ON_SCREEN = """([x, y]) => {
  const map = document.querySelector(".map-frame > .map");
  const seen = new DOMPoint(x, y).matrixTransform(map.getScreenCTM());
  return [seen.x, seen.y];
}"""


class Game:
    def __init__(self, site, scenario, throws=None, control=None):
        battle = Battle(scenarios.parse(scenario, "test.yaml"), seed=1)
        if throws is not None:
            battle.play_on(dice=PLAYING, totals=throws)
        number = site.services.library.add(battle)
        site.services.library.set_note(number, "control", control or Control(dice=PLAYING))
        self.site, self.live, self.board = site, site.services.live_battle(number), battle.board

    def token(self, seat):
        services = self.site.services
        return services.gm_token if seat == "gm" else services.token(self.live.number, Seat(seat))

    def link(self, seat):
        return f"{self.site.url}/battles/{self.live.number}/{seat}?token={self.token(seat)}"

    def api(self, seat):
        return f"/api/battles/{self.live.number}/{seat}"

    def counter(self, name):
        with self.live.reading() as battle:
            return next(c for c in battle.view().picture.counters if name in (c.id, c.name))

    def spot(self, name):
        return self.board.layout.spot(self.counter(name).at)

    def question(self):
        with self.live.reading() as battle:
            return battle.questions()[0]

    def answer(self, value):
        with self.live.step() as battle:
            battle.answer("gm", battle.questions()[0].id, value)
            battle.play_on(dice=self.live.control.dice)

    def told(self, kind):
        with self.live.reading() as battle:
            return [line.event for line in battle.log() if line.event.kind == kind]


class Tabletop:
    """Places are found by the drawing's geometry, so every click also tests the page's inverse."""

    def __init__(self, page, game):
        self.page, self.game = page, game
        self.board, self.popup = page.locator(".board"), page.locator(".popup")
        self.pane, self.selected = page.locator(".pane"), page.locator(".counters .selected")
        expect(self.board).to_have_attribute("aria-busy", "false")

    def counter(self, name):
        return self.page.locator(f'.counters [data-id="{self.game.counter(name).id}"]')

    def drawn_at(self, spot):
        layout = self.game.board.layout
        return geometry.centre(layout, layout.point(spot))

    def pixel(self, spot):
        self.page.locator(".map-frame").scroll_into_view_if_needed()
        place = self.drawn_at(spot)
        return self.page.evaluate(ON_SCREEN, [place.real, place.imag])

    def click(self, spot):
        self.page.mouse.click(*self.pixel(spot))

    def carry(self, start, end):
        self.page.mouse.move(*self.pixel(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end), steps=3)

    def drag(self, start, end):
        self.carry(start, end)
        self.page.mouse.up()

    def proposal(self, label):
        return self.page.locator(".proposal", has_text=label).first

    def awaits(self, words):
        """Waits until the board is ready for the question whose prompt has these words."""
        expect(self.page.locator("#asked")).to_contain_text(words)
        expect(self.board).to_have_attribute("data-question", self.game.question().id)

    def shows(self, name, spot):
        place = self.drawn_at(spot)
        where = f"translate({round(place.real, 1):g} {round(place.imag, 1):g})"
        expect(self.counter(name)).to_have_attribute("transform", where)
