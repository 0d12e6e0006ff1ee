"""A war day by day. A faction may look back on what it saw at any time."""

from fastapi import APIRouter, HTTPException, Response
from markupsafe import Markup

from warroom.app.wars import known_war
from warroom.engine.errors import NotOpen
from warroom.engine.picture import Picture
from warroom.engine.seats import Seat
from warroom.files.drawing import regions
from warroom.play import views
from warroom.play.entries import Checkpoint
from warroom.play.record import Record
from warroom.web.templating import page
from warroom.web.war.access import AtWar
from warroom.web.war.pages import region

router = APIRouter(prefix="/battles/{battle}/{seat}/war/replay")


def _evenings(record: Record) -> list[int]:
    """The moment at which each day was over, after that at which the war began."""
    firsts: dict[str, int] = {}
    for moment, index in enumerate(record.checkpoints):
        entry = record.entries[index]
        assert isinstance(entry, Checkpoint)
        firsts.setdefault(entry.clock.label, moment)
    return [*firsts.values(), *[record.moment()] * bool(views.verdict(record))]


def _picture(record: Record, moment: int, seat: Seat) -> Picture:
    index, _, snapshot = next(record.snapshots(moment))
    return views.picture_for(views.stored_picture(snapshot, index), seat)


@router.get("")
def replay(at: AtWar) -> Response:
    with at.reading() as war:
        knows_all = views.viewing_seat(war.record, at.seat) is Seat.GM
        last, drawn = len(_evenings(war.record)) - 1, region(at, war)
    return page("war/replay.html", 200, at=at, last=last, knows_all=knows_all, **drawn)


@router.get("/{day:int}")
def evening(at: AtWar, day: int, seen_by: Seat | None = None) -> Response:
    with at.reading() as war:
        sight = views.viewing_seat(war.record, at.seat)
        if seen_by and sight not in (Seat.GM, seen_by):
            raise HTTPException(403, "What another faction saw is secret until the war is over.")
        if day >= len(evenings := _evenings(war.record)):
            raise NotOpen(f"Day {day} is not over.")
        seat = war.seat(seen_by or sight)
        campaign = known_war(war, at.seat).setting.campaign
        picture = _picture(war.record, evenings[day], seat)
        told = [each for each in war.log(at.seat) if each.clock == f"Day {day}"]
    forces = Markup(regions.draw_forces(campaign, picture, fog=seat.side is not None))
    lines = [each for each in told if each.event.seen_by.admits(seat)]
    return page(
        "war/evening.html", day=day, forces=forces, told=lines, picture=picture, campaign=campaign
    )
