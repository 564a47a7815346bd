"""Long seeds, and the seal that shows that a seed was not changed."""

import json
from collections import Counter
from hashlib import sha256

import pytest

from warroom import Game, InputError
from warroom.game.seal import checked_seal, new_seed, seal
from warroom.game.seeds import DEALS, MOST_LONG_SEED

LONG = 2**127 + 12345


def start_of(seed):
    game = Game(4, rules="missions", seed=seed)
    deal = json.loads(game.record().partition("\n")[0])["deal"]
    return deal, [str(game.view(seat).mission) for seat in range(4)]


@pytest.fixture
def sealed(tmp_path):
    game = Game(3, rules="missions", seed=LONG)
    shown = seal(game)
    game.run(["greedy"] * 3)
    game.save(tmp_path / "game.jsonl")
    return game, shown, tmp_path / "game.jsonl"


def test_the_seal_is_the_hash_that_the_manual_describes(sealed):
    game, shown, path = sealed
    header = json.loads(path.read_text().partition("\n")[0])
    salt = header["notes"]["seal"]["salt"]
    assert shown == sha256(f"{salt}:{header['seed']}".encode()).hexdigest()
    assert seal(game) != shown


def test_replay_checks_and_shows_the_seal(sealed, cli):
    _, shown, path = sealed
    assert shown in cli.text("replay", path)
    assert shown in cli.text("replay", path, "--turn", 3)
    assert cli.json("replay", path)["seal"] == shown


def test_replay_refuses_a_game_played_with_another_seed(sealed, cli, tmp_path):
    other = Game(3, rules="missions", seed=LONG + 1)
    other.notes["seal"] = sealed[0].notes["seal"]
    other.save(tmp_path / "other.jsonl")
    assert "The seal does not fit the seed" in cli.refusal("replay", tmp_path / "other.jsonl")


@pytest.mark.parametrize("noted", ["", 3, [], {}, {"salt": "\ud800", "hash": "0"}, {"hash": None}])
def test_a_damaged_seal_is_refused(noted):
    game = Game(2, seed=1)
    assert checked_seal(game) is None
    game.notes["seal"] = noted
    with pytest.raises(InputError, match="seal"):
        checked_seal(game)


def test_new_seeds_are_long_and_every_bit_varies():
    seeds = [new_seed() for _ in range(100)]
    assert all(2**127 <= seed <= MOST_LONG_SEED for seed in seeds)
    assert all({seed >> bit & 1 for seed in seeds} == {0, 1} for bit in range(127))


def test_no_part_of_a_long_seed_fixes_the_deal_or_the_missions():
    assert start_of(12345) == start_of(12345 + DEALS)
    deal, missions = start_of(LONG)
    for bit in (0, 39, 40, 63, 64, 126):
        other_deal, other_missions = start_of(LONG ^ 1 << bit)
        assert other_deal != deal
        assert other_missions != missions


def test_long_seeds_deal_fairly():
    owners = Counter(start_of(LONG + number)[0][0][0] for number in range(400))
    assert all(65 < owners[seat] < 140 for seat in range(4))


def test_a_long_seed_starts_a_position_too(sealed, tmp_path):
    game = sealed[0].at(turn=2).position().game(seed=MOST_LONG_SEED)
    game.run(["greedy"] * 3)
    game.save(tmp_path / "on.jsonl")
    assert Game.load(tmp_path / "on.jsonl").record() == game.record()
    with pytest.raises(InputError, match="past the limit"):
        Game(2, seed=MOST_LONG_SEED + 1)
