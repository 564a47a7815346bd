"""The game as each seat believes it to be, under fog."""

from collections.abc import Sequence
from typing import Any

from warroom.arrays import long_array
from warroom.dice._rng import Rng
from warroom.errors import InputError
from warroom.game.engine.guesses import Guesses
from warroom.game.engine.land import Land
from warroom.game.engine.sightings import Sightings
from warroom.game.engine.turns import Turns
from warroom.game.last_seen import IN_FULL, OWNER_ONLY, UNSEEN
from warroom.game.phases import CLAIM, DEFEND, OVER, REINFORCE, SET_UP

_IN_FULL = IN_FULL
_FILLING = 0x5EED_F06
"""Keeps the guesses of a seed apart from its dice."""


class Fog(Sightings):
    """A believed state has guesses for all that the fog hides. Nobody makes moves in one.

    It shares the true cards and this fog, and has the true missions, so `Sight` still decides who
    may read those. `made` counts each seat's own moves, and ends with the seat that is to decide.
    `fresh` has a bit for each believed state that is up to date, and `watched` for each that a
    view stands on, which must always be. The spectators' comes before seat 0's.
    """

    def __init__(self, state: Turns) -> None:
        Sightings.__init__(self, state)
        rules = state.board.rules
        if rules.stop_when_outnumbered and rules.game.fog_armies == "none":
            raise InputError(
                "These rules forbid an attack with fewer dice than the defence, which nobody could "
                'obey without seeing the defenders. Set fog_armies to "adjacent".',
                argument="rules",
            )
        self.made = made = long_array(state.board.players + 1)
        self.arrays += (made,)
        self.guesses = Guesses(self)
        self.beliefs: list[Any] = [None] * (state.board.players + 1)
        self.fresh = self.watched = 0

    def clear(self) -> None:
        for eye in range(self.eyes):
            self.forget(eye)
        for seat in range(len(self.made)):
            self.made[seat] = 0

    def look(self) -> None:
        """A move has been made."""
        self.made[self.made[len(self.made) - 1]] += 1
        self.look_afresh()

    def look_afresh(self) -> None:
        state = self.state
        decider = state.land.owner[state.battle.target] if state.phase == DEFEND else state.player
        self.made[len(self.made) - 1] = decider
        self.survey()
        self._renew_beliefs()

    def changed(self) -> None:
        """The state has changed, though not by a move."""
        self.survey_all_next()
        self._renew_beliefs()

    def _renew_beliefs(self) -> None:
        self.fresh = 0
        if self.watched:
            for place in range(len(self.beliefs)):
                if self.watched >> place & 1:
                    self.believed(place - 1)

    def reseeded(self) -> None:
        belief: Turns | None
        for belief in self.beliefs:
            if belief is not None:
                belief.bot_seed = self.state.bot_seed

    def watch(self, seat: int) -> Any:
        """A seat's believed state, which from now on follows every change."""
        self.watched |= 1 << (seat + 1)
        return self.believed(seat)

    def believed(self, seat: int) -> Any:
        """It is the same object at each call, and is right until the next move."""
        belief = self.beliefs[seat + 1]
        if belief is None:
            belief = self.beliefs[seat + 1] = self._new_belief()
        if not self.fresh >> (seat + 1) & 1:
            self.guesses.make(seat, None)
            self._believe_land(belief, seat)
            self._believe_turn(belief, seat)
            self._guess_turn(belief, seat)
            self.fresh |= 1 << (seat + 1)
        return belief

    def _new_belief(self) -> Turns:
        state = self.state
        belief: Turns = type(state)(state.board, state.names)
        own, real = belief.cards.arrays + belief.fog.arrays, state.cards.arrays + self.arrays
        shared = dict(zip(map(id, own), real, strict=True))
        belief.arrays = tuple([shared.get(id(numbers), numbers) for numbers in belief.arrays])
        belief.cards, belief.fog = state.cards, self
        belief.land.clear()
        return belief

    def _is_rivals_turn(self, seat: int) -> bool:
        state = self.state
        return state.phase != OVER and (seat < 0 or state.board.is_enemy(seat, state.player))

    def _believe_owners(self, land: Land) -> None:
        """The order of its lists must not depend on when it was last looked at."""
        has_unclaimed = self.guesses.count[land.nobody] > 0
        if has_unclaimed:
            land.clear()
        for t in range(self.size):
            if land.owner[t] != self.guesses.owner[t]:
                land.give(t, self.guesses.owner[t])
        if not has_unclaimed:  # sorting them is much quicker than handing out all the land again
            for owner in range(land.owners):
                land.count[owner] = 0
            for t in range(self.size):
                owner = land.owner[t]
                land.listed[t] = place = owner * self.size + land.count[owner]
                land.lists[place] = t
                land.count[owner] += 1

    def _believe_land(self, belief: Turns, seat: int) -> None:
        board, real, land = self.state.board, self.state.land, belief.land
        row, is_ours = self.eye_of(seat) * self.size, not self._is_rivals_turn(seat)
        for t in range(self.size):
            if land.owner[t] != self.guesses.owner[t]:
                self._believe_owners(land)
                break
        for t in range(self.size):
            is_shown = self.shown[row + t] == _IN_FULL
            land.armies[t] = self.guesses.armies[t]
            land.stack[t] = real.stack[t] if is_shown else 0
            if board.ground_changes:
                land.uses[t] = real.uses[t] if is_shown else board.uses[t]
                land.is_capital[t] = real.is_capital[t]
                land._settle_ground(t)
                if not is_shown and len(board.modifiers) > self.size:
                    land.veil(t)
            if board.fortify_once:
                land.arrived[t] = real.arrived[t] * is_ours
            if board.trench:
                land.taken[t] = real.taken[t] * is_ours

    def _believe_turn(self, belief: Turns, seat: int) -> None:
        """A rival's turn always seems to have just begun, unless its dice wait for an answer."""
        state, is_ours = self.state, not self._is_rivals_turn(seat)
        belief.names, belief.bot_seed = state.names, state.bot_seed
        belief.player, belief.playing = state.player, state.playing
        belief.winner, belief.reason, belief.drawn = state.winner, state.reason, -1
        belief.turns, belief.round, belief.first_seat = state.turns, state.round, state.first_seat
        belief.moves = state.turns + (self.made[seat] if seat >= 0 else 0)
        belief.passes, belief.fortified = state.passes, state.fortified * is_ours
        belief.conquered, belief.pictured = state.conquered and is_ours, state.pictured and is_ours
        belief.captured, belief.placing = state.captured and is_ours, state.placing and is_ours
        for other in range(state.board.players):
            belief.reserve[other] = state.reserve[other]
        if state.board.has_goals:
            for place in range(len(state.goals.arrays)):
                belief.goals.arrays[place][:] = state.goals.arrays[place]
            belief.goals.restore(state.goals.snapshot())
        real, battle = state.battle, belief.battle
        defends = (
            state.phase == DEFEND and seat >= 0 and not state.board.is_enemy(seat, real.defender)
        )
        belief.phase = state.phase if is_ours or defends or not state.turns else REINFORCE
        if is_ours:
            battle.begin(real.source, real.target, real.stop_at, real.dice, real.once)
        else:
            battle.begin(
                real.source if defends else -1, real.target if defends else -1, 1, 0, False
            )
        battle.attack_dice = battle.defence_dice = battle.outcome = battle.hand = 0
        if battle.source >= 0:
            battle.defender = real.defender
            battle.attack_dice, battle.defence_dice = real.attack_dice, real.defence_dice
        if belief.phase == DEFEND:
            battle.outcome, battle.hand = real.outcome, real.hand

    def _guess_turn(self, guessed: Turns, seat: int) -> None:
        """Make the rivals' reserves, and a roll that waits, fit the land that has been guessed."""
        board, land, battle = guessed.board, guessed.land, guessed.battle
        if guessed.phase == DEFEND:
            land.armies[battle.source] = max(land.armies[battle.source], battle.attack_dice + 1)
            land.armies[battle.target] = max(land.armies[battle.target], battle.defence_dice)
        if guessed.phase == CLAIM or guessed.phase == OVER:
            return
        for other in range(board.players):
            if seat < 0 or board.is_enemy(seat, other):
                is_mover, reserve = other == guessed.player, 0
                if guessed.phase == SET_UP and guessed.plays(other):
                    reserve = max(board.starting_armies - land.total(other), is_mover)
                elif guessed.phase == REINFORCE and is_mover:
                    reserve = guessed.income(other)
                guessed.reserve[other] = reserve

    # For a state that stands for what one seat knows

    def keep_only(self, seat: int) -> None:
        """Make the other teams forget all that they do not see now."""
        for eye in range(self.eyes):
            if eye != self.eye_of(seat):
                self.forget(eye)
        for other in range(len(self.made)):
            self.made[other] *= other == seat

    def hide(self, seat: int, owners: Sequence[int], armies: Sequence[int]) -> None:
        """Say which of the land is only guessed, before `fill`."""
        self.survey_all_next()
        row, land = self.eye_of(seat) * self.size, self.state.land
        levels = dict.fromkeys(armies, OWNER_ONLY) | dict.fromkeys(owners, UNSEEN)
        for t in range(self.size):
            self.shown[row + t] = level = levels.get(t, IN_FULL)
            if level == OWNER_ONLY:
                self._note_owner(self.eye_of(seat), t)
            elif level == IN_FULL:
                self.owner[row + t], self.armies[row + t] = land.owner[t], land.armies[t]

    def fill(self, seat: int, seed: int) -> None:
        """Put random guesses in the place of all that the seat does not see."""
        land = self.state.land
        self.guesses.make(seat, Rng(seed ^ _FILLING))
        for t in range(self.size):
            if land.owner[t] != self.guesses.owner[t]:
                land.give(t, self.guesses.owner[t])
            land.armies[t] = self.guesses.armies[t]
        self._guess_turn(self.state, seat)
