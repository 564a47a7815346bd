# cython: boundscheck=True, wraparound=True, cdivision=False
"""From the engine's state to a `Position`, and back."""

from functools import lru_cache
from typing import Any

from warroom.dice._rng import Rng
from warroom.errors import InputError
from warroom.game import phases, scoring
from warroom.game.engine.board import Board, board_for
from warroom.game.engine.state import State
from warroom.game.last_seen import IN_FULL, OWNER_ONLY
from warroom.game.positions.bare import BarePosition, PendingRoll
from warroom.game.sight import SPECTATOR, Sight
from warroom.maps.map import Card
from warroom.maps.missions import with_names
from warroom.odds.blitz import check_blitz_rules
from warroom.reading import blaming

_NO_FOG: dict[str, Any] = {"viewer": None}
_NO_FOG |= dict.fromkeys(("hidden_armies", "hidden_owners", "last_seen", "sightings"), ())
_OF_THE_TURN = (
    *("phase", "reserves", "conquest", "battle", "pending_roll", "card_earned", "bonus_taken"),
    *("placing", "cards_captured", "fortified", "arrived", "taken"),
)


def outcome_of(state: State) -> phases.Outcome | None:
    if state.phase != phases.OVER:
        return None
    winner = None if state.winner < 0 else state.winner
    return state.board.outcome(winner, phases.REASONS[state.reason])


def _or_none(numbers: list[int]) -> tuple[int | None, ...]:
    return tuple(None if n < 0 else n for n in numbers) if max(numbers) >= 0 else ()


@lru_cache(maxsize=1024)
def _card(board: Board, code: int) -> Card:
    """Cards are slow to make, and positions that share them leave less for the collector."""
    return board.card(code)


@lru_cache(maxsize=16)
def _cards_of(board: Board, *codes: int) -> tuple[Card, ...]:
    """The hands and the discards seldom change between two moves."""
    return tuple([_card(board, code) for code in codes])


def position_fields(state: State, viewer: int | None = None) -> dict[str, Any]:
    """Under fog, a state with a `viewer` is the one that this seat or spectator believes in."""
    board, cards, battle = state.board, state.cards, state.battle
    owners, armies, stacks = state.land.columns()
    seats = range(board.players)
    known = [_cards_of(board, *cards.hand(seat)) for seat in seats]
    counts = tuple([len(known[seat]) + cards.unknown(seat) for seat in seats])
    scales = [cards.scale(seat) for seat in seats]
    over = state.phase == phases.OVER
    pair = None if battle.source < 0 or over else (battle.source, battle.target)
    modifiers = board.modifiers
    if board.wears or len(modifiers) > board.size:
        modifiers = tuple([state.land.modifiers(t, False) for t in range(board.size)])
    has_modifiers = board.has_modifiers
    if has_modifiers and board.has_fog:  # that any are hidden must not show either
        has_modifiers = any(modifiers) or any(stacks) or board.rules.game.capital_die
    missions = [
        own and own._replace(text=with_names(own.text, state.names))
        for own in (state.goals.missions if board.has_missions else ())
    ]
    roll = None
    if state.phase == phases.DEFEND:
        orders = battle.stop_at, battle.dice or None, battle.once
        roll = PendingRoll(battle.seen().hand, battle.attack_dice, *orders)
    return {
        "map": board.map,
        "rules": board.rules,
        "players": state.names,
        "owners": owners,
        "armies": armies,
        "modifiers": modifiers,
        "to_move": None if over else state.player,
        "reserves": tuple([state.reserve_of(seat) for seat in seats]),
        "cards": counts,
        "set_values": tuple([value for _, value in scales]),
        "phase": phases.NAMES[state.phase],
        "conquest": pair if state.phase == phases.OCCUPY else None,
        "hands": [None if cards.unknown(seat) else known[seat] for seat in seats],
        "sets_traded": tuple([traded for traded, _ in scales]),
        "discards": _cards_of(board, *cards.discards()),
        "turn": state.turns,
        "round": state.round,
        "battle": pair,
        "pending_roll": roll,
        "card_earned": state.conquered and not over,
        "bonus_taken": state.pictured and not over,
        "placing": state.placing and not over,
        "cards_captured": state.captured and not over,
        "stacks": tuple([board.stacks[kind] for kind in stacks]) if has_modifiers else (),
        "first_seat": state.first_seat,
        "passes": state.passes,
        "missions": tuple(missions) if any(missions) else (),
        "capitals": _or_none(state.goals.capital_list()) if board.has_capitals else (),
        "eliminated_by": _or_none(state.goals.killers()) if board.has_missions else (),
        "fortified": 0 if over else state.fortified,
        "arrived": () if over else state.land.arrivals(),
        "outcome": outcome_of(state),
        "taken": () if over else state.land.conquests(),
        **(_fog_fields(state, viewer) if board.has_fog and not over else _NO_FOG),
    }


