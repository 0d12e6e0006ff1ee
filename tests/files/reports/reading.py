"""Finds the parts of a report."""

from warroom.files.reports.blocks import Bullets, Heading, Paragraph


def section(report, title):
    """The blocks under a heading, up to the next of its rank."""
    start = next(n for n, each in enumerate(report.blocks) if each == Heading(title))
    rest = report.blocks[start + 1 :]
    ends = (n for n, each in enumerate(rest) if isinstance(each, Heading) and each.level == 2)
    return rest[: next(ends, None)]


def words(blocks):
    lists = (each.entries if isinstance(each, Bullets) else [each] for each in blocks)
    paragraphs = [each for found in lists for each in found if isinstance(each, Paragraph)]
    return " ".join(passage.text for each in paragraphs for passage in each.passages)
