"""How a rule set introduces itself to a newcomer, and where its page explains each rule."""

from collections.abc import Mapping
from string import digits

from msgspec import Struct


class Guide(Struct, frozen=True):
    wish: str = ""
    """What somebody who should choose these rules is after, such as "A duel of bluffs"."""
    about: str = ""
    """What they are like to play, in two sentences."""
    minutes: tuple[int, int] | None = None
    """Roughly how long people take over a short battle, and over a long one."""
    first_example: str = ""
    hints: tuple[str, ...] = ()
    """Shown one at a time during a first battle."""
    topics: Mapping[str, tuple[str, ...]] = {}
    """Under a heading of the rule set's page, or the first cell of a row of one of its tables:
    the kinds of event, and the words in questions' keys, that are explained there."""

    def topic_of(self, subject: str) -> str | None:
        """Where the page explains a kind of event or a question's key, read from its end."""
        topics = {word: topic for topic, words in self.topics.items() for word in words}
        for part in reversed(subject.split("/")):
            if topic := topics.get(part) or topics.get(part.split(" ")[0].rstrip(digits)):
                return topic
        return None
