"""A game's turns in a sentence each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from warroom.game import moves
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.show.words import armies, counted, listed

_MOST_NAMED = 6


@dataclass
class Turn:
    """What one player did in one turn."""

    number: int
    player: int
    sets: int = 0
    placed: int = 0
    taken: list[str] = field(default_factory=list)
    lost: int = 0
    killed: int = 0
    eliminated: list[int] = field(default_factory=list)
    fortified: str = ""
    forfeits: list[moves.Forfeit] = field(default_factory=list)

    def add(self, event: Event) -> None:
        move = event.move
        self.sets += isinstance(move, moves.Trade)
        self.lost += sum(roll.attacker_loses for roll in event.rolls)
        self.killed += sum(roll.defender_loses for roll in event.rolls)
        self.taken += [event.took] if event.took else []
        self.eliminated += [] if event.eliminated is None else [event.eliminated]
        if isinstance(move, moves.Place):
            self.placed += move.armies or 0
        elif isinstance(move, moves.Fortify):
            self.fortified = f"moved {move.armies:,} to {move.target}"
        elif isinstance(move, moves.Forfeit):
            self.forfeits.append(move)

    def told(self, names: tuple[str, ...]) -> str:
        """What follows the player's name."""
        deeds = [f"traded {counted(self.sets, 'set')}"] if self.sets else []
        deeds += [f"placed {armies(self.placed)}"] if self.placed else []
        if len(self.taken) > _MOST_NAMED:
            deeds.append(f"took {len(self.taken)} territories")
        elif self.taken:
            deeds.append(f"took {listed(self.taken)}")
        if self.lost or self.killed:
            deeds.append(f"killed {self.killed:,} and lost {self.lost:,}")
        if self.eliminated:
            deeds.append(f"eliminated {listed(names[seat] for seat in self.eliminated)}")
        deeds += [self.fortified] if self.fortified else []
        for forfeit in self.forfeits:
            who = "" if forfeit.player == self.player else f"{names[forfeit.player]} "
            deeds.append(f"{who}forfeited" + (f" ({forfeit.reason})" if forfeit.reason else ""))
        return "; ".join(deeds)


def turns_in(events: Iterable[Event]) -> list[Turn]:
    """Set-up is left out, but for its forfeits."""
    turns: list[Turn] = []
    for event in events:
        if not event.turn and not isinstance(event.move, moves.Forfeit):
            continue
        if not turns or not event.turn or turns[-1].number != event.turn:
            turns.append(Turn(event.turn, event.player))
        turns[-1].add(event)
    return turns


def told(game: Game) -> Iterator[str]:
    for turn in turns_in(game.history):
        when = f"Turn {turn.number}" if turn.number else "Set-up"
        yield f"{when}, {game.players[turn.player]} (seat {turn.player}): {turn.told(game.players)}"
