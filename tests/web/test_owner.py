"""The owner's key: who is asked for it, what it opens, and where it is printed."""

import asyncio
import http.client
import json
import re
import socket
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import fastapi
import pytest
import segno
from guests import run_apart
from pages import JSON, PHONE, Server
from playwright.sync_api import expect

import warroom
from warroom.web import addresses
from warroom.web.owner import Owner
from warroom.web.refusal import RefusedError
from warroom.web.routes import BROWSER_ONLY, ROUTES
from warroom.web.senders import read_url
from warroom.web.server import create_app
from warroom.web.welcome import announce

URL = "https://risk.example.org"
FORM = json.dumps({"seats": [{"name": "Red"}, {"bot": "greedy"}]})
OPEN = {"odds", "roll", "table", "need", "hold", "defend", "advise", "blitz", "missile", "rules"}


def bearing(key):
    return {"Authorization": f"Bearer {key}"}


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--url", URL, command="play") as server:
        server.key = re.search(r"#key=(\S+)", server.first_line)[1]
        status, state = server.ask("/api/play/games", "POST", FORM, **JSON, **bearing(server.key))
        assert status == 200
        server.game = state["id"]
        yield server


@pytest.fixture(autouse=True)
def no_chosen_key(monkeypatch):
    monkeypatch.delenv("WARROOM_KEY", raising=False)


def closed_routes(game):
    """Every route of the application itself, so that none can be added without being tried."""
    for route in create_app().routes:
        name = route.path.removeprefix("/api/")
        if route.path.startswith("/api/") and name not in OPEN and not name.startswith("page/"):
            path = re.sub(r"\{.*?\}", "0", route.path.replace("{id}", game))
            yield from ((method, path) for method in route.methods - {"HEAD"})


def test_every_route_but_the_calculator_is_closed(locked):
    routes = list(closed_routes(locked.game))
    assert len(routes) >= sum("play/" in name for name in ROUTES) - len(BROWSER_ONLY)
    for method, path in routes:
        # A room's routes may say that there is no such room before they look at the key.
        allowed = (401, 404) if path.startswith("/api/rooms/") else (401,)
        for key in ({}, bearing(locked.key[:-1])):
            status, answer = locked.ask(path, method, "{}", **JSON, **key)
            assert status in allowed, (method, path)
            assert "Red" not in str(answer)
    assert locked.ask(f"/api/play/games/{locked.game}", **bearing(locked.key))[0] == 200


def test_the_calculator_and_the_pages_stay_open(locked):
    for path in ("/", "/play", "/api/odds?armies=5&vs=3", "/api/page/campaign?armies=5&vs=3"):
        status, answer = locked.ask(path)
        assert status == 200
        assert locked.key not in str(answer)


def test_one_address_may_ask_only_so_many_large_questions():
    app = create_app(url=URL)
    endpoints = app.routes[1].endpoint.func.__self__
    endpoints.large_questions.spend("192.0.2.1", 120)

    def status(address, query):
        scope = {"type": "http", "query_string": query, "client": (address, 1)}
        request = fastapi.Request(scope, asyncio.Event().wait)
        return run_apart(endpoints.calculator("table", request)).status_code

    assert status("192.0.2.1", b"armies=900&vs=900") == 429
    assert status("192.0.2.1", b"armies=9&vs=9") == 200
    with mock.patch("warroom.web.server._in_worker", return_value=(200, "{}")):
        assert status("192.0.2.2", b"armies=900&vs=900") == 200


def test_only_the_header_carries_the_key(locked):
    key, path = locked.key, "/api/play/options"
    assert locked.ask(path, Authorization=f"bearer {key}")[1]["reachable"] == URL
    assert locked.ask(f"{path}?key={key}")[0] == 401
    assert locked.ask(path, Cookie=f"key={key}")[0] == 401
    for wrong in (
        key,
        f"Basic {key}",
        "Bearer",
        f"Bearer {key}x",
        "Bearer é",
        "Bearer " + "x" * 9000,
    ):
        assert locked.ask(path, Authorization=wrong)[0] == 401
    assert locked.headers(path)["WWW-Authenticate"] == "Bearer"


