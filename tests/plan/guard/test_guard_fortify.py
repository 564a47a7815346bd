"""A guard that may also fortify, against every turn that the engine allows."""

import random
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest
from test_guard import holds, placed

import warroom

RULES = [
    {"fortify": "neighbour"},
    {"fortify": "connected"},
    {"fortify": "none"},
    {"fortify": "neighbour", "fortify_moves": 2},
    {"fortify": "neighbour", "fortify_moves": 3, "fortify_twice": False},
    {"fortify": "connected", "fortify_moves": "unlimited"},
]
REAR = {"Siam": ("me", 2), "China": ("me", 1), "Mongolia": ("me", 9), "India": ("Bob", 7)}


def small_board(seed, rules):
    rng, board = random.Random(seed), warroom.load_map()
    area = [rng.randrange(42)]
    while len(area) < 6:
        area.append(rng.choice([t for s in area for t in board.borders[s] if t not in area]))
    owners = ["me"] * 4 + ["Bob", rng.choice(["Bob", "Cy"])]
    land = {
        board.territories[t]: (who, rng.randint(1, 3)) for t, who in zip(area, owners, strict=True)
    }
    return warroom.load_position(land, rules={"game": rules}), rng.sample(
        area[:4], rng.randint(1, 3)
    )


def ready_to_fortify(position):
    return replace(position, to_move=0, phase="attack").game(seed=0)


def with_armies(position, armies):
    """A game fills the territories that a position leaves out, and this empties them again."""
    pairs = zip(position.armies, armies, strict=True)
    return replace(position, armies=tuple(after if before else 0 for before, after in pairs))


def boards_after_fortifying(position):
    games, found = [ready_to_fortify(position)], {(position.armies, ())}
    for game in games:
        for move in game.view().legal_moves() if game.mover == 0 else ():
            if isinstance(move, warroom.Fortify):
                for armies in range(1, game.view()[str(move.source)].movable + 1):
                    after = game.at()
                    after.play(warroom.Fortify(str(move.source), str(move.target), armies))
                    board = after.position()
                    if (board.armies, board.arrived) not in found:
                        found.add((board.armies, board.arrived))
                        games.append(after)
    return {armies for armies, _ in found}


def followed(position, result):
    """The board once the engine has taken the guard's moves, which it refuses if illegal."""
    posts = [position.map.find(name) for name, n in result.placement.items() for _ in range(n)]
    game = ready_to_fortify(placed(position, posts))
    for move in result.fortify:
        assert game.mover == 0
        game.play(move)
    return with_armies(position, game.position().armies)


@pytest.mark.parametrize("seed", range(18))
def test_small_boards_get_the_best_of_all_placements_and_moves(seed):
    position, kept = small_board(seed, RULES[seed % len(RULES)])
    place = seed // 6 if seed % 6 < 3 else seed // 12  # several moves make many boards
    own = [t for t, owner in enumerate(position.owners) if owner == 0]
    boards = set()
    for posts in combinations_with_replacement(own, place):
        boards |= boards_after_fortifying(placed(position, posts))
    best = max(holds(with_armies(position, armies), kept, 2) for armies in boards)
    names = [position.map.territories[t] for t in kept]
    result = warroom.guard(position, "me", names, place, fortify=True, reinforcements=2)
    assert result.hold == pytest.approx(best, abs=1e-11)
    assert result.hold == pytest.approx(holds(followed(position, result), kept, 2), abs=1e-11)
    assert result.hold >= warroom.guard(position, "me", names, place, reinforcements=2).hold
    assert result.optimal


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ({"fortify": "connected"}, [("Mongolia", "Siam", 8)]),
        ({"fortify": "neighbour"}, []),
        ({"fortify": "none"}, []),
        ({"fortify_moves": 2}, [("Mongolia", "China", 8), ("China", "Siam", 8)]),
    ],
)
def test_the_rules_decide_how_far_a_stack_comes(rules, moves):
    result = warroom.guard(REAR, "me", "Siam", 3, fortify=True, rules={"game": rules})
    assert [tuple(move.values()) for move in result.to_dict()["fortify"]] == moves
    assert result.hold == pytest.approx(1 - warroom.battle(10, 13 if moves else 5).win)


def test_moves_already_made_in_the_turn_count():
    game = ready_to_fortify(warroom.load_position(REAR, rules={"game": {"fortify_moves": 2}}))
    game.play(warroom.Fortify("Mongolia", "China", 3))
    result = warroom.guard(game.position(), "me", "Siam", 0, fortify=True)
    assert [(move.source, move.armies) for move in result.fortify] == [("China", 3)]


def test_the_report_and_the_sheet_say_what_moves():
    rules = {"game": {"fortify": "connected"}}
    result = warroom.guard(REAR, "me", "Siam", 3, fortify=True, rules=rules)
    assert "Then fortify Siam from Mongolia with 8 armies." in str(result)
    assert result.to_csv().split() == [
        "territory,place,fortify,armies",
        "Siam,3,8,13",
        "Mongolia,0,-8,1",
    ]


def test_a_guard_that_is_not_told_the_armies_says_the_income():
    with pytest.raises(warroom.InputError, match="the income would be 3"):
        warroom.guard(REAR, "me", "Siam")


def test_the_engine_holds_as_often_as_the_guard_says():
    land = REAR | {"Indonesia": ("Bob", 6), "Japan": ("me", 4)}
    position = warroom.load_position(land, rules={"game": {"fortify": "connected"}})
    result = warroom.guard(position, "me", ["Siam", "China"], 4, fortify=True)
    after, rival, trials, held = followed(position, result), result.rivals[0], 600, 0
    kept = [position.map.find(name) for name in result.keep]
    for seed in range(trials):
        game = after.game(rival.seat, rival.reinforcements, seed)
        while move := rival.plan.next_move(game):
            game.play(move)
        held += all(game.position().owners[t] == 0 for t in kept)
    assert result.fortify
    error = (result.hold * (1 - result.hold) / trials) ** 0.5
    assert held / trials == pytest.approx(result.hold, abs=3.5 * error)
