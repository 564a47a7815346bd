"""Advice on positions that the next turn decides, checked by playouts."""

import json
from statistics import correlation, fmean

import pytest
from endgames import stand_off
from plain_positions import capital_in_danger, cheap_kill, last_capital, last_round, playouts

import warroom
from warroom import Game, InputError, analyse, review, win_chances
from warroom.game.bulk import take_luck, throw_from
from warroom.judge.threats import deed
from warroom.odds.build import COMPILED

pytestmark = pytest.mark.skipif(not COMPILED, reason="it needs many trials")
SEEDS = range(3)
EFFORT = 0.3


def quiet(position):
    post = position.map.territories[position.owners.index(position.to_move)]
    return f"place all on {post}; end turn"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["last capital", "cheap kill", "last round"])
def test_a_game_that_is_as_good_as_decided_reads_so(kind, seed):
    made = {"last capital": last_capital, "cheap kill": cheap_kill}
    position = made[kind](seed)[0] if kind in made else last_round(seed)
    shares = playouts(position)
    winner = shares.index(max(shares))
    assert shares[winner] >= 0.9
    assert win_chances(position, effort=EFFORT)[winner] > shares[winner] - 0.1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_win_that_is_there_comes_first(seed):
    position, capital = last_capital(seed)
    best = analyse(position, effort=EFFORT).turns[0]
    assert best.win > 0.98 and best.steps[-1].target == capital
    assert best.reasons[0].startswith("It wins the game at once")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_threat_is_named_and_met(seed):
    position, capital = capital_in_danger(seed)
    found = analyse(position, effort=EFFORT, tries=["pass"])
    assert playouts(position, "pass; end turn")[1] >= 0.9
    threat = found.threats[0]
    assert threat[:3] == ("Bob", "win", capital) and threat.chance > 0.8
    assert f"by taking {capital}" in threat.text and threat.text in str(found)
    best, idle = found.turns[0], next(turn for turn in found.turns if turn.tried)
    assert all(threat.chance < 0.5 for threat in best.threats if threat.kind == "win")
    assert idle.win < 0.1 and idle.threats[0].kind == "win" and not idle.close
    assert "Bob wins next turn" in idle.reasons[0]


def test_the_best_turn_says_which_threat_it_meets_though_the_others_meet_it_too():
    best = analyse(capital_in_danger(0)[0], effort=EFFORT).turns[0]
    assert best.reasons[0].startswith("It cuts the chance that Bob wins next turn")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_quiet_turn_that_leaves_the_kill_is_priced_at_what_it_wins(seed):
    position, _ = cheap_kill(seed)
    found = analyse(position, effort=EFFORT, tries=[quiet(position)])
    best, tried = found.turns[0], next(turn for turn in found.turns if turn.tried)
    truth = playouts(position, quiet(position))[0]
    assert truth <= 0.1 and abs(tried.win - truth) <= tried.noise + 0.05
    assert "eliminate Cy" in best.summary and "takes their 5 cards" in " ".join(best.reasons)
    assert any("Bob" in reason for reason in tried.reasons)


def test_no_turn_gains_because_it_fails():
    """The attack is all but hopeless. After it fails, `marshal` would still have made the kill."""
    position, _ = cheap_kill(0)
    view = position.game().view()
    source, target = next(
        (s, t) for s in view.mine for t in s.enemies if t.armies == 12 > s.armies + 9
    )
    words = f"place all on {source}; attack {target} from {source} or stop; play on"
    tried = next(t for t in analyse(position, effort=EFFORT, tries=[words]).turns if t.tried)
    assert tried.win < tried.success + 0.15


@pytest.mark.parametrize("rules", ["classic", "missions", "turborisk", "global-domination,blitz"])
def test_a_turn_tried_in_its_own_words_has_its_own_price(rules):
    view = Game(4, rules=rules, seed=8).run("greedy", turns=13).view()
    words = [turn.words for turn in analyse(view, effort=0.1).turns]
    turns = analyse(view, effort=0.1, tries=words[:2]).turns
    assert sum(turn.tried for turn in turns) == len(words[:2])
    for own in (turn for turn in turns if turn.tried):
        twin = next(turn for turn in turns if not turn.tried and turn.words == own.words)
        assert (own.win, own.steps, own.threats) == (twin.win, twin.steps, twin.threats)
        assert own.reasons and own.noise > 0


