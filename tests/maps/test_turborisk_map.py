"""TurboRisk's board."""

import warroom
from warroom.match.offer import Offer


def borders(map):
    names = map.territories
    return {frozenset((names[t], names[n])) for t, row in enumerate(map.borders) for n in row}


def test_it_differs_from_the_classic_board_in_three_borders():
    classic, board = warroom.load_map(), warroom.load_map(" TurboRisk ")
    assert (board.territories, board.continents) == (classic.territories, classic.continents)
    assert (len(borders(board)), sum(map(len, board.borders))) == (82, 164)
    assert borders(board) - borders(classic) == {frozenset(("Mongolia", "Ural"))}
    missing = {frozenset(("China", "Ural")), frozenset(("China", "Siberia"))}
    assert borders(classic) - borders(board) == missing
    assert Offer().map("turborisk") is board


def test_it_knows_turborisks_names():
    board = warroom.load_map("turborisk")
    theirs = ["Yamal-Nemets", "Kazakhstan", "taymyr", "Yakut", "Buryat", "Koryak", "Western US"]
    ours = ["Ural", "Afghanistan", "Siberia", "Yakutsk", "Irkutsk", "Kamchatka"]
    assert [board.territories[board.find(n)] for n in theirs] == [*ours, "Western United States"]


def test_games_and_positions_on_it_read_back(tmp_path):
    game = warroom.Game(3, map="turborisk", seed=1).run("greedy", turns=6)
    game.save(tmp_path / "game.jsonl")
    game.position().save(tmp_path / "position.json")
    loaded = warroom.Game.load(tmp_path / "game.jsonl")
    assert loaded.position() == warroom.load_position(tmp_path / "position.json") == game.position()
    assert loaded.view()["Koryak"].name == "Kamchatka"


def test_a_users_file_of_that_name_still_opens(tmp_path, monkeypatch, request):
    (tmp_path / "turborisk.map").write_bytes((request.path.parent / "isles.map").read_bytes())
    monkeypatch.chdir(tmp_path)
    assert len(warroom.load_map("turborisk").territories) != 42