def _fog_fields(state: State, viewer: int | None) -> dict[str, Any]:
    fog = state.fog
    if viewer is None:
        viewers = [*range(state.board.teams), SPECTATOR]
        return _NO_FOG | {"sightings": tuple(map(fog.all_last_seen, viewers))}
    return _NO_FOG | {
        "viewer": None if viewer == SPECTATOR else viewer,
        "hidden_armies": fog.showing_less(viewer, IN_FULL),
        "hidden_owners": fog.showing_less(viewer, OWNER_ONLY),
        "last_seen": fog.all_last_seen(viewer),
        "discards": (),
    }


def fogged_fields(position: BarePosition, viewer: int) -> dict[str, Any]:
    """The fields of a position that the fog changes for a seat, or for a spectator."""
    state = state_for(position, 0)
    believed = position_fields(state.fog.believed(viewer), viewer)
    kept = [*_NO_FOG, "discards", "stacks", "modifiers", *(_OF_THE_TURN if position.phase else ())]
    fields = {key: believed[key] for key in kept}
    absent = {t for t, armies in enumerate(position.armies) if not armies}
    for key, nothing in (("owners", None), ("armies", 0), ("last_seen", None)):
        fields[key] = tuple(nothing if t in absent else one for t, one in enumerate(believed[key]))
    for key in ("hidden_armies", "hidden_owners"):
        fields[key] = tuple(t for t in fields[key] if t not in absent)
    if position.phase is None:
        sight = Sight(viewer, position.rules.game, state.board)
        fields["reserves"] = tuple(n * sight.is_friend(s) for s, n in enumerate(position.reserves))
    return fields


def expect_no_fog(board: Board) -> None:
    if board.has_fog:
        raise InputError(
            "A game with real dice is told every move and every roll, so it cannot have fog. "
            "For advice in a game with fog, enter its position as you see it.",
            argument="dice",
        )


def state_for(position: BarePosition, seed: int, real_dice: bool = False) -> State:
    state = State(_board_for(position), position.players)
    arrange(state, position, seed, real_dice)
    return state


def _board_for(position: BarePosition) -> Board:
    if not any(owner is not None for owner in position.owners) and position.phase != "claim":
        raise InputError("The position has no players, only neutral armies.")
    numbers = range(len(position.owners))
    stacks = tuple(dict.fromkeys([(), *map(position.stack, numbers)]))
    grounds = tuple(map(position._ground, numbers))
    check_blitz_rules(position.rules)
    with blaming("The position's modifiers"):
        seats, held = len(position.players), sum(position.cards)
        # What a seat's own position says of hidden land is no secret from it.
        veils = position.rules.game.has_fog and not position.hidden_armies
        return board_for(position.map, position.rules, seats, stacks, grounds, held, veils)


def arrange(state: State, position: BarePosition, seed: int, real_dice: bool = False) -> None:
    """Set up a state from `state_for`. The seed deals the cards that the position leaves open."""
    board, land = state.board, state.land
    state.clear(seed)
    for t, (owner, armies) in enumerate(zip(position.owners, position.armies, strict=True)):
        if (armies or position.phase != "claim") and t not in board.blizzards:
            holder = land.neutral if owner is None else owner
            land.put(t, holder, armies or 1, board.stacks.index(position.stack(t)))

    reserves = list(position.reserves or [0] * board.players)
    living = [
        seat
        for seat in range(board.players)
        if seat in position.owners or (position.phase == "claim" and reserves[seat])
    ]
    if not living:
        raise InputError("No player in the position has any armies.")
    first = min(living, key=lambda seat: seat < position.first_seat)
    mover = first if position.to_move is None else position.to_move
    phase = phases.NAMES.index(position.phase or "reinforce")
    begun = 0 if phase in (phases.CLAIM, phases.SET_UP, phases.CAPITAL) else 1
    if board.has_cards:
        _deal(state, position)
    if board.has_goals:
        _set_goals(state, position, living, seed)
    if begun:
        state.show_capitals()
    state.cards.fill(position.cards if board.has_cards else ())
    if real_dice:
        expect_no_fog(board)
        _keep_what_is_known(state, position)
    if position.phase is None:
        reserves[mover] = reserves[mover] or state.income(mover)
    if phase != phases.OVER:
        _check_turn(position, mover, living, reserves[mover])
    state.turns, state.round = max(position.turn, begun), max(position.round, begun)
    state.first_seat, state.passes = position.first_seat, position.passes
    state.conquered, state.pictured = position.card_earned, position.bonus_taken
    state.placing, state.captured = position.placing, position.cards_captured
    state.fortified = position.fortified
    for t, armies in enumerate(position.arrived):
        land.arrive(t, armies)
    for t in position.taken:
        land.note_conquest(t)
    if pair := position.conquest or position.battle:
        state.battle.begin(*pair, 1, 0, False)
    if phase == phases.DEFEND:
        _roll_again(state, position)
    state.resume(phase, mover, living, reserves)
    if phase == phases.OVER and position.outcome:
        winner, reason = position.outcome
        state.finish(-1 if winner is None else winner, phases.REASONS.index(reason))
    if board.has_fog:
        _recall(state, position, seed)
    elif position.hidden_armies:
        raise InputError("Part of this position is hidden, so it needs rules with fog.")
    if position.phase is None and board.has_goals:
        state.settle_goals()
    if board.has_fog:
        state.fog.look_afresh()


