"""The question marks of a board that was written down in fog."""

from dataclasses import replace

from warroom.errors import InputError
from warroom.game.position import Position
from warroom.game.positions.players import is_unseen
from warroom.rules.values import Rules


class Unseen:
    """The territories whose owners, and whose armies, were given as `?`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._owners: list[int] = []
        self._armies: list[int] = []

    def note(self, t: int, name: str, owner: str, armies: object) -> object:
        """Returns the armies, with 1 standing in for a count that is not known."""
        game = self._rules.game
        if is_unseen(owner):
            self._expect_fog(game.fog_owners, f"The owner of {name}")
            self._owners.append(t)
            if armies in ("", None) and game.fog_armies != "all":
                armies = owner
        if not is_unseen(armies):
            return armies
        self._expect_fog(game.fog_armies, f"The number of armies on {name}")
        self._armies.append(t)
        return 1

    def _expect_fog(self, shows: str, what: str) -> None:
        if shows == "all":
            raise InputError(
                f"{what} is given as ?, but the rules {self._rules.name} have no fog that hides "
                "it. Fill it in, or add the preset fog.",
                see_also=("rules",),
            )

    def put_on(self, position: Position) -> Position:
        if not self._owners and not self._armies:
            return position
        if self._owners and len(position.players) < 2:
            raise InputError(
                "The position names no rival to hold the land in the fog. Add a row such as "
                "?,Bob,? for each player whose land does not show."
            )
        return GUESS
