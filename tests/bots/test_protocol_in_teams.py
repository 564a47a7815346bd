"""A bot in another process is told of its team, and every move that it is offered is legal."""

import json

from warroom import Game
from warroom.bots.protocol.messages import Conversation, read_answer


def test_the_messages_offer_a_teammates_land():
    game = Game(["Ann", "Bob", "Cy", "Di"], rules="doubles", seed=1).run("greedy").at(turn=1)
    view = game.view()
    told = json.loads(Conversation().move(view))
    friendly = {t.name for t in view.territories if t.owner in (0, 2)}
    assert {move["territory"] for move in told["legal"]} == friendly
    assert {move.territory.name for move in view.legal_moves()} == friendly
    for words in ("in a team with Cy", "Cy (teammate), ", "cannot attack a teammate"):
        assert words in told["text"]
    theirs = view.players[2].territories[0]
    before = theirs.armies
    game.play(read_answer(f'"place 2 on {theirs}"', view))
    assert theirs.armies == before + 2


def test_the_end_names_every_winner():
    outcome = Game(4, rules="doubles", seed=1).run(["random", "greedy"] * 2).outcome
    assert json.loads(Conversation().end(outcome))["outcome"]["winners"] == [1, 3]
