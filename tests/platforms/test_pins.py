import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]


def pinned(file, python):
    """Each package's one version. An address or an option of pip's would not parse."""
    lines = (ROOT / file).read_text(encoding="utf-8").splitlines()
    pins = [Requirement(each) for each in lines if not each.startswith(("#", "-r requirements"))]
    version = {"python_version": python, "python_full_version": f"{python}.0"}
    found = {}
    for pin in pins:
        (exact,) = pin.specifier
        assert exact.operator == "=="
        if not pin.marker or pin.marker.evaluate(version):
            assert canonicalize_name(pin.name) not in found
            found[canonicalize_name(pin.name)] = exact.version
    return found


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_every_dependency_is_pinned_and_a_player_installs_no_development_tool(python):
    product, tools = pinned("requirements.txt", python), pinned("requirements-dev.txt", python)
    assert not product.keys() & tools.keys()
    for wanted, pins in ((PROJECT["dependencies"], product), (EXTRAS, product | tools)):
        for each in map(Requirement, wanted):
            assert pins[canonicalize_name(each.name)] in each.specifier
    assert {"pytest", "playwright", "mypy", "ruff", "scipy", "distributed"} <= tools.keys()
    assert "python-multipart" not in product | tools
