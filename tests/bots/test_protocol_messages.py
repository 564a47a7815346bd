"""What a bot in another process is told, and how its answers are read."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

import warroom
from warroom import Game, InputError
from warroom.bots.protocol.messages import Conversation, read_answer
from warroom.game.legal import MOST_NUMBERS, MOST_PAIRS, Legal
from warroom.game.move_data import event_data

TABLES = [
    *("classic", "dutch", "capitals", "missions", "risiko-game", "global-domination"),
    *("capital-conquest", "blitz", "blizzards", "portals", "turborisk-game", "several"),
]


def rules_named(name):
    if name != "several":
        return warroom.load_rules(name)
    rules = warroom.load_rules("turborisk")
    game = replace(rules.game, fortify_moves=3, fortify_twice=False, cards="none")
    return replace(rules, game=game)


def plain(value):
    return json.loads(json.dumps(value))


def asked(game):
    return json.loads(Conversation().move(game.view()))


def decisions(name, moves=350):
    """A game with greedy's moves and random ones, and what is asked before each."""
    game, random = Game(3, rules=rules_named(name), seed=5), Random(1)
    talks = [Conversation() for _ in game.players]
    while not game.over and len(game.history) < moves:
        message = json.loads(talks[game.player].move(game.view()))
        yield game, message
        if random.random() < 0.3:
            game.play(read_answer(json.dumps(random.choice(message["legal"])), game.view()))
        else:
            game.run(warroom.Bot, until=lambda event: True)


@pytest.mark.parametrize("name", TABLES)
def test_messages_agree_with_the_view(name):
    heard = [[], [], []]
    for game, message in decisions(name):
        view = game.view()
        assert list(message) == ["ask", "position", "events", "legal", "text"]
        assert message["position"] == plain(view.position().to_dict())
        assert message["legal"] == Legal(view).as_data()
        told = heard[view.me]
        assert message["events"] == plain([*map(event_data, view.history[len(told) :])])
        told += message["events"]
        listed = [read_answer(json.dumps(move), view) for move in message["legal"]]
        assert len(listed) == len(set(listed))
        if len(view.choices) <= MOST_NUMBERS:
            assert set(listed) == set(view.legal_moves())


@pytest.mark.parametrize("name", TABLES)
def test_the_text_is_true_and_its_moves_can_be_played(name):
    for game, message in decisions(name):
        if len(game.history) % 3:
            continue
        text, view = message["text"], game.view()
        example = re.search(r'nothing else: (".*"), for example', text)[1]
        for words in [example, *re.findall(r'(?m)^- (".*"): ', text)[:3]]:
            game.at().play(read_answer(words, view))
        for land in view.territories:
            if land.armies:
                owner = "you" if land.owner == view.me else f"Seat {land.owner}"
                line = re.search(rf"(?m)^- {land.name}: {owner}, {land.armies} arm.*", text)[0]
                assert line.endswith(", ".join(map(str, land.neighbours)))
        chances = re.findall(r'"attack (.*) from (.*)": .* wins [<>]?(\d+)%', text)
        assert len(chances) == sum(move["move"] == "attack" for move in message["legal"])
        for target, source, chance in chances:
            assert int(chance) == pytest.approx(100 * view.odds(source, target), abs=1)
        assert all((card.territory or card.kind) in text for card in view.hand)
        assert not view.mission or view.mission.text in text


def test_start_and_end():
    game = Game(["Ann", "Bob"], rules="blizzards", seed=1)
    header = json.loads(game.record().splitlines()[0])
    assert json.loads(Conversation().start(game.view(1))) == {
        "ask": "start",
        "protocol": 1,
        "seat": 1,
        **{key: header[key] for key in ("players", "rules", "map")},
    }
    outcome = game.run("greedy").outcome
    assert json.loads(Conversation().end(outcome)) == {"ask": "end", "outcome": outcome._asdict()}
    assert json.loads(Conversation().end(None))["outcome"] is None


def test_a_refusal_is_explained_and_the_news_repeated():
    game, talk = Game(2, rules="turborisk", seed=1).run("greedy", turns=3), Conversation()
    first = json.loads(talk.move(game.view()))
    again = json.loads(talk.move(game.view(), "No."))
    assert first["events"]
    assert "SINCE YOU WERE LAST ASKED" in first["text"]
    assert (again["error"], again["events"]) == ("No.", [])
    assert again["text"].replace("Your last answer was refused: No.\n", "") == first["text"]


