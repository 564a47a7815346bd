"""What an environment's games have in common, checked once."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from warroom.bots.base import Bot
from warroom.bots.loading import load_bot
from warroom.bots.naming import BotLike
from warroom.errors import InputError
from warroom.formats.loading import PositionLike, load_position
from warroom.game import pilot
from warroom.game.bulk import BulkGame, referee_of
from warroom.game.game import Game
from warroom.maps.loading import MapLike, load_map
from warroom.reading import Count, blaming, quote, read_count
from warroom.rl.episode import Episode
from warroom.rl.feature_columns import FeatureColumns
from warroom.rl.layout import Layout
from warroom.rules.loading import RulesLike, load_rules
from warroom.show.words import listed

RENDER_MODES = ["ansi", "rgb_array"]
RENDER_FPS = 4
_USUAL_PLAYERS = 4
MOST_RESTARTS = 100
"""A seat may be put out before its first move, and then another game is tried."""


def next_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**62))


def check_render_mode(mode: str | None, modes: Sequence[str] = RENDER_MODES) -> str | None:
    if mode not in (None, *modes):
        raise InputError(f"The render mode is {listed(map(repr, modes), 'or')}, not {quote(mode)}.")
    return mode


def warn_of_forfeits(game: Game) -> None:
    """Without a warning, a broken opponent would look like a well-trained policy."""
    for fault in game.faults:
        warnings.warn(f"An opponent forfeited: {fault.reason}", stacklevel=3)


class GameSource:
    """Makes an environment's games, all with the same players, rules, map and start."""

    def __init__(
        self,
        players: Count | None,
        rules: RulesLike,
        map: MapLike,
        position: PositionLike | None,
        evaluator_features: bool,
    ) -> None:
        self.start = None if position is None else load_position(position, rules=rules, map=map)
        self.map = load_map(map) if self.start is None else self.start.map
        if self.start is None:
            table = load_rules(rules)
            usual = max(_USUAL_PLAYERS, 2 * table.game.team_size)
            first = Game(usual if players is None else players, rules=table, map=self.map)
        elif (first := self.start.game(seed=0)).over:
            raise InputError("The game is over in that position.", argument="position")
        self.rules, self.players, self.first = first.rules, len(first.players), first.player
        if players is not None and read_count(players, "The players", 10**9) != self.players:
            raise InputError(f"The position has {self.players} players, not {players}.")
        self.layout = Layout(self.map, self.players, self.rules.game.has_fog, evaluator_features)
        self._features: FeatureColumns | None = None

    def features_for(self, board: "pilot.Board") -> FeatureColumns | None:
        """Games on the same board share these, which nearly halves a large batch's memory."""
        is_ready = self._features is not None and self._features.board is board
        if self.layout.evaluator_features and not is_ready:
            self._features = FeatureColumns(board)
        return self._features

    def game(self, seed: int) -> Game:
        if self.start is not None:
            return self.start.game(seed=seed)
        return Game(self.players, rules=self.rules, map=self.map, seed=seed)

    def bulk_game(self) -> BulkGame:
        return BulkGame(self.start or self.players, rules=self.rules, map=self.map)


class GamesAgainstBots(GameSource):
    """Games with bots in all seats but one."""

    def __init__(
        self,
        opponents: Sequence[BotLike] | None,
        seat: Count | None,
        rules: RulesLike,
        map: MapLike,
        position: PositionLike | None,
        evaluator_features: bool,
    ) -> None:
        if opponents is not None and not (isinstance(opponents, list | tuple) and opponents):
            raise InputError(f"The opponents are a list of bots, not {quote(opponents)}.")
        players = None if opponents is None else len(opponents) + 1
        super().__init__(players, rules, map, position, evaluator_features)
        with blaming(argument="opponents"):
            self.bots = [self._loaded(bot) for bot in opponents or ["greedy"] * (self.players - 1)]
        self._seat = 0 if self.start is None else self.first
        if seat == "random":
            self._seat = -1
        elif seat is not None:
            with blaming(argument="seat"):
                self._seat = read_count(seat, "The seat", self.players - 1)

    def _loaded(self, bot: Any) -> Any:
        if isinstance(bot, Bot) or hasattr(bot, "func"):  # a game takes these as they are
            return bot
        found = load_bot(bot)
        found._expect_map(self.map)
        return found

    def start_episode(self, seed: int, bulk: BulkGame | None = None) -> tuple[Game, Episode]:
        """A game at the learner's first move: a new one, or else `bulk` set up anew."""
        for tried in range(seed, seed + MOST_RESTARTS):
            seat = tried % self.players if self._seat < 0 else self._seat
            bots = [*self.bots[:seat], None, *self.bots[seat:]]
            if bulk is None:
                game = self.game(tried)
                referee_of(game).seat(bots)
            else:
                game = bulk
                bulk.set_up_anew(tried, bots)
            referee = referee_of(game)
            features = self.features_for(referee.state.board)
            episode = Episode(referee.state, seat, referee.run, features)
            episode.await_turn()
            if not episode.ended:
                return game, episode
        raise InputError(f"In {MOST_RESTARTS} games the seat was out before it could move.")
