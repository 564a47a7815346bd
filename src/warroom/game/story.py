# cython: boundscheck=True, wraparound=True, cdivision=False
"""A game's turns in a sentence each."""

from collections.abc import Iterable, Iterator

from warroom.game import moves
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.positions.players import labels_of
from warroom.game.seen_history import HIDDEN
from warroom.show.words import armies, counted, listed

_MOST_CORRECTED = 3
"""More territories than this are counted, and not named."""


def attacked_in(event: Event) -> Iterator[tuple[str, int | None, bool]]:
    """The territories that a correction tells of an attack on, whose each was, and if it fell.

    A correction that also says whether a card is earned tells of the mover's own play.
    """
    move = event.move
    if isinstance(move, moves.Correct) and move.card_earned is not None:
        for (name, holder, _), (_, owner, _) in zip(event.replaced, move.land, strict=True):
            if holder != event.player and owner in (holder, event.player):
                yield name, holder, owner != holder


def _by_holder(holders: dict[str, int | None], names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each holder's territories as a list in words, and the holder's name."""
    lands: dict[int | None, list[str]] = {}
    for territory, seat in holders.items():
        lands.setdefault(seat, []).append(territory)
    return [
        (listed(land), "the neutral" if seat is None else names[seat])
        for seat, land in lands.items()
    ]


class TurnStory:
    """What one player did in one turn."""

    def __init__(self, number: int, player: int) -> None:
        self.number, self.player = number, player
        self.sets = self.placed = self.lost = self.killed = 0
        self.passed = False
        self.attacked_unseen = False
        """Whether the fog hid the target of an attack."""
        self.taken: dict[str, int | None] = {}
        """The territories that fell, and whose they were. None is the neutral."""
        self.held: dict[str, int | None] = {}
        """The same for those that were attacked and did not fall."""
        self.eliminated: list[int] = []
        self.fortified: list[str] = []
        self.forfeits: list[moves.Forfeit] = []
        self.corrected: dict[str, int | None] = {}
        """The territories whose owners were corrected, and whose they were before that."""
        self.corrected_out: list[int] = []
        """The players that such corrections left with no land."""

    def _add_correction(self, event: Event, move: moves.Correct) -> None:
        attacked = list(attacked_in(event))
        for name, holder, fell in attacked:
            self.held.pop(name, None)
            (self.taken if fell else self.held)[name] = holder
        if event.eliminated is not None:
            (self.eliminated if attacked else self.corrected_out).append(event.eliminated)
        for (name, holder, _), (_, owner, _) in zip(event.replaced, move.land, strict=True):
            if owner == holder or (name, holder, True) in attacked:
                continue
            if name in self.taken and owner == self.taken[name]:
                del self.taken[name]
            elif self.corrected.setdefault(name, holder) == owner:
                del self.corrected[name]

    def _corrections(self, names: tuple[str, ...]) -> str:
        many = len(self.corrected)
        land = listed(self.corrected) if many <= _MOST_CORRECTED else f"{many:,} territories"
        out = listed(names[seat] for seat in self.corrected_out) if self.corrected_out else ""
        told = f"had the {'owner' if many == 1 else 'owners'} of {land} corrected"
        return f"{told}, which put {out} out" if out else told

    def add(self, event: Event) -> None:
        move = event.move
        if isinstance(move, moves.Correct):
            self._add_correction(event, move)
            return
        lost, killed = event.losses or (0, 0)
        for roll in () if event.losses else event.rolls:
            lost += roll.attacker_loses
            killed += roll.defender_loses
        self.lost += lost
        self.killed += killed
        if event.took:
            self.taken[event.took] = event.defender
            self.held.pop(event.took, None)
        elif event.battle and event.battle[1] == HIDDEN:
            self.attacked_unseen = True
        elif event.battle and (lost or killed):
            self.held[event.battle[1]] = event.defender
        if event.eliminated is not None:
            self.eliminated.append(event.eliminated)
        if isinstance(move, moves.Place):
            self.placed += move.armies or 0
        elif isinstance(move, moves.Trade):
            self.sets += 1
        elif isinstance(move, moves.Pass):
            self.passed = True
        elif isinstance(move, moves.Fortify):
            self.fortified.append(f"{move.armies:,} to {move.target or 'hidden land'}")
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
        deeds += ["attacked hidden land"] if self.attacked_unseen else []
        if self.lost or self.killed:
            deeds.append(f"killed {self.killed:,} and lost {self.lost:,}")
        if self.eliminated:
            deeds.append(f"eliminated {listed([names[seat] for seat in self.eliminated])}")
        deeds += [f"moved {listed(self.fortified)}"] if self.fortified else []
        deeds += [self._corrections(names)] if self.corrected else []
        for forfeit in self.forfeits:
            who = "" if forfeit.player == self.player else f"{names[forfeit.player]} "
            deeds.append(f"{who}forfeited" + (f" ({forfeit.reason})" if forfeit.reason else ""))
        return "; ".join(deeds)


def turns_in(events: Iterable[Event]) -> list[TurnStory]:
    """Set-up is left out, but for its passes and forfeits."""
    turns: list[TurnStory] = []
    for event in events:
        if not event.turn and not isinstance(event.move, (moves.Pass, moves.Forfeit)):
            continue
        if not turns or not event.turn or turns[-1].number != event.turn:
            turns.append(TurnStory(event.turn, event.player))
        turns[-1].add(event)
    return turns


def told(game: Game, events: Iterable[Event] | None = None) -> Iterator[str]:
    """The whole game, or else the `events` that one seat saw of it."""
    labels = labels_of(game.players)
    for turn in turns_in(game.history if events is None else events):
        when = f"Turn {turn.number}" if turn.number else "Set-up"
        deeds = turn.told(labels) or "no move or conquest was entered"
        yield f"{when}, {game.players[turn.player]} (seat {turn.player}): {deeds}"
