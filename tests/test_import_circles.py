"""No module of the product imports itself by way of others, in Python or in JavaScript."""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

import warroom

SOURCE = Path(warroom.__file__).parent
RELATIVE_IMPORT = re.compile(r"""\b(?:from|import)[ (]+["'](\.[^"']+)["']""")


def circle_in(imports):
    assert any(imports.values())
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return None


@pytest.mark.slow
def test_no_python_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("warroom", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert circle_in(imports) is None


def test_no_scripts_import_each_other_in_a_circle():
    imports = {
        script.resolve(): {
            (script.parent / name).resolve(strict=True)
            for name in RELATIVE_IMPORT.findall(script.read_text(encoding="utf-8"))
        }
        for script in SOURCE.rglob("*.js")
    }
    assert circle_in(imports) is None
