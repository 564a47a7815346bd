"""The state of a game that begins on an empty board."""

from warroom.errors import InputError
from warroom.game.arranging import expect_no_fog
from warroom.game.engine.board import board_for
from warroom.game.engine.state import State
from warroom.game.seeds import WEATHER, seed_for
from warroom.maps.map import Map
from warroom.maps.weather import weathered
from warroom.rules.values import Rules


def empty_table(map: Map, rules: Rules, names: tuple[str, ...], seed: int) -> State:
    """A state to `reset`, on the map with the blizzards and portals that the seed gives it."""
    played = weathered(map, rules.game, seed_for(WEATHER, seed))
    return State(board_for(played, rules, len(names)), names)


def use_real_dice(state: State) -> None:
    """Refuses rules under which chance has already decided something."""
    expect_no_fog(state.board)
    rules = state.board.rules.game
    dealt = rules.has_missions or rules.blizzards or rules.portals or rules.first_player == "random"
    if dealt or any(armies for _, armies, _ in state.land.holdings()):
        raise InputError(
            "This game begins with a deal, which only the real table knows. Enter the position "
            "after the deal, and start the game with real dice from that.",
            argument="dice",
        )
    state.cards.real = True
    state.cards.set_discards([])
