import gc
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000)
settings.load_profile("quick")

# At Python's own threshold, a tenth of the tests' time goes on looking for garbage.
gc.set_threshold(50_000)
_LIBRARIES = count()


def pytest_collection_modifyitems(items):
    """The released tests are frozen, so they are marked from here."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if item.nodeid.startswith("tests/released/"):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Modules and collected tests last to the end, so they need never be searched for garbage."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_library(tmp_path_factory, monkeypatch):
    """No test touches the library of whoever runs it. Few use one, so it is only named here."""
    folder = tmp_path_factory.getbasetemp() / f"own-library-{next(_LIBRARIES)}"
    monkeypatch.setenv("WARROOM_DATA", str(folder))
