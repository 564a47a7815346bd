import re
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import warroom
from warroom import Attack, Fortify, Game, InputError, Place
from warroom.game.overlays import overlay_of
from warroom.maps.plotting import palette
from warroom.maps.plotting.captions import captioned
from warroom.maps.plotting.ground import ground_of
from warroom.show.picture.marks import Lines, Shape
from warroom.show.picture.saving import plot_picture

CLASSIC = warroom.load_map("classic")
EAST = {"Siam": ("Ann", 9), "China": ("Ann", 4), "India": ("Bob", 3), "Indonesia": ("Bob", 6)}
STATIC = Path(warroom.__file__).parent / "web" / "static"


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def colour_at(figure, x, y):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    across, up = figure.axes[0].transData.transform((x, y))
    return "#" + bytes(np.asarray(canvas.buffer_rgba())[-round(up), round(across), :3]).hex()


def ways(overlay):
    names = CLASSIC.territories
    return [(names[a["source"]], names[a["target"]], a["label"]) for a in overlay.arrows]


@pytest.mark.parametrize("name", ["classic", "turborisk", "conquer-club"])
def test_a_map_shows_every_name_and_bonus_and_none_hides_another(name):
    map = warroom.load_map(name)
    shown = " ".join(texts(map._repr_svg_()))
    assert all(territory in shown for territory in map.territories)
    assert all(f"{home.name} +{home.bonus}" in shown for home in map.continents)
    for a, b in combinations(ground_of(map, has_counters=True).lettering.taken, 2):
        assert min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])) < 2


def test_each_counter_stands_on_its_land_in_its_owners_colour():
    position = warroom.load_position({"Brazil": ("Blue", 77), "China": ("Ann", 12_345)})
    assert {"77", "12k", "1 territory, 12,345 armies"} <= set(texts(position._repr_svg_()))
    figure, points = position.plot(), ground_of(CLASSIC, has_counters=True).points
    for name, colour in ("Brazil", "blue"), ("China", "red"):
        x, y = points[CLASSIC.find(name)]
        assert colour_at(figure, x, y + 40 - 9) == palette.OWNERS[colour]


@pytest.mark.parametrize("turn", [1, -1])
def test_a_hole_is_left_open_whichever_way_its_ring_turns(turn):
    land, lake = ([(a, a), (b, a), (b, b), (a, b)] for a, b in ((0, 300), (100, 200)))
    picture = captioned(
        [Shape(Lines([land, lake[::turn]], closed=True), "#102030")], (700, 300), ""
    )
    figure = plot_picture(picture, None, None)
    assert (colour_at(figure, 50, 190), colour_at(figure, 150, 190)) == ("#102030", palette.SEA)


def test_the_colours_are_the_pages():
    css = "".join(file.read_text("utf-8") for file in sorted(STATIC.glob("board/*.css")))
    owners = re.findall(r"--owner: (#\w+)", css)[:11]
    assert owners == [*palette.OWNERS.values(), palette.NEUTRAL]
    for name in "sea plain wash fog border route halo lettering in-fog aim plan".split():  # noqa: SIM905
        ours = getattr(palette, name.upper().replace("-", "_"))
        assert re.search(rf"--{name}: (#\w+)", css)[1] == ours
    assert palette.oklch(0.62796, 0.25768, 29.234) == "#ff0000"


@pytest.mark.parametrize("rules", ["fog", "light-fog"])
def test_the_guesses_that_stand_for_the_fog_never_show(rules):
    game = Game(4, rules=rules, seed=2).run("greedy", 6)
    seen = game.view(1).position()
    assert seen.hidden_armies
    armies = [n + 500 * (t in seen.hidden_armies) for t, n in enumerate(seen.armies)]
    owners, turned = list(seen.owners), list(seen.hidden_owners)
    for t, other in zip(turned, turned[::-1], strict=True):
        owners[t] = seen.owners[other]
    assert replace(seen, armies=armies, owners=owners)._repr_svg_() == seen._repr_svg_()
    assert game.position()._repr_svg_() != seen._repr_svg_()


def test_advice_in_fog_is_drawn_on_what_the_player_sees():
    true = Game(4, rules="fog", seed=2).run("greedy", 6).position()
    seen = true.seen_by(true.to_move)
    own = true.owners.index(true.to_move)
    answers = (
        warroom.plan_attack(true, territories=true.owners.count(true.to_move) + 1, effort=0.02),
        warroom.guard(true, keep=[CLASSIC.territories[own]], effort=0.02),
        warroom.analyse(true, effort=0),
    )
    for answer in answers:
        assert answer._position._repr_svg_() == seen._repr_svg_()


def test_names_stay_text(tmp_path):
    names = ["</text><script>", r"$\nope$ & co", "Zoë"]
    map = warroom.Map.build("<b>", {"<i>": (1, names)}, [names[:2], names[1:]])
    position = Game(["<u>$^$", "Bob"], map=map, seed=1).position()
    for drawn in map, position:
        drawn.plot(tmp_path / "board.png")
        drawn.plot(tmp_path / "board.svg")
        assert {names[0], "Zoë", "<i>"} <= set(texts((tmp_path / "board.svg").read_text("utf-8")))
    assert "<u>" not in position._repr_html_()