def test_steps_read_as_a_plan_and_not_as_one_throw_of_the_dice():
    found = analyse(Game(4, seed=8).run("greedy", turns=21), effort=0.1)
    attacks = [step for turn in found.turns for step in turn.steps if step.kind == "attack"]
    assert attacks and not any("against" in step.text for step in attacks)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("atack India from Siam", "Did you mean 'attack'"),
        ("attack India from Siam", "reinforcements must be placed"),
        ("place 1 on Siam", "reinforcements must be placed"),
        ("place 99 on Siam", "not 99"),
        ("place all on India", "not yours"),
        ("place all on Siam; attack Peru from Siam", "No border"),
        ("place all on Siam; attack India from Siam; attack Ural from China", "no earlier attack"),
        (
            "place all on Siam; attack India from Siam; fortify New Guinea from India",
            "let no armies",
        ),
        ("place all on Siam; attack India from Siam; place 2 on Siam", "before the attacks"),
        ("place all on Siam; fortify Indonesia from Siam; attack India from Siam", "over by then"),
        ("place all on Siam; end turn; end turn", "Nothing can follow"),
        ("trade", "no set"),
        ("claim Siam", "no part of a turn"),
    ],
)
def test_a_turn_that_cannot_be_played_is_refused(words, cause):
    with pytest.raises(InputError, match=cause) as caught:
        analyse(stand_off(30), effort=0, tries=[words])
    assert caught.value.argument == "tries"


def test_the_command_tries_turns(cli, tmp_path):
    position, capital = capital_in_danger(0)
    position.save(path := tmp_path / "board.json")
    found = cli.json(
        "analyse --effort 0.1", path, "--try", "pass", "--try", f"place all on {capital}"
    )
    assert [turn["tried"] for turn in found["turns"]].count(True) == 2
    assert {"player", "kind", "target", "chance"} <= found["threats"][0].keys()
    assert json.dumps(found) and "--try" in cli.refusal("analyse", path, "--try", "dance")


@pytest.mark.parametrize("rules", ["classic", "dutch", "risiko"])
def test_the_luck_that_is_taken_off_has_no_bias_and_follows_the_losses(rules):
    view = warroom.load_position({"Siam": (0, 30), "India": (1, 20)}, rules=rules).game(0).view()
    lucks, leads = [], []
    for seed in range(600):
        game = view.sample(seed)
        throw_from(game, seed)
        game.play("attack India from Siam")
        while game.view().phase == "defend":
            game.play("defend with 2")
        luck = take_luck(game)
        assert luck[0] == -luck[1] and take_luck(game) == [0, 0]
        lucks.append(luck[0])
        leads.append(game.view().players[0].armies - game.view().players[1].armies)
    assert abs(fmean(lucks)) < 3 * (fmean(luck**2 for luck in lucks) / 600) ** 0.5
    assert correlation(lucks, leads) > 0.7


@pytest.mark.parametrize("seed", SEEDS)
def test_a_review_sees_what_the_next_player_does_with_a_quiet_turn(seed):
    position, _ = cheap_kill(seed)
    game = position.game(seed=seed)
    for move in quiet(position).split(";"):
        game.play(move)
    found = review(game, effort=EFFORT)
    [mistake], [turn] = found.mistakes, found.turns
    assert 0.6 < mistake.cost <= turn.win[0] and "eliminate Cy" in mistake.better
    assert f" on {game.history[0].move.territory}" in mistake.played


def test_choice_and_luck_add_up_to_the_chart_and_no_cost_passes_the_chance():
    game = Game(4, rules="five-rounds", seed=3).run(["greedy", "random", "marshal", "turtle"])
    found = review(game, effort=0.1)
    ends = [*(turn.win for turn in found.turns[1:]), found.win]
    for turn, end in zip(found.turns, ends, strict=True):
        change = end[turn.player] - turn.win[turn.player]
        assert abs(turn.choice + turn.luck - change) <= turn.noise + 1e-9
        assert 0 <= -turn.choice <= turn.win[turn.player]


def test_small_plain_losses_are_inaccuracies():
    game = stand_off(1).game(seed=1)
    game.play("place 2 on Siam")
    game.play("pass")
    game.play("fortify Indonesia from Siam")
    found = review(game, effort=0)
    texts = [slip.text for slip in found.inaccuracies]
    assert [text.split()[1] for text in texts] == ["gave", "skipped", "left"]
    assert "32 armies on Indonesia" in texts[2] and all(
        text in " ".join(str(found).split()) for text in texts
    )
    sound = stand_off(1).game(seed=1).run("marshal", turns=1)
    assert not review(sound, effort=0).inaccuracies


def test_a_rival_who_is_called_you_is_not_taken_for_the_player():
    assert deed((0, "eliminate", 1), ["You", "Bob"], 1) == "“You” eliminates you next turn"
    assert deed((1, "eliminate", 0), ["You", "Bob"], 0) == "Bob eliminates you next turn"
