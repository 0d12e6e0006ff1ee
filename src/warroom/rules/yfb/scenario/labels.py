"""The rows of the book's tables may be given by the book's own labels, as well as by our words."""

import re
from collections.abc import Mapping

from pydantic import BeforeValidator

from warroom.text.parsing import tidy
from warroom.text.wording import NAME_LIMIT


def word_for(label: object, labels: Mapping[str, str]) -> object:
    """Our word for a label, or else what was given. `labels` has a pattern for each word.

    Letter case and punctuation are ignored, and so is a remark in brackets. A pattern leaves open
    any name from the book's own world.
    """
    if not isinstance(label, str) or len(label) > NAME_LIMIT:
        return label
    bare = tidy(re.sub(r"\([^)]*\)|\W|_", " ", label)).casefold()
    return next((word for word, pattern in labels.items() if re.fullmatch(pattern, bare)), label)


def labelled(labels: Mapping[str, str]) -> BeforeValidator:
    return BeforeValidator(lambda label: word_for(label, labels))
