"""A game's turns in a sentence each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from warroom.game import moves
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.positions.players import labels_of
from warroom.show.words import armies, counted, listed


def _by_holder(holders: dict[str, int | None], names: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each holder's territories as a list in words, and the holder's name."""
    for seat in dict.fromkeys(holders.values()):
        land = listed(territory for territory, holder in holders.items() if holder == seat)
        yield land, "the neutral" if seat is None else names[seat]


@dataclass
class TurnStory:
    """What one player did in one turn."""

    number: int
    player: int
    sets: int = 0
    placed: int = 0
    passed: bool = False
    taken: dict[str, int | None] = field(default_factory=dict)
    """The territories that fell, and whose they were. None is the neutral."""
    held: dict[str, int | None] = field(default_factory=dict)
    """The same for those that were attacked and did not fall."""
    lost: int = 0
    killed: int = 0
    eliminated: list[int] = field(default_factory=list)
    fortified: list[str] = field(default_factory=list)
    forfeits: list[moves.Forfeit] = field(default_factory=list)

    def add(self, event: Event) -> None:
        move = event.move
        self.sets += isinstance(move, moves.Trade)
        self.lost += event.lost
        self.killed += event.killed
        if event.took:
            self.taken[event.took] = event.defender
            self.held.pop(event.took, None)
        elif event.battle and (event.lost or event.killed):
            self.held[event.battle[1]] = event.defender
        self.eliminated += [] if event.eliminated is None else [event.eliminated]
        if isinstance(move, moves.Place):
            self.placed += move.armies or 0
        elif isinstance(move, moves.Pass):
            self.passed = True
        elif isinstance(move, moves.Fortify):
            self.fortified.append(f"{move.armies:,} to {move.target}")
        elif isinstance(move, moves.Forfeit):
            self.forfeits.append(move)

    def told(self, names: tuple[str, ...]) -> str:
        """The sentence about this turn, without the player's name in front."""
        deeds = [f"traded {counted(self.sets, 'set')}"] if self.sets else []
        deeds += [f"placed {armies(self.placed)}"] if self.placed else []
        if self.passed:
            deeds.append("passed, giving up any armies still to place" if self.number else "passed")
        deeds += [f"took {land} from {who}" for land, who in _by_holder(self.taken, names)]
        deeds += [
            f"attacked {land}, which {who} held" for land, who in _by_holder(self.held, names)
        ]
        if self.lost or self.killed:
            deeds.append(f"killed {self.killed:,} and lost {self.lost:,}")
        if self.eliminated:
            deeds.append(f"eliminated {listed(names[seat] for seat in self.eliminated)}")
        deeds += [f"moved {listed(self.fortified)}"] if self.fortified else []
        for forfeit in self.forfeits:
            who = "" if forfeit.player == self.player else f"{names[forfeit.player]} "
            deeds.append(f"{who}forfeited" + (f" ({forfeit.reason})" if forfeit.reason else ""))
        return "; ".join(deeds)


def turns_in(events: Iterable[Event]) -> list[TurnStory]:
    """Set-up is left out, but for its passes and forfeits."""
    turns: list[TurnStory] = []
    for event in events:
        if not event.turn and not isinstance(event.move, moves.Pass | moves.Forfeit):
            continue
        if not turns or not event.turn or turns[-1].number != event.turn:
            turns.append(TurnStory(event.turn, event.player))
        turns[-1].add(event)
    return turns


def told(game: Game) -> Iterator[str]:
    labels = labels_of(game.players)
    for turn in turns_in(game.history):
        when = f"Turn {turn.number}" if turn.number else "Set-up"
        yield f"{when}, {game.players[turn.player]} (seat {turn.player}): {turn.told(labels)}"
