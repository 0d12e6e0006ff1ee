import re
from functools import cache
from html import unescape
from xml.etree import ElementTree

import segno
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from ruamel.yaml import YAML

from tests.fought import ODD_NAMES, begun, fight, oddly_named, stated
from warroom.files import reports, survivors
from warroom.files.reports.blocks import Bullets, Heading, Paragraph, Passage, Report, Table
from warroom.files.reports.markdown import escaped

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@cache
def odd_report():
    return reports.tell(oddly_named())


def report_of(*blocks):
    return Report("Title", "Edition", ("Red", "Blue"), "Result", {}, blocks, "Credit")


def test_the_front_matter_is_yaml_that_keeps_names_as_text():
    _, front, _ = reports.to_markdown(odd_report()).split("---\n", 2)
    about = YAML(typ="safe").load(front)
    assert about["title"] == f'{ODD_NAMES[1]}: "war"'
    assert about["sides"] == ["=1+1", "Blue"]
    assert about["characters"] == [ODD_NAMES[2]]
    assert about["winner"] == oddly_named().outcome.winner


def test_names_stay_text_in_markdown_and_in_its_tables():
    shown = MARKDOWN.render(reports.to_markdown(odd_report()).split("---\n", 2)[2])
    assert not re.search("<(b|script|code|s|a)[ >]", shown)
    assert f"<td>{ODD_NAMES[1]}</td>" in unescape(shown)
    assert f"<strong>{ODD_NAMES[2]}</strong>" in unescape(shown)
    assert "<em>1. <script>x</script></em>" in unescape(shown)


@given(st.text("a1 .-+=*_#>|`[]()<!&;~\\:", min_size=1).filter(str.strip))
@example("12345. a")
@example("1815")
def test_any_name_reads_back_from_markdown_as_it_was_typed(name):
    assert unescape(MARKDOWN.render(escaped(name))) == f"<p>{' '.join(name.split())}</p>\n"


def test_obsidian_finds_no_tag_link_comment_or_formula_in_a_name():
    assert escaped("#a [[b]] %%c%% $d$ ==e==") == r"\#a \[\[b\]\] \%\%c\%\% \$d\$ \=\=e\=\="


def test_no_escape_code_reaches_a_terminal():
    report = report_of(Paragraph((Passage("\x1b[31mred\x9b"),)))
    written = reports.to_markdown(report) + "".join(reports.to_discord(report))
    assert not re.search("[\x1b\x9b]", written + reports.to_html(report))


def test_discord_gets_no_table_and_no_live_mention():
    mentions = Paragraph((Passage("@here <@123> <@&45> <#6> :skull: ||x||"),))
    table = Table(("Unit", "Left", "Fate"), (("Pikes", "3 of 5", "fled"),))
    told = "\n".join(reports.to_discord(report_of(mentions, table)))
    told += "\n".join(reports.to_discord(odd_report()))
    assert not re.search(r"@[\w&!]|<#\d|:skull:|(?<!\\)\|", told)
    assert "- **Pikes:** left 3 of 5; fate fled" in told


def test_discord_messages_fit_however_long_a_paragraph_is_and_lose_no_word():
    long = [" ".join(f"w{n}" for n in range(2000)), "*" * 3000, "\N{DRAGON}" * 3000]
    paragraphs = [Paragraph((Passage(each),)) for each in long]
    headed = [block for each in paragraphs for block in (Heading("H" * 200), each)]
    messages = reports.to_discord(report_of(*headed, Bullets((paragraphs[0],))))
    assert all(0 < len(each.encode("utf-16-le")) // 2 < 2000 for each in messages)
    assert not any(each.splitlines()[-1].startswith("#") for each in messages)
    told = "\n".join(messages)
    assert re.findall(r"w\d+", told) == long[0].split() * 2
    assert (told.count("\\*"), told.count("\N{DRAGON}")) == (3000, 3000)


def test_the_page_needs_no_other_file_and_its_names_stay_text():
    page = reports.to_html(odd_report())
    assert not re.search("<script|<b>Ox", page)
    assert re.findall(r'(?:src|href)="([^"#][^"]*)"', page) == ["data:,"]
    assert not re.search(r"url\((?!#)|@import", page)
    assert f"<h1>{ODD_NAMES[1]}" in unescape(page)
    drawings = re.findall("<figure>(.*?)<figcaption>", page, re.DOTALL)
    kinds = [ElementTree.fromstring(each.strip()).get("class") for each in drawings]
    assert kinds[:2] == ["map", "map"]
    assert kinds[-1] == "odds-chart"


def test_a_backdrop_is_in_the_page_once_and_goes_on_to_the_next_battle():
    image = segno.make_qr("a map").png_data_uri()
    battle = fight(begun(**stated("barrow-gap"), backdrop={"file": image}))
    assert reports.to_html(reports.tell(battle)).count(image) == 1
    assert survivors.sequel(battle).scenario.backdrop == battle.scenario.backdrop is not None
