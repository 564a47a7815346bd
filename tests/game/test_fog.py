"""What shows under fog, what is remembered, and the guesses for the rest."""

import json
import sys
from dataclasses import replace
from random import Random

import pytest
from tables import FOGS, fog_rules
from trp import script

import warroom
from warroom import Attack, EndTurn, Forfeit, Fortify, Game, InputError, LastSeen, Place, Trade
from warroom.bots.protocol.messages import Conversation
from warroom.game.bulk import BulkGame
from warroom.game.game import replayed

MODES = ["classic", "doubles", "turborisk,portals,blizzards", "capitals", "missions", "dutch"]


def shown(position, seat):
    """The territories whose owners show, and those whose armies do, straight from the rules."""
    rules, everything = position.rules.game, set(range(len(position.owners)))
    if position.phase in ("claim", "over"):
        return everything, everything
    teams = len(position.players) // rules.team_size
    own = {t for t, o in enumerate(position.owners) if o is not None and o % teams == seat % teams}
    near = own | {other for t in own for other in position.map.borders[t]}
    reach = {"all": everything, "adjacent": near, "none": own}
    frozen = set(position.map.blizzards)
    asked = set(position.battle) if position.phase == "defend" else set()
    met = asked if asked & own else set()
    return reach[rules.fog_owners] | frozen | met, reach[rules.fog_armies] | frozen


@pytest.mark.parametrize(("fog", "mode"), [*zip(FOGS * 2, MODES + MODES[:4], strict=True)])
def test_each_view_shows_what_the_rules_say_and_recalls_the_rest(fog, mode):
    game = Game(4, rules=fog_rules(fog, mode), seed=3)
    views, recalled = [game.view(seat) for seat in range(4)], [{} for _ in range(4)]

    def check(event):
        true = game.position()
        for view, memory in zip(views, recalled, strict=True):
            owners, armies = shown(true, view.me)
            assert {t.number for t in view.territories if t.visible} == armies
            assert {t.number for t in view.territories if t.owner_visible} == owners
            assert all(view.territories[t].owner == true.owners[t] for t in owners)
            assert all(view.territories[t].armies == true.armies[t] for t in armies)
            memory |= {t: (true.owners[t], true.armies[t], true.turn) for t in armies}
            for t in view.territories:
                if t.last_seen and t.last_seen.armies and t.last_seen.turn:
                    assert t.last_seen == memory[t.number]
            if true.phase != "claim":
                assert all(bool(player.territories) == player.alive for player in view.players)

    game.run("greedy", turns=10, until=check)
    assert game.turns == 11


def test_a_one_way_border_shows_only_the_way_that_it_leads():
    position = Game(3, rules="turborisk,fog", seed=1).run("greedy", turns=1).position()
    map = position.map
    siam, indonesia = map.find("Siam"), map.find("Indonesia")
    borders = [
        tuple(o for o in row if (t, o) != (siam, indonesia)) for t, row in enumerate(map.borders)
    ]
    owners = [{siam: 0, indonesia: 1}.get(t, 2) for t in range(len(borders))]
    one_way = replace(
        position, map=replace(map, borders=tuple(borders)), owners=owners, sightings=()
    )
    game = one_way.game(2, seed=0)
    assert game.view(1)["Siam"].visible
    assert not game.view(0)["Indonesia"].owner_visible


def middle(fog, mode="classic", players=4, turns=9):
    return Game(players, rules=fog_rules(fog, mode), seed=2).run("greedy", turns=turns)


@pytest.mark.parametrize("fog", FOGS)
@pytest.mark.parametrize("mode", ["doubles", "capitals", "missions"])
def test_fillings_differ_and_keep_to_what_was_seen(fog, mode):
    game = Game(4, rules=fog_rules(fog, mode), seed=2).run("random", turns=9)
    assert not game.over
    for view in (game.view(), game.view((game.player + 1) % 4), game.public_view()):
        known = view.position()
        assert known == game.position().seen_by(view.me) == known.seen_by(view.me)
        filled = [make(seed=n) for make in (view.sample, known.game) for n in range(3)]
        assert len({table.position().armies for table in filled}) >= 3
        for table in filled:
            true = replace(table.position())  # which checks it
            assert {*true.owners} - {None} == {p.seat for p in view.players if p.alive}
            seen = table.public_view() if view.me is None else table.view(view.me)
            again = seen.position()
            assert (again.owners, again.armies) == (known.owners, known.armies)
            assert (again.hidden_armies, again.last_seen) == (known.hidden_armies, known.last_seen)
            assert table.run("greedy", turns=3).faults == ()