def test_moves_are_drawn_alike_in_every_form():
    words = "place 3 on siam; attack India from Siam once; attack India from Siam; move in all; "
    words += "fortify Siam from China with 2"
    game = warroom.load_position(EAST).game("Ann", 3, seed=1)
    for move in words.split(";"):
        game.play(move)
    objects = [Place("Siam", 1), Place("Siam", 2), Attack("Siam", "India")]
    objects.append({"move": "fortify", "source": "China", "target": "Siam", "armies": 2})
    for form in words, words.split(";"), game.history, objects:
        overlay = overlay_of(form, CLASSIC)
        assert ways(overlay) == [("Siam", "India", "1"), ("China", "Siam", "move 2")]
        assert overlay.labels == {CLASSIC.find("Siam"): "+3"}
    for wrong in 7, [7], "attack Indai from Siam", [Fortify("Atlantis", "Siam")]:
        with pytest.raises(InputError) as refusal:
            game.position().plot(moves=wrong)
        assert refusal.value.argument == "moves"


def test_an_answers_arrows_have_the_numbers_of_its_steps():
    position = warroom.load_position(EAST)
    answers = (
        warroom.plan_attack(position, "Ann", take=["India", "Indonesia"], place=6),
        warroom.guard(position, "Ann", ["China"], 3, fortify=True),
        warroom.analyse(Game(4, seed=3).run("greedy", 4), effort=0).turns[0],
    )
    for answer in answers:
        overlay = overlay_of(answer, CLASSIC)
        numbered = [way for way in ways(overlay) if way[2].isdigit()]
        assert numbered
        assert overlay.labels
        for source, target, number in numbered:
            (line,) = (line for line in overlay.steps if line.startswith(f"{number}. "))
            assert source in line
            assert target in line


def test_a_plot_goes_on_the_axes_given(tmp_path):
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert CLASSIC.plot(tmp_path / "both.png", ax=right) is figure
    assert (left.axison, right.axison) == (True, False)
    assert Image.open(tmp_path / "both.png").size == (640, 480)
    with pytest.raises(InputError, match="one Matplotlib Axes"):
        CLASSIC.plot(ax=[left, right])


def test_moves_given_in_the_place_of_the_file_are_told_where_to_go():
    position = warroom.load_position({"Ural": ("me", 6), "China": ("Bob", 1)})
    with pytest.raises(InputError, match=r"not this Plan.*`moves=`"):
        position.plot(warroom.plan_attack(position, "me", eliminate="Bob"))


def test_map_draw_replaces_its_own_pictures_and_no_other_file(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in ["world.svg", "world.png"] * 2:
        assert cli.json("map draw classic --out", file)["file"] == file
    assert "Kamchatka" in texts(Path("world.svg").read_text())
    Image.new("RGB", (9, 9)).save("artwork.png")
    Path("artwork.svg").write_text("<svg/>")
    Path("notes.png").write_text("Mine")
    for file in "artwork.png", "artwork.svg", "notes.png":
        before = Path(file).read_bytes()
        assert "Pick another name" in cli.refusal("map draw classic --out", file)
        assert Path(file).read_bytes() == before
    assert ".png or .svg" in cli.refusal("map draw classic --out world.gif")
    assert "Cannot write" in cli.refusal("map draw classic --out nowhere/world.svg")
    assert "--out" in cli.refusal("map draw classic")


def test_replay_draws_a_turn_as_the_player_saw_it(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = Game(["Ann", "Bob", "Cy"], rules="fog", seed=2).run("greedy", 6)
    game.save("game.jsonl")
    for flags, view in ("--player Bob", game.view("Bob")), ("", game.public_view()):
        cli.text(f"replay game.jsonl --turn 5 --plot turn.svg {flags}")
        moves = [event for event in view.history if event.turn == 5]
        game.at(turn=5).position().seen_by(view.me).plot("same.svg", moves=moves)
        assert Path("turn.svg").read_text() == Path("same.svg").read_text()


def test_a_notebook_and_an_svg_file_need_no_matplotlib(tmp_path):
    code = (
        "import sys; sys.modules['matplotlib'] = None\n"
        "import warroom; from warroom.cli.main import run\n"
        "assert '<svg' in warroom.Game(3).position()._repr_html_()\n"
        "print(*(run(['map', 'draw', 'classic', '--out', f]) for f in ('a.svg', 'a.png')))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout.endswith("0 2\n")
    assert "plot" in done.stderr


def test_an_outline_is_written_once_and_its_id_means_the_same_in_every_picture():
    paths = {}
    for drawn in CLASSIC, Game(3, seed=1).position(), warroom.generate_map(12, seed=1):
        svg = ElementTree.fromstring(drawn._repr_svg_())
        own = {path.get("id"): path.get("d") for path in svg.find("{*}defs")}
        used = {
            use.get("{http://www.w3.org/1999/xlink}href")[1:] for use in svg.findall(".//{*}use")
        }
        assert used == own.keys()
        assert all(paths.setdefault(id, path) == path for id, path in own.items())
    assert len(CLASSIC._repr_svg_()) < 120_000