def test_a_proxy_may_keep_or_change_the_host(locked):
    headers = bearing(locked.key) | {"Origin": URL, "X-Forwarded-For": "192.0.2.9"}
    path = "/api/play/options"
    assert locked.ask(path, **headers)[0] == 200
    assert locked.ask(path, **headers, Host="risk.example.org")[0] == 200
    assert locked.ask(path, **headers, Host="other.example")[0] == 403
    assert locked.ask(path, **headers | {"Origin": "https://other.example"})[0] == 403


@pytest.mark.parametrize(
    "sign", ["Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP"]
)
def test_a_loopback_server_refuses_what_a_proxy_passed_on(server, sign):
    assert server.ask("/api/play/options")[1]["reachable"] is None
    status, answer = server.ask("/api/play/options", **{sign: "127.0.0.1"})
    assert (status, "--url" in answer["detail"]) == (401, True)
    assert server.ask("/api/odds?armies=5&vs=3", **{sign: "127.0.0.1"})[0] == 200


def test_a_proxy_that_adds_no_header_is_known_by_its_old_http(server):
    with closing(socket.create_connection(("127.0.0.1", server.port))) as connection:
        connection.sendall(b"GET /api/play/options HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            assert response.status == 401


def test_which_servers_need_a_key(monkeypatch):
    assert not any(Owner(host).needs_key for host in ("127.0.0.1", "::1", "LocalHost", "127.0.0.2"))
    assert all(Owner(host).needs_key for host in ("0.0.0.0", "::", "", "0", "192.0.2.7", "laptop"))
    assert Owner("127.0.0.1", URL).needs_key
    assert len({Owner("::").key for _ in range(20)}) == 20
    monkeypatch.setenv("WARROOM_KEY", " a-key-of-my-own-choosing\n")
    assert Owner("127.0.0.1").needs_key
    assert Owner("::").has_key({"authorization": "Bearer a-key-of-my-own-choosing"})


def test_a_key_that_no_header_can_carry_is_refused_unquoted(monkeypatch, cli):
    monkeypatch.setenv("WARROOM_KEY", "two wörds")
    said = cli.refusal("serve --no-open --port 0")
    assert "WARROOM_KEY" in said
    assert "wörds" not in said


@pytest.mark.parametrize(("key", "is_limited"), [("short", True), ("long" * 5, False)])
def test_only_a_short_key_has_its_tries_limited(monkeypatch, key, is_limited):
    monkeypatch.setenv("WARROOM_KEY", key)
    owner, right = Owner("::"), {"authorization": f"Bearer {key}"}
    assert all(owner.has_key(right) for _ in range(200))
    assert not any(owner.has_key({"authorization": f"Bearer {n}"}) for n in range(100))
    if is_limited:
        with pytest.raises(RefusedError, match="10 wrong keys a minute"):
            owner.has_key(right)
    else:
        assert owner.has_key(right)


def test_a_url_is_read_as_a_browser_writes_it(cli):
    assert read_url(" HTTPS://Risk.Example.org:443/ ") == URL
    assert read_url("http://[::1]:8080") == "http://[::1]:8080"
    for bad in ("risk.example.org", f"{URL}/risk", f"{URL}:99999", "https://a@b", "http://[:]", ""):
        assert "--url" in cli.refusal("serve --no-open --port 0 --url", bad)


@pytest.fixture
def printed(monkeypatch, capsys):
    """What a server would print on a computer with these network cards."""
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "off": "192.168.9.9", "wifi": "10.0.0.7"}
    found = {card: [SimpleNamespace(family=socket.AF_INET, address=a)] for card, a in cards.items()}
    stats = {card: SimpleNamespace(isup=card != "off") for card in cards}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: stats)

    def start(host, path):
        owner = Owner(host)
        link = announce(owner, host, 80, None, path, "")
        return owner.key, link, capsys.readouterr().out

    return start


