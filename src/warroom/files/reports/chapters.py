"""The course of the battle. A short one is told whole, and a long one by its highlights."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from warroom.analysis.review import Standing
from warroom.engine.seats import SIDES
from warroom.files.reports.blocks import Block, Heading, Map, Paragraph, Passage, aside
from warroom.files.reports.clashes import Narrator, Sentence
from warroom.files.reports.happenings import Happening, happenings, highlights
from warroom.files.reports.seat_history import SeatHistory
from warroom.text.wording import listed

TOLD_WHOLE, ROUNDS_TOLD_WHOLE = 60, 8
MOST_CHAPTERS, MOST_LINES, MOST_CLASHES, PARAGRAPH_LENGTH = 6, 8, 4, 4
CLEAR_LEAD, CLEAR_SWING = 0.12, 0.15
MOST_CELLS_TO_REDRAW = 10_000

Chapter = list[Happening]


def course(
    history: SeatHistory, found: Sequence[Happening], standings: Sequence[Standing]
) -> Iterator[Block]:
    told = [each for each in found if not each.reminder]
    while history.battle.outcome and told and told[-1].event.kind == "fate":
        told.pop()  # The GM's word after the end belongs to the character's own story.
    turns = [[*each] for _, each in groupby(told, lambda each: each.turn)]
    since = 0
    if len(turns) > 1 and not any(map(str.isdigit, turns[0][0].turn)):
        setting_up = turns.pop(0)
        turns[0][:0] = (each for each in setting_up if each.deed)
        since = setting_up[-1].moment
    narrator = Narrator(history) if history.picture(history.now).counters else None
    whole = not narrator and len(told) <= TOLD_WHOLE and len(turns) <= ROUNDS_TOLD_WHOLE
    chapters = turns if whole else _merged(turns, by_harm=bool(narrator))
    if board := history.battle.board:
        yield Map(board, history.picture(since), "The field before the fighting", keyed=True)
        board = replace(board, backdrop=None)  # Each map would hold its own copy of the picture.
    mapped = since
    for chapter in chapters:
        last = chapter is chapters[-1]
        until = history.now if last else chapter[-1].moment
        drift = _trend(history, standings, since, until)
        yield Heading(span(chapter) + f": {drift}" * bool(drift), 3)
        if narrator:
            sentences = narrator.tell(chapter, since, until, MOST_CLASHES)
        else:
            lines = chapter if whole else highlights(chapter, MOST_LINES)
            sentences = [(each.moment, each.passage) for each in lines]
        yield from _paragraphs(sentences)
        if summary := "" if whole else _summary(history, since, until):
            yield aside(summary)
        elif not sentences:
            yield aside("The armies manoeuvred, to little loss on either side.")
        if board and (last or len(board.rows) * board.size[0] <= MOST_CELLS_TO_REDRAW):
            caption = f"After {_lower(chapter[-1].turn)}. Arrows show the moves since the last map."
            yield Map(board, history.picture(until), caption, before=history.picture(mapped))
            mapped = until
        since = until


def in_brief(history: SeatHistory) -> Iterator[Paragraph]:
    """The whole battle in a paragraph or three."""
    found = [each for each in happenings(history.record, history.seat) if not each.reminder]
    if history.picture(history.now).counters:
        return _paragraphs(Narrator(history).tell(found, 0, history.now, MOST_CLASHES))
    lines = found if len(found) <= 2 * MOST_LINES else highlights(found, MOST_LINES)
    return _paragraphs([(each.moment, each.passage) for each in lines])


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def _merged(turns: Sequence[Chapter], by_harm: bool) -> list[Chapter]:
    """Joins the quietest neighbours until few enough are left, and none is empty of news."""

    def weight(each: Happening) -> float:
        return each.deed + sum(harm for *_, harm in each.blows()) if by_harm else each.weight

    chapters, weights = [[*turn] for turn in turns], [sum(map(weight, turn)) for turn in turns]
    while len(chapters) > MOST_CHAPTERS or (len(chapters) > 1 and not all(weights)):
        if len(chapters) > MOST_CHAPTERS:
            at = min(range(len(chapters) - 1), key=lambda at: weights[at] + weights[at + 1])
        else:
            at = min(weights.index(0), len(chapters) - 2)
        chapters[at] += chapters.pop(at + 1)
        weights[at] += weights.pop(at + 1)
    return chapters


def span(chapter: Chapter) -> str:
    """The turns that a chapter covers, such as "Turns 4 to 7"."""
    first, last = chapter[0].turn, chapter[-1].turn
    word, _, start = first.rpartition(" ")
    same, _, end = last.rpartition(" ")
    if first == last or not end.isdecimal() or not start.isdecimal():
        return last
    joint = "and" if int(end) == int(start) + 1 else "to"
    return f"{word}s {start} {joint} {end}" if word == same else f"{first} to {_lower(last)}"


def _trend(history: SeatHistory, standings: Sequence[Standing], since: int, until: int) -> str:
    """A few words on which way a chapter went, which take a plural name as well as a singular."""

    def lead(moment: int) -> float:
        at = max((each for each in standings if each.moment <= moment), key=lambda s: s.moment)
        return at.first - at.second

    if until == history.now and history.battle.outcome:
        return "the end"
    before, after = lead(since), lead(until)
    gainer = history.sides[after < before]
    if abs(after - before) < CLEAR_SWING:
        return ""
    if abs(after) < CLEAR_LEAD:
        return "in the balance"
    if before * after < 0 and abs(before) >= CLEAR_LEAD:
        return f"the tide turns for {gainer}"
    return f"{'advantage to' if abs(after) > abs(before) else 'hope for'} {gainer}"


def _paragraphs(sentences: Sequence[Sentence]) -> Iterator[Paragraph]:
    """Groups sentences into paragraphs, never splitting a beat or leaving one sentence over."""
    held: list[Passage] = []
    for number, (moment, passage) in enumerate(sentences, 1):
        held.append(passage)
        rest = sentences[number:]
        if not rest or (len(held) >= PARAGRAPH_LENGTH and rest[1:] and rest[0][0] != moment):
            yield Paragraph((*held,))
            held = []


def _summary(history: SeatHistory, since: int, until: int) -> str:
    lost = [history.losses(until)[side] - history.losses(since)[side] for side in SIDES]
    told = [f"{history.sides[s]} lost {history.amount(lost[s])}" for s in SIDES if lost[s] > 0]
    return f"{listed(told)}." if told else ""
