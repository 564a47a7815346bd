"""What the pages are told of a game's teams."""

from warroom.game.game import Game
from warroom.game.sides import Sides
from warroom.game.view import View
from warroom.screens import Json


def teams_data(game: Game) -> Json:
    """The seats of each team, where a player with no teammate is one, and of the winning team."""
    sides = Sides(game.rules.game, len(game.players))
    return {
        "teams": [sides.seats_with(team) for team in range(sides.teams)],
        "winners": game.outcome.winners if game.outcome else (),
    }


def teammates_hands(view: View) -> list[Json]:
    """The cards of each teammate who holds any, as far as the viewer knows them."""
    if view.rules.game.team_size == 1:
        return []
    position = view.position()
    return [
        {"seat": seat, "kinds": [card.kind for card in hand]}
        for seat, hand in enumerate(position.hands)
        if hand and seat != view.me and not position._sides.is_enemy(view.me, seat)
    ]
