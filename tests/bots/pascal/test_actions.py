"""TurboRisk's list of events, against a reader that rebuilds the board from the list alone."""

from collections import namedtuple

import pytest

import warroom
from warroom import Forfeit, Game, Pass
from warroom.bots.pascal.actions import CONSTANTS, FIELDS, Actions
from warroom.bots.pascal.board import numbering
from warroom.game.bulk import BulkGame

Row = namedtuple(
    "Row",
    "kind turn player opponent source target armies lost killed captured "
    "source_before target_before source_after target_after",
)
CLAIM, PLACE, ROLL, OCCUPY, FORTIFY, START, END, INCOME, TRADE, OUT, OVER = range(1, 12)


def actions_of(view):
    return Actions(view, numbering(view.map).places)


def listed(actions):
    flat = actions.rows()
    return [Row(*flat[at : at + FIELDS]) for at in range(0, len(flat), FIELDS)]


def board_of(view):
    lands = [view.territories[place] for place in numbering(view.map).places[1:]]
    neutral = len(view.players)
    return [(0, 0)] + [
        ((neutral if t.owner is None else t.owner) + 1 if t.armies else 0, t.armies) for t in lands
    ]


def rebuilt(rows, players, board=((0, 0),) * 43):
    owners, armies = map(list, zip(*board, strict=True))
    for row in rows:
        assert min(row) >= 0
        assert (row.source_before, row.target_before) == (armies[row.source], armies[row.target])
        if row.kind == ROLL:
            assert (row.player, row.opponent) == (owners[row.source], owners[row.target])
            armies[row.source] -= row.lost
            armies[row.target] -= row.killed
            assert row.captured == (not armies[row.target]) == (row.armies > 0)
        if row.kind == CLAIM or row.captured:
            owners[row.target] = row.player
        if row.kind in (CLAIM, PLACE, OCCUPY, FORTIFY):
            assert row.armies and owners[row.target] == row.player
        if row.source:
            armies[row.source] -= row.armies
        if row.target:
            armies[row.target] += row.armies
        if row.kind == OUT:
            assert (row.opponent in owners) == (not row.player)
            owners = [players + 1 if owner == row.opponent else owner for owner in owners]
        assert (row.source_after, row.target_after) == (armies[row.source], armies[row.target])
    return list(zip(owners, armies, strict=True))


def test_the_constants_have_their_published_values():
    assert len(CONSTANTS) == 25
    names = (
        "AK_ASSIGNMENT AK_TURN_START AK_CARD_TRADE AK_GAME_END AF_ARMIES AF_CAPTURED AF_TO_AFTER"
    )
    assert [CONSTANTS[name] for name in names.split()] == [1, 6, 9, 11, 7, 10, 14]


@pytest.mark.parametrize("rules", ["classic", "turborisk-game", "dutch"])
@pytest.mark.parametrize("players", [2, 4])
def test_the_list_rebuilds_the_board_after_every_turn(rules, players):
    game = Game(players, rules=rules, seed=players)
    actions, incomes = actions_of(game.view(1)), []

    def note_income(event):
        if game.turns != event.turn:
            incomes.append(game.view().players[game.mover].income)

    while not game.over:
        game.run("greedy", turns=5, until=note_income)
        assert rebuilt(listed(actions), players) == board_of(game.view(1))
    rows = listed(actions)
    assert rows == listed(actions_of(game.view(0)))
    rolls = [(r.attacker_loses, r.defender_loses) for e in game.history for r in e.rolls]
    assert [(row.lost, row.killed) for row in rows if row.kind == ROLL] == rolls
    assert [row.armies for row in rows if row.kind == INCOME] == incomes
    assert [row.kind for row in rows if row.kind in (START, END)] == [START, END] * game.turns
    out = [event.eliminated + 1 for event in game.history if event.eliminated is not None]
    assert [row.opponent for row in rows if row.kind == OUT] == out
    assert rows[-1][:1] + rows[-1][2:7] == (OVER, game.winner + 1, 0, 0, 0, 1)
    assert [row.turn for row in rows[:42]] == list(range(1, 43))


def test_a_turn_places_what_its_income_and_trades_bring():
    game = Game(4, rules="turborisk-game", seed=3).run("greedy", turns=60)
    rows = listed(actions_of(game.view(0)))
    turns = {row.turn for row in rows if row.kind == END}
    assert any(row.kind == TRADE for row in rows)
    for turn in turns:
        own = [row for row in rows if row.turn == turn]
        brought = sum(row.armies for row in own if row.kind in (INCOME, TRADE))
        assert brought == sum(row.armies for row in own if row.kind == PLACE)


def test_a_position_starts_an_empty_list_and_an_undo_shortens_it():
    game = Game(3, seed=1).run("greedy", turns=7).position().game(seed=2)
    view = game.view(0)
    actions, start = actions_of(view), board_of(view)
    assert not listed(actions)
    game.run("greedy", turns=4)
    assert rebuilt(listed(actions), 3, start) == board_of(view)
    moves = len(game.history)
    for _ in range(9):
        game.undo()
    game.run("random", until=lambda _: len(game.history) > moves)
    assert rebuilt(listed(actions), 3, start) == board_of(view)
    assert listed(actions) == listed(actions_of(view))


def test_a_forfeit_is_an_elimination_by_nobody():
    game = Game(4, seed=1).run("greedy", turns=3)
    game.play(Forfeit(game.mover))
    game.run("random", turns=60)
    rows = listed(actions_of(game.view(0)))
    assert next(row[2:4] for row in rows if row.kind == OUT) == (0, 4)
    assert any(row.opponent == 5 for row in rows)
    assert rebuilt(rows, 4) == board_of(game.view(0))


def test_territories_that_nobody_claims_are_dealt():
    game = Game(3, seed=1)
    assert game.view().unclaimed
    while game.view().phase == "claim":
        game.play(Pass())
    assert rebuilt(listed(actions_of(game.view(0))), 3) == board_of(game.view(0))


def test_a_tournament_lists_what_a_recorded_game_does():
    lists = []

    class Reader(warroom.Bot):
        actions = None

        def fortify(self, view):
            self.actions = self.actions or actions_of(view)
            lists.append(listed(self.actions))

    bots, bulk = [warroom.load_bot("greedy"), Reader, warroom.load_bot("random")], BulkGame(3)
    for seed in (1, 2):
        bulk.play_anew(seed, bots)
        in_bulk, lists[:] = lists[:], []
        Game(3, seed=seed).run(bots)
        assert in_bulk == lists != []
        lists.clear()
