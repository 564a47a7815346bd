"""From the engine's state to a `Position`, and back."""

from warroom.errors import InputError
from warroom.game import phases, scoring
from warroom.game.engine.board import Board, board_for
from warroom.game.engine.state import State
from warroom.game.position import PendingRoll, Position, trusted_position
from warroom.reading import blaming


def position_of(state: State, seat: int | None = None) -> Position:
    """With a `seat`, only that seat's hand is shown."""
    board, cards, battle = state.board, state.cards, state.battle
    owners, armies, stacks = zip(*state.land.holdings(), strict=True)
    seats = range(board.players)
    hands = [tuple(map(board.card, cards.hand(player))) for player in seats]
    traded, values = zip(*map(cards.scale, seats), strict=True)
    over = state.phase == phases.OVER
    pair = None if battle.source < 0 or over else (battle.source, battle.target)
    roll = None
    if state.phase == phases.DEFEND:
        orders = battle.stop_at, battle.dice or None, battle.once
        roll = PendingRoll(battle.seen().hand, battle.attack_dice, *orders)
    return trusted_position(
        map=board.map,
        rules=board.rules,
        players=state.names,
        owners=owners,
        armies=armies,
        modifiers=board.modifiers,
        to_move=None if over else state.player,
        reserves=tuple(map(state.reserve_of, seats)),
        cards=tuple(map(len, hands)),
        set_values=values,
        phase=phases.NAMES[state.phase],
        conquest=pair if state.phase == phases.OCCUPY else None,
        hands=[hand if seat in (None, n) or not hand else None for n, hand in enumerate(hands)],
        sets_traded=traded,
        discards=tuple(map(board.card, cards.discards())),
        turn=state.turns,
        round=state.round,
        battle=pair,
        pending_roll=roll,
        card_earned=state.conquered and not over,
        bonus_taken=state.pictured and not over,
        placing=state.placing and not over,
        cards_captured=state.captured and not over,
        stacks=tuple(board.stacks[kind] for kind in stacks) if board.has_modifiers else (),
        first_seat=state.first_seat,
        passes=state.passes,
    )


def state_for(position: Position, seed: int) -> State:
    state = State(_board_for(position), position.players)
    arrange(state, position, seed)
    return state


def _board_for(position: Position) -> Board:
    if not any(owner is not None for owner in position.owners) and position.phase != "claim":
        raise InputError("The position has no players, only neutral armies.")
    numbers = range(len(position.owners))
    stacks = tuple(dict.fromkeys([(), *map(position.stack, numbers)]))
    grounds = tuple(map(position.defence, numbers))
    with blaming("The position's modifiers"):
        seats = len(position.players)
        return board_for(position.map, position.rules, seats, stacks, grounds, sum(position.cards))


def arrange(state: State, position: Position, seed: int) -> None:
    """Set up a state from `state_for`. The seed deals the cards that the position leaves open."""
    board, land = state.board, state.land
    state.clear(seed)
    for t, (owner, armies) in enumerate(zip(position.owners, position.armies, strict=True)):
        if armies or position.phase != "claim":
            holder = land.neutral if owner is None else owner
            land.put(t, holder, armies or 1, board.stacks.index(position.stack(t)))
    if board.has_cards:
        _deal(state, position)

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
    if position.phase is None:
        reserves[mover] = reserves[mover] or position.income(mover)
    phase = phases.NAMES.index(position.phase or "reinforce")
    begun = 0 if phase in (phases.CLAIM, phases.SET_UP) else 1
    if phase != phases.OVER:
        _check_turn(position, mover, living, reserves[mover])
    state.turns, state.round = max(position.turn, begun), max(position.round, begun)
    state.first_seat, state.passes = position.first_seat, position.passes
    state.conquered, state.pictured = position.card_earned, position.bonus_taken
    state.placing, state.captured = position.placing, position.cards_captured
    if pair := position.conquest or position.battle:
        state.battle.begin(*pair, 1, 0, False)
    if phase == phases.DEFEND:
        _roll_again(state, position)
    state.resume(phase, mover, living, reserves)


def _deal(state: State, position: Position) -> None:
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
    state.cards.deal(hands, [*map(board.card_code, position.discards)], position.cards)


def _check_turn(position: Position, mover: int, living: list[int], reserve: int) -> None:
    """The engine trusts its state, so refuse a turn that no game could be in."""
    name, owners, phase = position.labels[mover], position.owners, position.phase
    if mover not in living:
        raise InputError(f"{name} holds no territory, so has no turn.")
    if phase == "claim" and 0 not in position.armies:
        raise InputError("Too few territories are left to claim: the phase claim needs one.")
    if phase == "set-up" and not reserve:
        raise InputError(f"It is for {name} to place starting armies, but none are in reserve.")
    if phase in ("attack", "defend", "occupy") and reserve:
        raise InputError(f"{name} still has armies to place, so the phase must be reinforce.")
    if phase in ("occupy", "defend"):
        pair = position.conquest or position.battle
        if not pair or pair[1] not in position.map.borders[pair[0]] or owners[pair[0]] != mover:
            raise InputError(f"The phase {phase} needs a battle from a territory of {name}.")
        if (owners[pair[1]] == mover) != (phase == "occupy"):
            raise InputError(f"The owner of the battle's target does not fit the phase {phase}.")


def _roll_again(state: State, position: Position) -> None:
    roll, battle = position.pending_roll, state.battle
    if roll is not None and state.board.picking:
        battle.begin(battle.source, battle.target, roll.stop_at, roll.dice or 0, roll.once)
        if battle.show(roll.attack_dice, roll.faces):
            return
    raise InputError("The phase defend needs a pending roll that these rules and armies allow.")
