"""Marshal keeps a capital that a rival could take."""

import pytest

import warroom

BOARD = warroom.load_map("classic")
RULES = "global-domination", "capital-conquest"
SEEDS = range(5)


def after_a_turn(tmp_path, seed, **armies):
    """The board after our turn. Siam is the one capital that Cy lacks."""
    owners = dict.fromkeys(BOARD.territories, "Cy")
    for region, owner in ("Asia", "me"), ("Australia", "me"), ("North America", "Bob"):
        owners |= {BOARD.territories[t]: owner for t in BOARD.region(region)}
    owners |= {"Middle East": "Cy", "Japan": "Bob"}
    armies = {"Middle East": 22, "Brazil": 20, "Peru": 20, "Greenland": 12} | armies
    capitals = {"Siam": "capital of me", "Brazil": "capital of Cy", "Peru": "capital of Bob"}
    rows = [
        f"{name},{owner},{armies.get(name, 1)},{capitals.get(name, '')}"
        for name, owner in sorted(owners.items(), key=lambda held: held[1] != "me")
    ]
    path = tmp_path / "board.csv"
    path.write_text("\n".join(["territory,owner,armies,modifiers", *rows]))
    game = warroom.load_position(path, rules=RULES).game(0, 8, seed)
    game.run(["marshal", None, None], turns=1)
    assert game.faults == ()
    return game.view(0)


def chance_to_lose_siam(view):
    """Cy's stack, with its income, against the guard, once it has come through India."""
    assert view["Middle East"].owner != view.me
    force = view["Middle East"].armies + view.players[view["Middle East"].owner].income
    return view.odds("India", "Siam", force - view["India"].armies, view["Siam"].armies)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("armies", [{"Siam": 4, "Kamchatka": 20}, {"Siam": 24}])
def test_it_guards_a_capital_behind_the_front(tmp_path, seed, armies):
    assert chance_to_lose_siam(after_a_turn(tmp_path, seed, **armies)) < 0.25