def test_a_loopback_server_says_how_to_let_friends_in(printed):
    key, link, text = printed("127.0.0.1", "/play")
    assert link == "http://127.0.0.1:80/play"
    assert "--host 0.0.0.0" in text
    assert key not in text
    assert "█" not in text


def test_a_shared_server_names_the_likeliest_address(printed):
    key, link, text = printed("0.0.0.0", "/play")
    assert link == f"http://127.0.0.1:80/play#key={key}"
    assert link in text.partition("\n")[0]
    assert "leads to http://10.0.0.7:80\n" in text
    assert "--url http://172.17.0.1:80\n" in text
    assert "192.168.9.9" not in text


def test_no_printed_code_holds_the_key(printed, capsys):
    assert "█" not in printed("0.0.0.0", "/play")[2]
    text = printed("0.0.0.0", "/")[2]
    segno.make("http://10.0.0.7:80/").terminal(compact=True)
    assert "█" not in text.replace(capsys.readouterr().out, "")
    assert "█" in text


def test_a_chosen_key_is_never_printed(printed, monkeypatch):
    monkeypatch.setenv("WARROOM_KEY", "sesame&co")
    _, link, text = printed("0.0.0.0", "/play")
    assert link.endswith("#key=sesame%26co")
    assert "sesame" not in text
    assert "could be guessed" in text


def test_a_page_without_the_key_says_what_to_do_and_takes_it(locked, visit):
    page = visit(f"{locked.url}/play?edit", PHONE)
    expect(page.get_by_text("Ask the host for the room’s link")).to_be_visible()
    page.goto(f"{locked.url}/play?game={locked.game}")
    for pasted, said in (("two words", "Paste the whole link"), ("wrong", "not the owner’s key")):
        page.get_by_label("The link, or your key").fill(pasted)
        page.get_by_role("button", name="Open").click()
        expect(page.get_by_role("alert")).to_contain_text(said)
    page.get_by_label("The link, or your key").fill(f"{locked.url}/play#key={locked.key}")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="All games")).to_be_visible()
    assert all("401" in fault for fault in page.faults)
    page.faults.clear()


def test_the_printed_link_opens_the_games_and_leaves_no_key_in_an_address(locked, visit):
    page, asked = visit(f"{locked.url}/#key={locked.key}"), []
    page.on("request", lambda request: asked.append(request.url))
    assert locked.key not in page.url
    page.get_by_role("link", name="Play", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").first.click()
    assert warroom.Game.load(download.value.path()).players[0] == "Red"
    page.get_by_text("Open your games on another device").click()
    expect(page.get_by_role("img", name="as a QR code")).to_be_visible()
    link = page.get_by_role("textbox", name="The link with your key")
    expect(link).to_have_value(f"{URL}/play#key={locked.key}")
    assert not any(locked.key in url for url in asked)


def test_a_guest_needs_no_owners_key_and_keeps_their_seat_after_a_bad_link(locked, visit):
    asked = json.dumps({"seats": [None, None]})
    room = locked.ask("/api/rooms", "POST", asked, **JSON, **bearing(locked.key))[1]
    asked = json.dumps({"invite": room["invite"], "name": "Red"})
    key = locked.ask(f"/api/rooms/{room['id']}/join", "POST", asked, **JSON)[1]["key"]
    for guests_key in (key, room["key"], room["invite"]):
        assert locked.ask("/api/play/options", **bearing(guests_key))[0] == 401
        assert locked.ask("/api/rooms", **bearing(guests_key))[0] == 401
    page = visit(f"{locked.url}/play?room={room['id']}#seat={key}", PHONE)
    seated = page.get_by_text("Move my seat to another device")
    expect(seated).to_be_visible()
    page.goto(f"{locked.url}/play")
    page.get_by_role("link", name="Back to your room").click()
    expect(seated).to_be_visible()
    page.goto(locked.url)
    page.goto(f"{locked.url}/play?room={room['id']}#seat=made-up")
    expect(seated).to_be_visible()
    assert all("401" in fault for fault in page.faults)
    page.faults.clear()
