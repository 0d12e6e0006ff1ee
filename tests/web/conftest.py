"""A live server on loopback, a client for its API, and a real Chromium."""

import asyncio
import os
import re
import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from warroom.library.store import Library
from warroom.web.server import listen, server_for
from warroom.web.services import Services

SHELL = "chromium-headless-shell"
"""Chromium without its windows and services, in which the tests take a quarter less time."""
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
UNWANTED = (
    # Pages of the browser's own, drawn for every window: two thirds of the tests' processor time.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI",
    "PreloadTopChromeWebUI,WebUIReloadButton",
    # This flag replaces Playwright's, so what keeps the browser quiet and steady is repeated.
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
    "LensOverlay,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding",
    "DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync",
)
QUIET_FLAGS = [
    f"--disable-features={','.join(UNWANTED)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@dataclass
class Site:
    services: Services
    url: str

    @property
    def link(self):
        """The GM's link."""
        return f"{self.url}/?token={self.services.gm_token}"

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(
            base_url=self.url, headers=headers, timeout=60, trust_env=False, verify=False
        )


@contextmanager
def running(folder):
    with Library(folder) as library, listen(0, lan=False) as listener:
        services = Services(library, pace=0)
        server = server_for(services)
        site = Site(services, f"http://127.0.0.1:{listener.getsockname()[1]}")
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield site
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One server for all tests: each makes its own battles."""
    with running(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def fresh_site(tmp_path):
    """A server with an empty library."""
    with running(tmp_path / "site") as site:
        yield site


@pytest.fixture
def gm(site):
    with site.client(site.services.gm_token) as client:
        yield client


@pytest.fixture(scope="session")
def _browser_and_loop():
    path = next(filter(None, map(shutil.which, (SHELL, *BROWSERS))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium is on PATH.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
        yield browser, (loop := asyncio.get_running_loop())
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def chromium(_browser_and_loop):
    """Playwright leaves its event loop running in this thread, where other tests must find none."""
    browser, loop = _browser_and_loop
    asyncio._set_running_loop(loop)
    yield browser
    asyncio._set_running_loop(None)


@pytest.fixture
def browse(chromium):
    """Opens a link in a browser of its own. A console error or a foreign request fails the test.

    `allow` is a part of the console errors that the test means to cause. Without `visit`,
    the link only signs the browser in.
    """
    contexts, faults = [], []

    def browse(link, allow=None, visit=True, **options):
        origin = "/".join(link.split("/")[:3]) + "/"

        def logged(message):
            if message.type == "error" and not (allow and allow in message.text):
                faults.append(f"{message.text} at {message.location['url']}")

        def requested(url):
            if not re.sub("^ws", "http", url).startswith((origin, "data:", "blob:")):
                faults.append(f"A request left for {url}")

        contexts.append(chromium.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: requested(request.url))
        page.on("websocket", lambda socket: requested(socket.url))
        if visit:
            page.goto(link)
        else:
            page.request.get(link, max_redirects=0)
        return page

    yield browse
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(browse, site):
    """The GM's browser, on no page yet."""
    return browse(site.link, visit=False)


@pytest.fixture
def at_home(page, site):
    """Takes the GM's browser to the home page."""
    page.goto(site.url)


class Game:
    """One battle through the API, for the GM and for whoever holds its links."""

    def __init__(self, site, gm, number):
        self.site, self.gm, self.number = site, gm, number
        self.api, self.url = f"/api/battles/{number}", f"{site.url}/battles/{number}"

    def invitation(self, seat):
        return self.gm.get(f"{self.api}/seats").json()["invitations"][seat]

    def bearer(self, seat):
        return {"Authorization": f"Bearer {self.invitation(seat)['token']}"}

    def state(self, seat="gm"):
        return self.gm.get(f"{self.api}/{seat}?wait=true").raise_for_status().json()

    def question(self, seat="gm"):
        return self.state(seat)["view"]["questions"][0]

    def post(self, action, seat="gm", **body):
        return self.gm.post(f"{self.api}/{seat}/{action}", json=body)

    def answer(self, value=None, seat="gm"):
        question = self.question(seat)["id"]
        return self.post("answers", seat, question=question, value=value).raise_for_status()

    def log(self, seat="gm"):
        return [line["event"]["text"] for line in self.gm.get(f"{self.api}/{seat}/log").json()]


@pytest.fixture
def start(site, gm):
    """Starts an example, or a scenario given as data, with a `Control`'s keys."""

    def start(what="ford", seed=1, **control):
        stated = {"example" if isinstance(what, str) else "scenario": what}
        started = gm.post("/api/battles", json={**stated, "seed": seed, "control": control or None})
        assert started.status_code == 201, started.text
        return Game(site, gm, started.json()["id"])

    return start
