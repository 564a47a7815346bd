import json
import mimetypes
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import warroom
from warroom.web.respond import respond
from warroom.web.routes import ROUTES
from warroom.web.server import create_app


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("odds?armies=20&vs=3&vs=5:bunker&vs=2", "odds 20 3 5:bunker 2"),
        ("odds?armies=9:high=+1&vs=4&stop-at=3&exact", "odds 9:high=1 4 --stop-at 3 --exact"),
        (
            "odds?armies=9&vs=4&simulate=99&seed=1&blitz=1",
            "odds 9 4 --simulate 99 --seed 1 --blitz",
        ),
        ("odds?armies=3,000&vs=3000", "odds 3000 3000"),
        ("roll?attack=2&defence=2:bunker&explain=true", "roll 2 2:bunker --explain"),
        ("table?armies=9&vs=7&rules=risiko", "table 9 7 --rules risiko"),
        ("need?vs=3&vs=5&chance=80%25&keep=2", "need 3 5 --chance 80 --keep 2"),
        ("hold?armies=20&defender=wall&fighting=1", "hold 20 --defender wall --fighting"),
        ("defend?dice=6&dice=4&armies=5&vs=2", "defend 6 4 --battle 5 2"),
        ("defend?dice=6-4", "defend 6 4"),
        ("advise?armies=12&vs=8&worth=5", "advise 12 8 --worth 5"),
        ("blitz?armies=20&vs=15:wall&leave=2", "blitz 20 15:wall --leave 2"),
        (
            "missile?armies=9:missiles=1&vs=4&vs=2&attack=5-2-1&defence=4-3",
            "missile 9:missiles=1 4 2 --attack 5-2-1 --defence 4-3",
        ),
        ("odds?armies=20&vs=3&vs=9&rolls=6&rules=blitz", "odds 20 3 9 --rolls 6 --rules blitz"),
        ("odds?armies=9&vs=7&exact&rules=blitz", "odds 9 7 --exact --rules blitz"),
        ("odds?armies=9&vs=7&rules=blitz", "odds 9 7 --rules blitz"),
        ("table?armies=9&vs=7&rules=blitz&stop_at=0", "table 9 7 --rules blitz --stop-at 0"),
        ("advise?armies=12&vs=8&rules=blitz", "advise 12 8 --rules blitz"),
        ("rules", "rules"),
    ],
)
def test_routes_return_what_the_command_prints(server, cli, path, line):
    assert server.ask(f"/api/{path}") == (200, cli.json(line))


@pytest.mark.parametrize(
    ("query", "line", "field"),
    [
        ("armies=1&vs=3", "1 3", "armies"),
        ("armies=9", "9", "vs.0"),
        ("armies=9&vs=0&vs=3:bunkr", "9 0 3:bunkr", "vs.1"),
        ("armies=9:wall&vs=3", "9:wall 3", "armies"),
        ("armies=9&vs=3&leave=x", "9 3 --leave x", "leave"),
        ("armies=9&vs=3&blitz&stop_at=2", "9 3 --blitz --stop-at 2", "stop_at"),
    ],
)
def test_bad_input_gets_the_commands_message(server, cli, query, line, field):
    message = re.sub(r"^warroom: (--\S+: )?|( See --\S+)?\n", "", cli.refusal(f"odds {line}"))
    assert server.ask(f"/api/odds?{query}") == (400, {"detail": message, "field": field})


def test_the_page_answers_two_dice_against_two_armies_in_a_tournament():
    query = "armies=3&vs=2&dice=2&dice=1&rules=risiko-tournament"
    assert json.loads(respond("page/defend", query)[1])["pick"] == "Roll two dice"


def test_an_answer_states_its_modifiers():
    odds = warroom.campaign("9:leader", ["2:wall", 3, "1:wall", "4:leader,low=1"])
    assert odds.assumed.endswith(
        "classic rules; the attacker has leader (+1 to the highest die); in battles 1 and 3 the "
        "defender has wall (one more die); in battle 4 the defender has leader and low=1."
    )
    for answer in (warroom.roll(3, "2:wall"), warroom.win_table(3, "2:wall")):
        assert "; the defender has wall (one more die)" in answer.assumed


def test_no_request_names_a_file(server, tmp_path):
    (tmp_path / "house.toml").write_text("version = 1")
    status, body = server.ask(
        "/api/odds?armies=9&vs=3&" + urlencode({"rules": tmp_path / "house.toml"})
    )
    assert (status, body["detail"][:14]) == (400, "Unknown preset")


@pytest.mark.parametrize(
    "path",
    [
        "table?armies=5000&vs=5000",
        "odds?armies=5000&vs=4999&rules=dutch",
        "odds?armies=99&vs=99&simulate=1e8",
        "odds?armies=5000000:dice=6&vs=5000000:dice=6",
        "advise?armies=2&vs=5000000",
    ],
)
def test_huge_questions_are_refused_while_small_ones_go_on(server, path):
    with ThreadPoolExecutor() as pool:
        huge = pool.submit(server.ask, f"/api/{path}")
        assert server.ask("/api/odds?armies=9&vs=3")[0] == 200
        status, body = huge.result()
    assert (status, "limit on work" in body["detail"]) == (422, True)


VALUES = st.sampled_from(
    [
        *"0123579",
        "",
        "12",
        "-1",
        "1e999",
        "3:d1",
        "4:each=+9",
        "6:zombie,clamp",
        "dutch",
        "\0",
        "100%",
    ]
) | st.text(max_size=4)


@settings(max_examples=400)
@given(st.sampled_from(sorted(name for name in ROUTES if "play/" not in name)), st.data())
def test_no_query_crashes(name, data):
    usual = {"armies": "7", "vs": "4", "rows": "5", "columns": "5", "attack": "3", "defence": "2"}
    names = ROUTES[name].parameters
    query = {key: value for key, value in usual.items() if key in names}
    query |= data.draw(st.dictionaries(st.sampled_from(names), VALUES, max_size=3))
    assert respond(name, urlencode(query))[0] in (200, 400, 422)


def test_openapi_describes_every_route(server, cli):
    paths = server.ask("/openapi.json")[1]["paths"]
    public = [
        "odds",
        "roll",
        "table",
        "need",
        "hold",
        "defend",
        "advise",
        "blitz",
        "missile",
        "rules",
    ]
    assert set(paths) == {f"/api/{name}" for name in public}
    odds = paths["/api/odds"]["get"]
    assert {"armies", "vs"} <= {parameter["name"] for parameter in odds["parameters"]}
    described = odds["responses"]["200"]["content"]["application/json"]["schema"]["properties"]
    assert set(described) == set(cli.json("odds 3 2"))


def test_every_route_names_a_function():
    assert all(callable(route.answer) for route in ROUTES.values())


def test_the_pages_types_do_not_come_from_the_system():
    types = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
    for suffix in types:
        mimetypes.add_type("text/plain", suffix)  # as a Windows registry may have it
    create_app()
    assert {suffix: mimetypes.guess_type(f"a{suffix}")[0] for suffix in types} == types


def test_a_busy_port_and_a_wrong_pyodide_are_explained(server, cli, tmp_path):
    assert "--port" in cli.refusal("serve --no-open --port", server.port)
    said = cli.refusal("site", tmp_path / "site", "--pyodide", tmp_path)
    assert "pyodide.mjs" in said
    assert "--pyodide: Cannot read" in said
    assert not (tmp_path / "site").exists()