@pytest.mark.parametrize("fog", FOGS)
def test_undo_at_records_and_positions_keep_each_memory(fog, tmp_path):
    def known(game):
        return [game.view(seat).position() for seat in range(4)]

    game = middle(fog, "turborisk", turns=6)
    moves, then, events = len(game.history), known(game), tuple(game.view(1).history)
    assert any(t.last_seen and not t.visible for t in game.view(1).territories)
    game.position().save(tmp_path / "true.json")
    then[1].save(tmp_path / "own.json")
    assert known(warroom.load_position(tmp_path / "true.json").game(seed=1)) == then
    assert warroom.load_position(tmp_path / "own.json") == then[1]
    game.run("greedy", turns=4)
    assert known(replayed(game.record())) == known(game) != then
    assert len(game.view(1).history) > len(events)
    while len(game.history) > moves:
        game.undo()
    assert (known(game), game.view(1).history) == (then, events)
    assert known(game.run("greedy").at(moves)) == then


def test_the_fog_lifts_at_the_end():
    game = Game(3, rules="fog", seed=1).run("greedy")
    for view in (game.view(0), game.view(2), game.public_view()):
        assert all(t.visible for t in view.territories)
        assert view.position().armies == game.position().armies
        assert [event.move for event in view.history] == [event.move for event in game.history]


def test_a_summary_gives_no_guess_as_a_fact():
    game = middle(FOGS[0])
    assert {(p["territories"], p["armies"]) for p in game.to_dict()["players"]} == {(None, None)}
    known = game.view().position()
    assert str(known).count("?") == len(known.hidden_armies) + len(known.hidden_owners)


@pytest.mark.parametrize("fog", FOGS)
def test_a_sheet_has_question_marks_for_the_guesses(fog, tmp_path):
    known = middle(fog).view().position()
    (path := tmp_path / "own.csv").write_text(known.to_csv())
    read = warroom.load_position(path, rules=known.rules)
    assert read.players == tuple(known.players[seat] for seat in sorted({*known.owners}))
    assert (read.hidden_armies, read.hidden_owners) == (known.hidden_armies, known.hidden_owners)


def test_a_program_is_told_what_is_hidden_and_gets_no_guess_in_prose():
    game = staged(("adjacent", "none"))
    game.play(Place("Alberta"))
    message = json.loads(Conversation().move(game.view()))
    rows = {row["territory"]: row for row in message["position"]["territories"]}
    assert message["position"] == game.view().position().to_dict()
    assert (rows["Alaska"]["visible"], rows["Alaska"]["owner_visible"]) == (False, True)
    assert "- Alaska: a, armies hidden by fog;" in message["text"]
    assert "- a: 0 cards; totals hidden by fog" in message["text"]
    assert '"attack Alaska from Alberta": 31 against an unseen stack' in message["text"]
    assert "wins " not in message["text"].partition("YOUR MOVE")[2].replace("it wins", "")


PROGRAM = """
import json, random, sys
random.seed(1)
for line in sys.stdin:
    if legal := json.loads(line).get("legal"):
        print(json.dumps(random.choice(legal[:6])), flush=True)
"""


@pytest.mark.parametrize("fog", [FOGS[0], FOGS[-1]])
def test_a_program_that_knows_nothing_of_fog_plays_on(fog, tmp_path):
    (path := tmp_path / "any.py").write_text(PROGRAM)
    bots = [f"exec:{sys.executable} {path}", "greedy", "random"]
    game = Game(3, rules=fog_rules(fog, "dutch,turborisk"), seed=1).run(bots, turns=12)
    assert game.faults == game.slips == ()
    assert any(event.player == 0 and event.rolls for event in game.history)


def test_a_script_resumes_in_mid_turn(tmp_path):
    (path := tmp_path / "eager.trp").write_text(script())
    whole = Game(3, rules="fog,turborisk", seed=1).run(path, turns=6)
    moves = next(n for n, event in enumerate(whole.history) if event.battle and event.turn > 1)
    resumed = replayed(whole.at(moves + 1).record())
    resumed.run(path, turns=7 - resumed.turns)
    assert resumed.history == whole.history


def staged(fog):
    """Seat 0 holds Alaska, and so sees Alberta but not Ontario. Seat 1 is to attack."""
    map = warroom.load_map("classic")
    owners = [{"Alaska": 0, "Ontario": 2, "Peru": 2}.get(name, 1) for name in map.territories]
    hands = ((), tuple(card for card in map.cards if card.kind == "infantry")[:3], ())
    position = warroom.Position(
        map, fog_rules(fog), ("a", "b", "c"), owners, [30] * 42, hands=hands
    )
    return position.game(1, 1, seed=1)


