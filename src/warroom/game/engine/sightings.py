"""What each team sees of the land under fog, and what it saw last."""

from collections.abc import Sequence
from typing import Any

from warroom.arrays import int_array, long_array
from warroom.game.engine.turns import Turns
from warroom.game.last_seen import IN_FULL, OWNER_ONLY, UNSEEN, LastSeen
from warroom.game.phases import CLAIM, DEFEND, OVER

_UNSEEN, _OWNER_ONLY, _IN_FULL = UNSEEN, OWNER_ONLY, IN_FULL
_NEVER = -1


class Sightings:
    """An eye is a team, or after those the spectators. Each has a row of `size` in every array.

    `shown` is how much of a territory shows now. `owner`, `armies` and `turn` are its latest
    sighting, with the owner -1 if there was none, and 0 armies if only the owner showed.

    A survey keeps the land as it found it. Within the `surveyed_turn`, the next one looks only
    where that has changed. Whatever else writes to the arrays calls `survey_all_next`.
    """

    def __init__(self, state: Turns) -> None:
        self.state = state
        rules = state.board.rules.game
        self.size, self.eyes = state.board.size, state.board.teams + 1
        self.far = OWNER_ONLY if rules.fog_owners == "all" else UNSEEN
        self.near = UNSEEN if rules.fog_owners == "none" else OWNER_ONLY
        if rules.fog_armies == "adjacent":
            self.near = IN_FULL
        self.shown = shown = int_array(self.eyes * self.size)
        self.owner = owner = int_array(self.eyes * self.size)
        self.armies = armies = long_array(self.eyes * self.size)
        self.turn = turn = long_array(self.eyes * self.size)
        self.arrays: tuple[Any, ...] = shown, owner, armies, turn
        self.surveyed_owner, self.surveyed_armies = int_array(self.size), long_array(self.size)
        self.surveyed_turn = _NEVER

    def eye_of(self, seat: int) -> int:
        return self.state.board.team[seat] if seat >= 0 else self.eyes - 1

    def survey_all_next(self) -> None:
        self.surveyed_turn = _NEVER

    def forget(self, eye: int) -> None:
        self.survey_all_next()
        for at in range(eye * self.size, (eye + 1) * self.size):
            self.shown[at], self.owner[at], self.armies[at], self.turn[at] = _UNSEEN, -1, 0, 0

    def survey(self) -> None:
        """Work out what each eye sees now, and note it."""
        state, land = self.state, self.state.land
        is_clear = state.phase == CLAIM or state.phase == OVER
        is_whole = is_clear or self.surveyed_turn != state.turns
        for t in range(self.size):
            if is_whole or land.owner[t] != self.surveyed_owner[t]:
                self._find_shown(t, is_clear)
                if not is_whole:
                    self._look_from(t)
        # Only now, or a player who has just lost sight of a territory would learn its new count.
        for t in range(self.size):
            if (
                is_whole
                or land.owner[t] != self.surveyed_owner[t]
                or land.armies[t] != self.surveyed_armies[t]
            ):
                self._note_sightings(t)
                self.surveyed_owner[t], self.surveyed_armies[t] = land.owner[t], land.armies[t]
        # A roll that waits shows more than the land does, but only until the next move.
        self.surveyed_turn = _NEVER if is_clear or state.phase == DEFEND else state.turns
        if state.battle.source >= 0:
            self._meet(state.player)
            self._meet(state.battle.defender)

    def _look_from(self, t: int) -> None:
        """A territory's new owner sees its neighbours, and the old one may no longer."""
        board = self.state.board
        for border in range(board.first_target[t], board.first_target[t + 1]):
            self._find_shown(board.targets[border], False)
            self._note_sightings(board.targets[border])

    def _find_shown(self, t: int, is_clear: bool) -> None:
        board, land = self.state.board, self.state.land
        level = _IN_FULL if is_clear or land.owner[t] > land.nobody else self.far
        for eye in range(self.eyes):
            self.shown[eye * self.size + t] = level
        for border in range(board.first_source[t], board.first_source[t + 1]):
            owner = land.owner[board.sources[border]]
            if owner < land.neutral:
                self.shown[board.team[owner] * self.size + t] = max(level, self.near)
        if land.owner[t] < land.neutral:
            self.shown[board.team[land.owner[t]] * self.size + t] = _IN_FULL

    def _note_sightings(self, t: int) -> None:
        land = self.state.land
        for eye in range(self.eyes):
            at = eye * self.size + t
            # The last claim is public too, though the fog has fallen by now.
            if self.shown[at] == _IN_FULL or self.owner[at] == land.nobody:
                self.owner[at], self.armies[at] = land.owner[t], land.armies[t]
                self.turn[at] = self.state.turns
            elif self.shown[at] == _OWNER_ONLY:
                self._note_owner(eye, t)

    def _meet(self, seat: int) -> None:
        """Each side of a battle learns who holds its two territories."""
        battle = self.state.battle
        if not 0 <= seat < self.state.land.neutral:
            return
        eye = self.eye_of(seat)
        for end in range(2):
            t = battle.target if end else battle.source
            at = eye * self.size + t
            if self.shown[at] == _UNSEEN:
                self._note_owner(eye, t)
                if self.state.phase == DEFEND:
                    self.shown[at] = _OWNER_ONLY

    def _note_owner(self, eye: int, t: int) -> None:
        """An older count of armies is kept for as long as the same owner has the territory."""
        at, owner = eye * self.size + t, self.state.land.owner[t]
        if self.owner[at] != owner or not self.armies[at]:
            self.owner[at], self.armies[at], self.turn[at] = owner, 0, self.state.turns

    def showing(self, seat: int, t: int) -> int:
        return self.shown[self.eye_of(seat) * self.size + t]

    def showing_to_all(self, t: int) -> bytes:
        """By eye."""
        return bytes([self.shown[eye * self.size + t] for eye in range(self.eyes)])

    def showing_less(self, seat: int, level: int) -> tuple[int, ...]:
        """The territories of which less than so much shows."""
        return tuple([t for t in range(self.size) if self.showing(seat, t) < level])

    def last_seen(self, seat: int, t: int) -> LastSeen | None:
        at, land = self.eye_of(seat) * self.size + t, self.state.land
        if not 0 <= self.owner[at] <= land.neutral:
            return None
        owner = self.owner[at] if self.owner[at] < land.neutral else None
        return LastSeen(owner, self.armies[at] or None, self.turn[at])

    def age(self, seat: int, t: int) -> int:
        """The turns since a territory last showed, or -1 if it never has."""
        at = self.eye_of(seat) * self.size + t
        return -1 if self.owner[at] < 0 else max(self.state.turns - self.turn[at], 0)

    def all_last_seen(self, seat: int) -> tuple[LastSeen | None, ...]:
        return tuple([self.last_seen(seat, t) for t in range(self.size)])

    def recall(self, seat: int, sightings: Sequence[LastSeen | None]) -> None:
        """Give a seat's team the memory that a position has kept."""
        self.survey_all_next()
        row, neutral = self.eye_of(seat) * self.size, self.state.land.neutral
        for t, seen in enumerate(sightings):
            if seen is not None:
                self.owner[row + t] = neutral if seen.owner is None else seen.owner
                self.armies[row + t], self.turn[row + t] = seen.armies or 0, seen.turn
