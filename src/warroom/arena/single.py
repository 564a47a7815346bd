"""One game between bots, under the hang limit."""

from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING

from warroom.arena.batches import Doomed, doom, escaped
from warroom.arena.entrants import (
    CannotTravelError,
    Entrant,
    as_list,
    ending_commands,
    enter,
    keeping_shared_generators,
    packed,
    seed_shared_generators,
    timed_seats,
)
from warroom.arena.isolation.memory import TIMED, WorkerMemory
from warroom.arena.setup import Setup, flags_for, one_for_each_seat, read_setup
from warroom.bots.base import Bot
from warroom.bots.hang_limit import HANG_LIMIT, HangLimit, read_hang_limit
from warroom.bots.interrupting import interrupting
from warroom.bots.naming import BotLike, built_in_name
from warroom.bots.parameters import split_parameters
from warroom.errors import InputError
from warroom.game.bulk import watched
from warroom.game.faults import Watch
from warroom.game.game import Game
from warroom.maps.loading import MapLike
from warroom.reading import Count, FilePath, quote
from warroom.rules.loading import RulesLike

if TYPE_CHECKING:
    from warroom.arena.isolation.child import Child
    from warroom.formats.loading import PositionLike


def play_game(
    bots: Iterable[BotLike] = (),
    *,
    rules: RulesLike = None,
    map: MapLike = None,
    seed: Count | None = None,
    start: "PositionLike | None" = None,
    save: FilePath | None = None,
    resume: FilePath | None = None,
    hang_limit: HangLimit = HANG_LIMIT,
) -> Game:
    """Play one game to its end, with 2 to 10 `bots` seated in the order given, and return it.

    A bot is anything that `load_bot` takes, an instance (a copy of which plays), or a
    `functools.partial` of a class. `start` is a position to play on from with new dice; there,
    one bot may stand for every seat. `save` writes the record move by move. `resume` plays on from
    a record with its own dice, and changes it only if it is also `save`; with no `bots`, its
    players must all be named after built-in ones.

    A bot of your own forfeits if one decision takes longer than `hang_limit` seconds (`None` for
    no limit). Files play in another process, which can always be stopped. If any bot is given as
    a class or an object of yours, the game plays in this one, where a hang inside C code cannot be.

    Raises `InputError` if an argument is malformed or a bot does not load.
    """
    if resume is None:
        setup = read_setup(bots, rules, map, seed, hang_limit, start)
        game = setup.game(setup.seed, range(len(setup.entrants)))
    else:
        game, setup = resumed(
            resume, bots, hang_limit, rules=rules, map=map, seed=seed, start=start
        )
    in_worker = all(entrant.nameable for entrant in setup.entrants)
    return finish(game, setup.entrants, setup.hang_limit, save, in_worker=in_worker)


def resumed(
    path: FilePath, bots: Iterable[BotLike], hang_limit: HangLimit, **unwanted: object
) -> tuple[Game, Setup]:
    for name, value in unwanted.items():
        if value is not None:
            raise InputError(f"A resumed game has its own {name}. Leave it out.", argument=name)
    limit, game, specs = read_hang_limit(hang_limit), Game.load(path), as_list(bots)
    if not specs and not game.over:
        _expect_built_in(game.players)
    seated = []
    if specs or not game.over:
        seated = enter(one_for_each_seat(specs or list(game.players), game.players, game.rules))
    flags = ["--resume", str(path), *(flags_for(None, None, limit) or ())]
    return game, Setup(seated, game.map, game.rules, game.seed, limit, flags)


def _expect_built_in(players: tuple[str, ...]) -> None:
    """A record may come from anyone, so it must never decide which code runs."""
    for name in players:
        if built_in_name(split_parameters(name.strip())[0]) is None:
            raise InputError(
                f"The saved game's player {quote(name)} is not a built-in bot. Name a bot for "
                f"each of its {len(players)} seats, in order."
            )


def finish(
    game: Game,
    seated: list[Entrant],
    limit: float | None,
    save: FilePath | None,
    *,
    in_worker: bool,
) -> Game:
    """Play the game out. With `in_worker` it may be played there, and come back as a copy."""
    if save is not None and not game.history:
        # The game page seats these bots, if it opens the file.
        game.notes.setdefault("bots", [entrant.player for entrant in seated])
    timed = timed_seats(seated)
    if in_worker and limit and timed:
        with suppress(CannotTravelError):
            return _finish_in_worker(game, [packed(entrant) for entrant in seated], limit, save)
    bots, memory = [entrant.load(limit) for entrant in seated], WorkerMemory()
    with ExitStack() as stack:
        stack.enter_context(ending_commands(seated))
        if timed:
            stack.enter_context(keeping_shared_generators())
            stack.enter_context(interrupting(memory.timed_call, limit))
        return _run(game, bots, timed, save, memory, {})


def _run(
    game: Game,
    bots: list[type[Bot]],
    timed: int,
    save: FilePath | None,
    memory: WorkerMemory,
    doomed: Doomed,
) -> Game:
    for bot in bots:  # before a file is written for a game that cannot start
        bot._expect_map(game.map)
    if save is not None:
        game.save(save)
    if timed:
        seed_shared_generators(game.seed)
        memory.marks[TIMED] = timed
        watched(game, Watch(memory.pulse, doomed))
    return game if game.over else game.run(bots)


def _finish_in_worker(
    start: Game, seated: list[Entrant], limit: float, save: FilePath | None
) -> Game:
    from warroom.arena.isolation.worker import ProcessLostError, Worker

    doomed: Doomed = {}
    with closing(Worker(seated, limit)) as worker:
        while True:
            try:
                game: Game = worker.ask(_in_child, start, timed_seats(seated), save, doomed)
                if not escaped(doomed, game.faults):
                    return game
            except ProcessLostError as lost:
                if lost.seat >= 0:
                    doom(doomed, lost.seat, lost.move, (lost.reason, lost.traceback))


def _in_child(
    child: "Child", game: Game, timed: int, save: FilePath | None, doomed: Doomed
) -> Game:
    return _run(game, child.bots, timed, save, child.memory, doomed)
