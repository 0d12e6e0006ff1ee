"""Where other devices reach the table: on the local network, or through a proxy."""

import socket
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from warroom import WarroomError
from warroom.cli.main import run
from warroom.web import addresses, server

CARDS = {"vboxnet0": "192.168.56.1", "wlan0": "10.0.0.7", "lo": "127.0.0.1"}


@pytest.fixture
def network(monkeypatch):
    """A machine with those cards. Gives its one socket, which is a mock."""
    sockets = MagicMock(AF_INET=socket.AF_INET, SOCK_DGRAM=socket.SOCK_DGRAM)
    cards = {
        name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in CARDS.items()
    }
    states = {name: SimpleNamespace(isup=True) for name in CARDS}
    monkeypatch.setattr(addresses, "socket", sockets)
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: cards)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: states)
    sockets.socket.return_value.__exit__.return_value = False
    return sockets.socket.return_value.__enter__.return_value


def test_phones_get_the_default_routes_address_and_nothing_is_sent_to_find_it(network):
    network.getsockname.return_value = ("10.0.0.7", 50000)
    assert addresses.lan_address() == "10.0.0.7"
    assert [name for name, *_ in network.method_calls] == ["connect", "getsockname"]
    addresses.socket.socket.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)


def test_a_network_with_no_router_still_has_an_address(network):
    network.connect.side_effect = OSError("Network is unreachable")
    assert addresses.lan_address() == "192.168.56.1"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Table.Example:443/", "https://table.example"),
        ("http://10.0.0.7:8750", "http://10.0.0.7:8750"),
        ("http://[fd00::7]:80", "http://[fd00::7]"),
        ("https://bücher.example:8443", "https://xn--bcher-kva.example:8443"),
    ],
)
def test_an_address_is_spelt_as_a_browser_spells_it(typed, origin):
    assert addresses.read_origin(typed) == origin


@pytest.mark.parametrize(
    "typed",
    [
        *("", "table.example", "ftp://table.example", "https://table.example:99999"),
        *("https://table.example/war", "https://gm@table.example", "https://table.example/?a"),
    ],
)
def test_an_address_that_links_cannot_begin_with_is_refused(typed):
    with pytest.raises(WarroomError, match="Give --url an address such as"):
        addresses.read_origin(typed)


def test_the_address_on_the_command_line_is_the_one_that_the_table_uses(monkeypatch, capsys):
    monkeypatch.setattr(server, "server_for", serving := MagicMock())
    monkeypatch.setattr(server, "signal", MagicMock())
    monkeypatch.setattr(server.sys, "setswitchinterval", MagicMock())
    assert run(["serve", "--no-browser", "--port", "0", "--url", "https://Table.example/"]) == 0
    assert serving.call_args.args[0].lan_origin == "https://table.example"
    assert "https://table.example/?token=" in capsys.readouterr().err


def socket_through(site, path, host, origin):
    """Connects to the test's server, and only says that it was asked for under another name."""
    line = socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])))
    return connect(f"ws://{host}{path}", sock=line, origin=origin)


@pytest.mark.parametrize(
    ("public", "host"),
    [
        ("https://table.example", "table.example"),
        ("https://table.example", "table.example:443"),
        ("https://table.example:8443", "table.example"),
        ("http://table.example:8080", "table.example:8080"),
        ("https://table.example", "127.0.0.1:8750"),
    ],
)
def test_a_player_joins_and_plays_through_a_proxy(site, start, monkeypatch, public, host):
    monkeypatch.setattr(site.services, "lan_origin", public)
    game = start(links=["side1"])
    invitation = game.invitation("side1")
    assert invitation["link"].startswith(f"{public}/battles/")
    with site.client() as proxy:
        entered = proxy.get(invitation["link"].removeprefix(public), headers={"Host": host})
        assert entered.headers["location"] == f"/battles/{game.number}/side1"
        cookie, *flags = entered.headers.get_list("set-cookie")[0].split("; ")
        assert ("Secure" in flags) == (public.startswith("https") and "example" in host)

        live = f"{game.api}/side1/live?token={invitation['token']}"
        answer = {"question": game.question()["id"], "value": None}
        sent = {"Host": host, "Origin": public, "Cookie": cookie}
        with socket_through(site, live, host, public) as line:
            proxy.post(f"{game.api}/side1/answers", json=answer, headers=sent).raise_for_status()
            assert line.recv(30) == "changed"


def test_a_proxys_address_admits_no_other_name_or_page(site, start, gm, monkeypatch):
    monkeypatch.setattr(site.services, "lan_origin", "https://table.example")
    assert gm.get("/api/battles", headers={"Host": "other.example"}).status_code == 403
    live = f"{start().api}/gm/live?token={site.services.gm_token}"
    for origin in ("https://other.example", "http://table.example", "null", ""):
        sent = {"Host": "table.example", "Origin": origin}
        assert gm.get("/api/battles", headers=sent).status_code == 403
    with pytest.raises(InvalidStatus):
        socket_through(site, live, "table.example", "https://other.example")


@pytest.mark.slow
@pytest.mark.parametrize(
    "sent", [{"Host": "table.example"}, {"Origin": "https://table.example"}], ids=str
)
def test_the_gms_new_link_leads_back_through_the_proxy(fresh_site, sent):
    fresh_site.services.lan_origin = "https://table.example"
    with fresh_site.client(fresh_site.services.gm_token) as gm:
        link = gm.post("/api/revoke", headers=sent).json()["link"]
    assert link == f"https://table.example/?token={fresh_site.services.gm_token}"