def _recall(state: State, position: BarePosition, seed: int) -> None:
    """Give the teams their memories, and fill what the position hides."""
    for team, sightings in zip(
        [*range(state.board.teams), SPECTATOR], position.sightings, strict=False
    ):
        state.fog.recall(team, sightings)
    viewer = position._viewer
    state.fog.recall(viewer, position.last_seen)
    if position.hidden_armies:
        state.fog.hide(viewer, position.hidden_owners, position.hidden_armies)
        state.fog.fill(viewer, seed)


def _set_goals(state: State, position: BarePosition, living: list[int], seed: int) -> None:
    """Missions that are not known are dealt, and a capital not named is the largest stack."""
    board, goals = state.board, state.goals
    for seat, killer in enumerate(position.eliminated_by):
        goals.set_killer(seat, -1 if killer is None else killer)
    if board.has_missions:
        known = position.missions or [None] * board.players
        goals.deal(Rng(seed), known, sum(1 << seat for seat in living))
    if board.has_capitals and position.phase not in ("claim", "set-up"):
        chosen = position.capitals if position.phase == "capital" else position._all_capitals
        for seat, t in enumerate(chosen):
            goals.set_capital(seat, -1 if t is None else t)


def _keep_what_is_known(state: State, position: BarePosition) -> None:
    """A real table has its own cards and missions, so take back those that the seed has dealt."""
    board, cards = state.board, state.cards
    if position.phase == "defend":
        raise InputError("A game with real dice cannot begin in mid-roll. Finish the roll first.")
    cards.real = True
    cards.set_discards([] if board.endless else [*map(board.card_code, position.discards)])
    for seat, hand in enumerate(position.hands if board.has_cards else ()):
        count = len(cards.hand(seat))
        cards.set_hand(seat, [*map(board.card_code, hand or ())], count)
    if board.has_missions:
        for seat, mission in enumerate(position.missions or [None] * board.players):
            state.goals.give(seat, mission)


def _deal(state: State, position: BarePosition) -> None:
    board, rules = state.board, position.rules.game
    for seat in range(board.players):
        counted = 0 if board.shared_count else seat
        traded = position.sets_traded[counted] if position.sets_traded else 0
        usual = scoring.set_value(rules, traded)
        value = (position.set_values and position.set_values[seat]) or usual
        if value != usual and not rules.fixed_values:
            traded = scoring.place_on_scale(rules, value) - 1
        state.cards.set_scale(seat, traded, usual if rules.fixed_values else value)
    hands = [[*map(board.card_code, hand or ())] for hand in position.hands]
    capitals = position._all_capitals if rules.capital_card == "leaves" else ()
    aside = [t for t in capitals if t is not None]
    state.cards.deal(hands, [*map(board.card_code, position.discards)], aside)


def _check_turn(position: BarePosition, mover: int, living: list[int], reserve: int) -> None:
    """The engine trusts its state, so refuse a turn that no game could be in."""
    name, owners, phase = position.labels[mover], position.owners, position.phase
    if mover not in living:
        raise InputError(f"{name} holds no territory, so has no turn.")
    game = position.rules.game
    if phase in ("claim", "set-up", "capital") and (position.turn or position.round):
        raise InputError(
            f"The phase {phase} comes before the first turn, but the position has turn "
            f"{position.turn:,} and round {position.round:,}. Set both to 0, or change the phase."
        )
    if phase == "capital" and game.capitals == "none":
        raise InputError("The phase capital needs rules with capitals.")
    if phase == "fortify" and not 0 < position.fortified < game.fortify_moves:
        raise InputError("The phase fortify needs a move made, and rules that allow another.")
    if phase == "claim" and position.armies.count(0) == len(position.map.blizzards):
        raise InputError("Too few territories are left to claim: the phase claim needs one.")
    if phase == "set-up" and not reserve:
        raise InputError(f"It is for {name} to place starting armies, but none are in reserve.")
    if phase in ("attack", "defend", "occupy", "fortify") and reserve:
        raise InputError(f"{name} still has armies to place, so the phase must be reinforce.")
    if phase in ("occupy", "defend"):
        pair = position.conquest or position.battle
        if not pair or pair[1] not in position.map.borders[pair[0]] or owners[pair[0]] != mover:
            raise InputError(f"The phase {phase} needs a battle from a territory of {name}.")
        if (owners[pair[1]] == mover) != (phase == "occupy"):
            raise InputError(f"The owner of the battle's target does not fit the phase {phase}.")


def _roll_again(state: State, position: BarePosition) -> None:
    roll, battle = position.pending_roll, state.battle
    if roll is not None and state.board.picking:
        battle.begin(battle.source, battle.target, roll.stop_at, roll.dice or 0, roll.once)
        if battle.show(roll.attack_dice, roll.faces):
            return
    raise InputError("The phase defend needs a pending roll that these rules and armies allow.")
