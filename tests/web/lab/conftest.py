import pytest


@pytest.fixture(autouse=True)
def empty_lab(gm):
    """The server is shared, so no test leaves it playing."""
    yield
    for each in gm.get("/api/playtests").json():
        gm.delete(f"/api/playtests/{each['id']}").raise_for_status()


@pytest.fixture
def mirror():
    """Two like armies, one of them with a name that is markup and a formula."""
    army = {"troops": 1000, "training": "Fair"}
    sides = [{"name": "=<img src=x>", **army}, {"name": "Blue", **army}]
    return {"rules": "fudge", "name": "<script>Mirror</script>", "sides": sides}
