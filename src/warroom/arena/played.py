"""What the results of a tournament and of a league have in common."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from warroom.arena.batches import NOBODY, RESULT, TournamentFault
from warroom.arena.series import MOST_GAMES, Series
from warroom.game.faults import Slip, slips_in
from warroom.reading import Count, FilePath, read_count
from warroom.show.report import Result

if TYPE_CHECKING:
    from warroom.game.game import Game


class PlayedSeries(Result):
    def __init__(self, series: Series) -> None:
        self._series = series

    @property
    def caveats(self) -> tuple[str, ...]:
        """What had to be assumed in reading the map, and any position to start from."""
        setup = self._series.setup
        return (*setup.map.caveats, *(setup.start.caveats if setup.start else ()))

    @property
    def games(self) -> int:
        """How many were played."""
        return len(self._series)

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C, or a lost cluster, ended it early."""
        return self._series.interrupted

    @property
    def seed(self) -> int:
        """The seed that repeats all the games."""
        return self._series.setup.seed

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]:
        """A distinct name for each bot, in the order given."""

    @property
    def unfinished(self) -> int:
        """The games that nobody won."""
        return self._series.winners().count(NOBODY)

    @property
    def faults(self) -> tuple[TournamentFault, ...]:
        """Each bot's first three forfeits, in the order of the games."""
        return tuple(self._series.faults)

    @property
    def slips(self) -> tuple[Slip, ...]:
        """The illegal answers and run-time errors of TurboRisk scripts, counted over all games."""
        return slips_in(self._series.slips)

    def each_game(self) -> Iterator[dict[str, Any]]:
        """For each game its number (`game`), `seed`, `turns`, `seating`, `winner` and `forfeits`.

        The last three hold places in `names`. `winner` is None if nobody won. Where several bots
        make up a team, as they may in a position, it is the first of those that won.
        """
        for game, (winner, _, forfeits, turns) in enumerate(
            RESULT.iter_unpack(self._series.results)
        ):
            seed, seating = self._series.schedule.game(game)
            table = sorted(set(seating))
            yield {
                "game": game + 1,
                "seed": seed,
                "seating": list(seating),
                "winner": None if winner == NOBODY else table[winner],
                "turns": turns,
                "forfeits": [bot for bit, bot in enumerate(table) if forfeits >> bit & 1],
            }

    def replay(self, game: Count, *, save: FilePath | None = None) -> "Game":
        """Play the game with that number again and return it. `save` writes its record."""
        from warroom.arena.single import finish

        setup = self._series.setup
        seed, seating = self._series.schedule.game(read_number(game) - 1)
        seated = [setup.entrants[player] for player in seating]
        return finish(setup.game(seed, seating), seated, setup.hang_limit, save, in_worker=True)

    def _circumstances(self) -> dict[str, Any]:
        series = self._series
        return {
            "faults": [
                fault._asdict()
                | {
                    "bot": self._bot(fault.player),
                    "turn": fault.turn,
                    "seed": series.schedule.game(fault.game - 1)[0],
                    "command": series.setup.command(*series.schedule.game(fault.game - 1)),
                }
                for fault in self.faults
            ],
            "slips": [slip._asdict() | {"bot": self._bot(slip.player)} for slip in self.slips],
            "interrupted": self.interrupted,
            "seed": self.seed,
            "rules": series.setup.rules.name,
            "map": series.setup.map.name,
        }

    def _bot(self, place: int) -> str:
        return self._series.setup.entrants[place].name


def read_number(game: Count) -> int:
    return read_count(game, "The game's number", MOST_GAMES, least=1, argument="game")