def test_a_move_is_told_as_far_as_its_territories_show():
    game = staged(("adjacent", "adjacent"))
    game.play("trade")
    game.play(Place("Brazil", 2))
    game.play(Place("Alberta"))
    game.play(Attack("Brazil", "Peru", stop_at=25))
    game.play(Attack("Alberta", "Ontario", stop_at=25))
    game.play(Attack("Kamchatka", "Alaska", stop_at=25))
    game.play(Fortify("Brazil", "Argentina", 3))
    true, seen = game.history, game.view(0).history
    assert [event.move for event in seen] == [
        Trade([warroom.Card("infantry")] * 3),
        true[2].move,
        Attack("Alberta", ""),
        Attack("Kamchatka", "Alaska"),
        EndTurn(),
    ]
    assert (seen[2].lost, seen[2].killed, seen[2].defender) == (true[4].lost, 0, None)
    assert seen[3].rolls == true[5].rolls
    assert game.view(1).history == true
    assert game.view(0).position().discards == () != game.position().discards
    assert [type(event.move) for event in game.public_view().history] == [Trade, EndTurn]


def test_an_attack_on_an_unseen_stack_tells_only_its_rolls_and_its_defender():
    game = staged(("none", "none"))
    game.play(Place("Alberta"))
    view = game.view(1)
    assert view["Alaska"].last_seen is None
    game.play(Attack("Alberta", "Alaska", once=True))
    assert view.history[-1].rolls == game.history[-1].rolls
    assert view["Alaska"].last_seen == LastSeen(0, None, 1)
    assert view["Alaska"].armies < 10
    assert game.view(0)["Alberta"].last_seen == LastSeen(1, None, 1)


@pytest.mark.parametrize("rules", ["doubles", "doubles,fog"])
def test_teammates_see_each_others_cards(rules):
    game = Game(4, rules=rules, seed=1).run("greedy", turns=8)
    true = game.position().hands
    assert all(true)
    assert game.view(1).position().hands == (None, true[1], None, true[3])
    assert game.view(1).sample(1).position().hands[3] == true[3]
    assert {event.player for event in game.view(1).history if event.drew} == {1, 3}


def test_what_cannot_have_fog_is_refused_with_the_reason():
    position = middle(FOGS[0]).position()
    with pytest.raises(InputError, match="cannot have fog"):
        Game(3, rules="fog", dice="real")
    with pytest.raises(InputError, match="cannot have fog"):
        position.game(dice="real")
    with pytest.raises(InputError, match="without seeing the defenders"):
        Game(3, rules=replace(fog_rules(("all", "none")), stop_when_outnumbered=True))
    with pytest.raises(InputError, match="another side's sight"):
        position.seen_by(0).seen_by(1)
    with pytest.raises(InputError, match="needs rules with fog"):
        replace(position.seen_by(0), rules=warroom.load_rules("classic")).game()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"visible": "no"}, "true or false"),
        ({"last_seen": 3}, "an object is needed"),
        ({"last_seen": {"owner": 7}}, "The seat last seen on"),
        ({"last_seen": {"armies": -1}}, "armies last seen on"),
        ({"visible": False, "owner": 0}, "from the side that holds it"),
    ],
)
def test_unsound_fog_in_a_file_is_refused(change, message, tmp_path):
    path = tmp_path / "own.json"
    middle(FOGS[0], turns=1).view(0).position().save(path)
    data = json.loads(path.read_text())
    data["territories"][0] |= change
    path.write_text(json.dumps(data))
    with pytest.raises(InputError, match=message):
        warroom.load_position(path)


@pytest.mark.parametrize(("fog", "mode"), [*zip(FOGS * 2, MODES[::-1] + MODES[:4], strict=True)])
def test_bots_play_the_same_legal_game_in_bulk(fog, mode):
    bots = [*map(warroom.load_bot, ["greedy", "random", "blob", "horde"])]
    bulk = BulkGame(4, rules=fog_rules(fog, mode, round_limit=10))
    for seed in range(2):
        bulk.play_anew(seed, bots)
        game = Game(4, rules=bulk.rules, seed=seed).run(bots)
        assert bulk.faults == game.faults == ()
        assert bulk.position() == game.position()


def test_guesses_stay_sound_as_players_leave():
    for seed in range(10):
        game, chance = (
            Game(6, rules=fog_rules(FOGS[seed % 5], "turborisk"), seed=seed),
            Random(seed),
        )
        while not game.run("greedy", turns=7).over:
            living = [player.seat for player in game.view().players if player.alive]
            for seat in range(6):
                for position in (view := game.view(seat)).position(), view.sample(seed).position():
                    assert {*position.owners} - {None} == {*living}
            game.play(Forfeit(chance.choice(living)))
