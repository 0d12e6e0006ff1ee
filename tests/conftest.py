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


def pytest_collection_modifyitems(items):
    """The released tests are frozen, so they are marked from here."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
        if item.nodeid.startswith("tests/released/"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _own_library(tmp_path, monkeypatch):
    """No test touches the library of whoever runs it."""
    monkeypatch.setenv("WARROOM_DATA", str(tmp_path / "library"))
