"""All that one server holds: the library, the open battles and the tokens that admit to them."""

import secrets
import threading
import time
from functools import partial

from warroom.analysis.playtests.workers import all_cores
from warroom.analysis.pool import WorkerPool
from warroom.app.live_battle import LiveBattle
from warroom.app.odds_service import OddsService
from warroom.app.wars import WAR_NOTE
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.library.store import EVERY_BATTLE, Library, Missing
from warroom.web.limits import Allowance

IDLE_SECONDS = 600
"""After this, a battle that nobody uses is closed, and a worker that nobody uses ends."""
NICENESS = 10
"""How far the workers give way to the server."""


class Deleted(Missing):
    """The battle is among the deleted ones, and may come back."""


class Services:
    """`lan_origin` is where other devices reach it, if they can. `pace` scales bots' pauses."""

    def __init__(self, library: Library, lan_origin: str = "", pace: float = 1) -> None:
        self.library, self.lan_origin, self._pace = library, lan_origin, pace
        # A playtest leaves one core to the battles at the table.
        self.pool = WorkerPool(long_jobs=max(all_cores() - 1, 1), niceness=NICENESS)
        self.odds = OddsService(self.pool)
        self._allowances: dict[tuple[int, str], Allowance] = {}
        self._live: dict[int, LiveBattle] = {}
        self._tokens: dict[tuple[int, str], str] = {}
        self._opening, self._issuing = threading.Lock(), threading.Lock()
        self.token(EVERY_BATTLE, Seat.GM)

    @property
    def gm_token(self) -> str:
        return self.token(EVERY_BATTLE, Seat.GM)

    def token(self, number: int, seat: str, renew: bool = False) -> str:
        """A seat's or a player's token, which outlives the server. Renewing revokes the old."""
        if not renew and (token := self._tokens.get((number, seat))):
            return token
        with self._issuing:
            if renew or not (token := self.library.note(number, f"token {seat}")):
                token = secrets.token_urlsafe(18)
                self.library.set_note(number, f"token {seat}", token)
            self._tokens[number, seat] = token
        if renew:  # A page that is told of a change finds out that it is shut out.
            self._allowances.pop((number, seat), None)
            for live in [*self._live.values()]:
                live.announce()
            if lent := self.library.note(number, f"lent {seat}"):
                self.library.set_note(number, f"lent {seat}", [])
                for battle, own in lent:
                    self.token(battle, own, renew=True)
        return token

    def lend(self, war: int, holder: str, battle: int, seat: str) -> str:
        """The token of a seat in a war's battle, which is revoked with its holder's in the war."""
        with self._issuing:
            if [battle, seat] not in (lent := self.library.note(war, f"lent {holder}") or []):
                self.library.set_note(war, f"lent {holder}", [*lent, [battle, seat]])
        return self.token(battle, seat)

    def admits(self, token: str, number: int = EVERY_BATTLE, seat: str = Seat.GM) -> bool:
        right = self._tokens.get((number, seat)) or self.library.note(number, f"token {seat}")
        given = token.encode(errors="replace")
        return bool(right) and secrets.compare_digest(given, right.encode())

    def allowance(self, number: int = EVERY_BATTLE, seat: str = Seat.GM) -> Allowance:
        """What that seat's token may still ask for."""
        known = self._allowances.get((number, seat))
        return known or self._allowances.setdefault((number, seat), Allowance(seat == Seat.GM))

    def live_battle(self, number: int) -> LiveBattle:
        if live := self._live.get(number):
            return live
        with self._opening:
            if number not in self._live:
                if self.library.listing(number).deleted:
                    raise Deleted("That battle has been deleted. The GM can restore it.")
                self._live[number] = LiveBattle(self.library, self.pool, number, self._pace)
                if war := self.library.note(number, WAR_NOTE):
                    self._live[number].on_ending = partial(self._announce, war)
                self._live[number].resume()
            return self._live[number]

    def _announce(self, number: int) -> None:
        if live := self._live.get(number):
            live.announce()

    def delete(self, number: int) -> None:
        with self._opening:
            self.library.delete(number)
            live = self._live.pop(number, None)
        if live:
            live.deleted = True
            live.pause()

    def poll_and_close_idle(self) -> None:
        """Looks for other programs' moves in the battles being watched, and closes idle ones."""
        self.pool.end_idle_workers(IDLE_SECONDS)
        for live in [*self._live.values()]:
            if live.listeners:
                try:
                    live.catch_up()
                except WarroomError as error:  # Its pages ask again, and are told.
                    if live.trouble != str(error):
                        live.trouble = str(error)
                        live.announce()
            elif not live.busy and time.monotonic() - live.last_used > IDLE_SECONDS:
                self._live.pop(live.number, None)

    def close(self) -> None:
        for live in [*self._live.values()]:
            live.close()
        self.pool.close()