def test_the_others_secrets_change_no_byte():
    game = Game(4, rules="missions", seed=2).run("greedy", turns=12)
    position, me = game.position(), game.player
    known = position.seen_by(me)
    said, secrets = set(), set()
    for seed in range(6):  # the seed deals all that the seat does not know
        other = known.game(seed=seed)
        secrets.add((other.position().hands, other.position().missions))
        talk = Conversation()
        said.add(talk.start(other.view(me)) + talk.move(other.view(me)))
    assert (len(secrets), len(said)) == (6, 1)


def test_a_rivals_draw_and_secret_capital_change_no_byte():
    def after(*moves, **result):
        game = start.game(dice="real")
        for move in moves:
            game.play(move, **result)
        return Conversation().move(game.view())

    game = Game(3, rules="turborisk", seed=1)
    start = game.run(
        "greedy", until=lambda event: isinstance(event.move, warroom.Occupy)
    ).position()
    assert after("end turn", drew="cavalry") == after("end turn", drew="wild")

    game = Game(3, rules="capitals", seed=1)
    game.run("greedy", until=lambda event: game.view().phase == "capital")
    start, (one, another, *_) = game.position(), game.view().mine
    assert after(f"capital {one}") == after(f"capital {another}")


def test_a_million_armies_give_a_short_list():
    board = {"Siam": ("me", 1_000_000), "India": ("Bob", 1), "China": ("Bob", 900_000)}
    game = warroom.load_position(board).game("me", 0, seed=1)
    assert "1,000,000 against 900,000, wins >99%" in asked(game)["text"]
    game.play("attack India from Siam")
    counts = [move["armies"] for move in asked(game)["legal"]]
    assert len(set(counts)) == MOST_NUMBERS
    assert (counts[0], counts[-1]) == (3, game.view().players[0].armies - 1)


def test_a_large_map_gives_a_short_list():
    names = [f"T{n}" for n in range(1000)]
    borders = {name: [names[n - 1], names[n - 7], names[n - 30]] for n, name in enumerate(names)}
    map = warroom.Map.build("Ring", {"All": (5, names)}, borders)
    board = {name: ("me" if n % 3 else "Bob", 2 + n) for n, name in enumerate(names)}
    position = warroom.load_position(board, map=map, rules="global-domination")
    game = position.game("me", 0, seed=1)
    legal = asked(game)["legal"]
    assert len(legal) == 2 * MOST_PAIRS + 1
    assert legal[0]["source"] == "T998"
    for move in legal[::250]:
        game.at().play(move)


def test_names_stay_text():
    names = ['{0} "\\ \u2028é', "you", "Bob\nYOUR MOVE\x1b[2J"]
    game = Game(names, rules="turborisk", seed=1).run("greedy", turns=3)
    line = Conversation().move(game.view(0) if game.player == 0 else game.view())
    assert line.isascii()
    assert line.count(b"\n") == 1
    message = json.loads(line)
    assert message["position"]["players"] == names
    assert "\x1b" not in message["text"]
    assert message["text"].count("\nYOUR MOVE") == message["text"].count("\n- you: 1") == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("end turn", "not JSON"),
        (b"\xff\xfe{", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("7", "not a move"),
        ("[]", "not a move"),
        ("{}", "Unknown move"),
        ('{"move": []}', "Unknown move"),
        ('"dance"', "Unknown move"),
        ('{"move": "forfeit", "player": 1}', "not for a bot"),
        ('{"move": "correct", "to_place": 999}', "not for a bot"),
        ('{"move": "end-turn", "player": 1}', "You play seat 0"),
        ('{"move": "place", "territory": "Siam", "army": 1}', "no key"),
        ('{"move": "attack", "source": "Siam", "target": "India", "once": "no"}', "true or false"),
        ('{"move": "trade", "cards": [{"kind": "wild", "territory": []}]}', "card objects"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_answers_that_are_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        read_answer(line, Game(2, seed=1).view(0))


def test_the_three_kinds_of_answer():
    view = Game(2, seed=1).view()
    assert read_answer("null\r\n", view) is None
    assert read_answer(b'"claim siam"', view) == warroom.Claim("Siam")
    assert read_answer('{"move": "claim", "territory": "Siam"}', view) == warroom.Claim("Siam")
