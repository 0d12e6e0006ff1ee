"""Players who join from their own devices: through a real proxy, and by a QR code."""

import io
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.web.test_pages import BOTH, PHONE, answer
from tests.web.test_server import serving

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
NAME = "table.localhost"
"""Chromium takes any such name to be this machine, and warroom does not."""


def program(name):
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {name} is on PATH.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as unused:
        return unused.getsockname()[1]


@contextmanager
def nginx(folder, port, table_port):
    """Runs the manual's recipe on loopback, with a self-signed certificate."""
    certify = f"req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={NAME}"
    files = ["-keyout", folder / "table.key", "-out", folder / "table.crt"]
    subprocess.run([program("openssl"), *certify.split(), *files], check=True, capture_output=True)
    recipe = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    ours = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8750": f"127.0.0.1:{table_port}",
        "table.example.org": NAME,
        "/etc/ssl": str(folder),
    }
    for theirs, mine in ours.items():
        assert theirs in recipe
        recipe = recipe.replace(theirs, mine)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
        f"http {{ access_log off; {scratch} {recipe} }}",
        encoding="utf-8",
    )
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", folder / "nginx.conf"]) as proxy:
        try:
            while not (folder / "pid").exists():  # It is written once the port is open.
                assert proxy.poll() is None
                time.sleep(0.02)
            yield
        finally:
            proxy.terminate()


def test_a_battle_is_played_through_nginx_and_a_wrong_host_is_refused(tmp_path, browse):
    port = free_port()
    public, secure = f"https://{NAME}:{port}", {"ignore_https_errors": True}
    with serving(tmp_path / "data", 0, "--url", public) as link:
        url = httpx.URL(link)
        token = url.params["token"]
        with nginx(tmp_path, port, url.port):
            gm = browse(f"{public}/?token={token}", **secure)
            gm.select_option("#quick-players", "links")
            gm.click("#quick .primary")
            links = [gm.input_value(f"[data-link={seat}]") for seat in BOTH]
            assert all(each.startswith(f"{public}/battles/") for each in links)
            gm.close()

            players = [browse(each, **secure) for each in links]
            for player in players:
                player.wait_for_selector("body[data-live]")
                cookies = player.context.cookies()
                assert cookies and all(each["secure"] and each["httpOnly"] for each in cookies)
            # Neither page is reloaded, so only its socket can tell it of the other's roll.
            while not players[0].locator(".verdict").count():
                for player, dice in zip(players, ("+++0", "---0"), strict=True):
                    player.fill("[name=dice]", dice)
                    answer(player, "[data-roll]")
                players[0].wait_for_selector(".verdict, [name=dice]")
            for player in players:
                expect(player.locator(".verdict")).to_contain_text("Victory for Attackers")
                player.close()

            own = {"Host": f"{NAME}:{port}", "Authorization": f"Bearer {token}"}
            with httpx.Client(headers=own, verify=False, trust_env=False) as client:
                battles = f"https://127.0.0.1:{port}/api/battles"
                assert client.get(battles).status_code == 200
                for wrong, reason in (
                    ({"Host": "other.example"}, "does not answer to that name"),
                    ({"Origin": "https://other.example"}, "Another site's page"),
                ):
                    refused = client.get(battles, headers=wrong)
                    assert refused.status_code == 403 and reason in refused.json()["error"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_a_phone_joins_by_the_qr_code_on_the_gms_screen(site, start, browse, monkeypatch, theme):
    monkeypatch.setattr(site.services, "lan_origin", site.url)
    game = start(links=BOTH)
    gm = browse(site.link, visit=False, color_scheme=theme)
    gm.goto(f"{game.url}/gm#invite")
    seen = gm.locator(".invitation:has([data-link=side1]) .qr").screenshot()
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(seen)))

    phone = browse(code.text, **PHONE)
    expect(phone.locator("#heading")).to_contain_text("You command Margrave's Host")
    answer(phone, "[data-roll]")
    expect(gm.locator("#story")).to_contain_text("Margrave's Host rolled")
