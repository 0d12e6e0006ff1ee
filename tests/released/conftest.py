import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest


@contextmanager
def serving(data):
    """The real command. Gives the GM's link."""
    command = ["-m", "warroom", "serve", "--no-browser", "--port", "0", "--data", str(data)]
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def client(link):
    address, token = link.split("/?token=")
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False)


@pytest.fixture(scope="module")
def gm_link(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as link:
        yield link
