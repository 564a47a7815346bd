"""A game at one moment: the board, the cards and the turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom import files
from warroom.dice.matchup import matchup
from warroom.errors import InputError
from warroom.game import goals, scoring
from warroom.game.engine.board import territory_modifiers
from warroom.game.phases import Outcome
from warroom.game.positions import checks
from warroom.game.positions.checks import MOST_ARMIES as MOST_ARMIES
from warroom.game.positions.players import labels_of, seat_of
from warroom.maps.map import Card, Map
from warroom.maps.missions import Mission
from warroom.odds.sampling import read_seed
from warroom.reading import Count, FilePath, blaming, quote, read_count
from warroom.rules.modifiers import MOST_DICE, Role, suits_attacker
from warroom.rules.values import Rules
from warroom.show.report import Report, Result

if TYPE_CHECKING:
    from warroom.game.game import Game

Modifiers = tuple[str, ...]

grounds = lru_cache(maxsize=16)(territory_modifiers)


@lru_cache(maxsize=512)
def _usable(rules: Rules, modifiers: Modifiers, role: Role) -> Modifiers:
    """Without those that only the other side can have."""
    known = rules.known_modifiers()
    return tuple(
        m
        for m in modifiers
        if (getattr(known[m], role) if m in known else role == "defender" or suits_attacker(m))
    )


def check_modifiers(rules: Rules, modifiers: Modifiers, role: Role = "defender") -> None:
    if type(modifiers) is not tuple or not all(isinstance(name, str) for name in modifiers):
        raise InputError(f"Modifiers are a tuple such as ('bunker',), not {quote(modifiers)}.")
    usable = _usable(rules, modifiers, role)
    matchup(rules, *((usable, ()) if role == "attacker" else ((), usable)))


class PendingRoll(NamedTuple):
    """An attacker's roll that a defender who picks dice has yet to answer."""

    faces: tuple[int, ...]
    """The attacker's highest dice, as in `View.roll`."""
    attack_dice: int
    """How many dice the attacker rolled."""
    stop_at: int = 1
    """This field and the next two are those of the `Attack` under way."""
    dice: int | None = None
    once: bool = False


class _CheckedHands(tuple[tuple[Card, ...] | None, ...]):
    """Marks hands that `dataclasses.replace` carried over, which yield to new `cards`."""


@dataclass(frozen=True, repr=False)
class Position(Result):
    """All that the rules need to play on, but not the dice to come.

    Get one from `load_position` or `Game.position`. `owners`, `armies`, `modifiers` and `stacks`
    go by territory number. `reserves`, `cards`, `set_values`, `hands` and `sets_traded` go by
    seat, and are empty where nothing is known. An unsound position raises `InputError`.
    """

    map: Map
    rules: Rules
    players: tuple[str, ...]
    """Up to 10 names. A player's seat is their place here, from 0."""
    owners: tuple[int | None, ...]
    """Seats. None is a neutral if it has armies; with 0 armies the territory takes no part."""
    armies: tuple[int, ...]
    modifiers: tuple[Modifiers, ...] = ()
    """By default, those that the rules give under `[territories]`."""
    to_move: int | None = None
    """The seat whose turn it is, if that is known."""
    reserves: tuple[int, ...] = ()
    """The armies still to place."""
    cards: tuple[int, ...] = ()
    """How many cards each player holds."""
    set_values: tuple[int, ...] = ()
    """What each player's next set brings. Later sets follow the rules' scale up from there."""
    phase: str | None = None
    """What the game waits for, as in `View.phase`. None if a turn is about to begin."""
    conquest: tuple[int, int] | None = None
    """The numbers of the source and the target, while armies are still to be moved in."""
    hands: tuple[tuple[Card, ...] | None, ...] = ()
    """Each player's cards, or None where only their number is known."""
    sets_traded: tuple[int, ...] = ()
    """The sets traded by each player, or by all of them where the rules keep one count."""
    discards: tuple[Card, ...] = ()
    """The cards traded since the deck was last shuffled."""
    turn: int = 0
    """The turns begun so far, as in `View.turn`."""
    round: int = 0
    """The rounds begun so far, as in `View.round`."""
    battle: tuple[int, int] | None = None
    """The numbers of the source and the target of this turn's latest attack."""
    pending_roll: PendingRoll | None = None
    """The roll to answer, in the phase `"defend"`."""
    card_earned: bool = False
    """Whether the mover has taken a territory in this turn."""
    bonus_taken: bool = False
    """Whether the mover has had this turn's bonus for a pictured territory."""
    placing: bool = False
    """Whether the mover has placed some of the reserve, and so may trade no more."""
    cards_captured: bool = False
    """Whether an eliminated player's cards call for a trade in mid-turn."""
    stacks: tuple[Modifiers, ...] = ()
    """The modifiers of attacks from each territory, where conquests have carried them along."""
    first_seat: int = 0
    """The seat that started the game, with which each round begins."""
    passes: int = 0
    """The passes since a territory was last claimed, in the phase `"claim"`."""
    missions: tuple[Mission | None, ...] = ()
    """Each player's secret mission, or None where it is not known."""
    capitals: tuple[int | None, ...] = ()
    """The number of each player's capital, or None. Any more are of players who have no seat."""
    eliminated_by: tuple[int | None, ...] = ()
    """Under missions, the seat that put each player out, or None."""
    fortified: int = 0
    """The moves that the mover has made to fortify in this turn."""
    arrived: tuple[int, ...] = ()
    """By territory, the armies that those moves brought, under rules where none moves twice."""
    outcome: Outcome | None = None
    """How the game ended, in the phase `"over"`."""

    def __post_init__(self) -> None:
        if not isinstance(self.map, Map) or not isinstance(self.rules, Rules):
            raise InputError("A Position needs a Map and Rules. Use load_position to give names.")
        fields, carried = vars(self), isinstance(self.hands, _CheckedHands)
        for field in (*checks.BY_TERRITORY, *checks.BY_SEAT, *checks.GOALS, "players", "hands"):
            if not isinstance(value := fields[field], tuple | list):
                raise InputError(f"A position's {field} must be a tuple, not {quote(value)}.")
            fields[field] = tuple(value)
        fields["modifiers"] = self.modifiers or grounds(self.map, self.rules)
        if carried and not self.cards:
            fields["hands"] = ()
        checks.check_seats(self)
        checks.check_land(self)
        checks.check_turn(self)
        fields.update(checks.checked_goals(self))
        self._check_dice()
        self._settle_cards(carried)
        self._drop_plain_stacks()

    def _check_dice(self) -> None:
        sides: dict[Role, Sequence[Modifiers]] = {
            "defender": self.modifiers,
            "attacker": self.stacks,
        }
        for role, by_territory in sides.items():
            for name, modifiers in zip(self.map.territories, by_territory, strict=False):
                if modifiers != ():
                    with blaming(f"On {name}"):
                        check_modifiers(self.rules, modifiers, role)
        if (roll := self.pending_roll) is not None:
            if not isinstance(roll, PendingRoll) or type(roll.faces) is not tuple:
                raise InputError(f"A pending roll must be a PendingRoll, not {quote(roll)}.")
            checks.whole(roll.stop_at, "The pending roll's stop_at", MOST_ARMIES, 1)
            for dice in (roll.attack_dice, 1 if roll.dice is None else roll.dice):
                checks.whole(dice, "The pending roll's dice", MOST_DICE, 1)

    def _settle_cards(self, carried: bool) -> None:
        """Make `cards` and `hands` agree, in favour of whichever was given last."""
        counts = list(self.cards or [0] * len(self.hands))
        hands = list(self.hands or [None] * len(counts))
        for seat, hand in enumerate(hands):
            if hand is None or (carried and len(hand) != counts[seat]):
                hands[seat] = None if counts[seat] else ()
            else:
                hands[seat] = cards = checks.checked_cards(self, hand)
                counts[seat] = read_count(len(cards), "A hand's size", checks.MOST_HELD)
        discards = checks.checked_cards(self, self.discards)
        vars(self).update(cards=tuple(counts), hands=_CheckedHands(hands), discards=discards)
        checks.check_deck(self)

    def _drop_plain_stacks(self) -> None:
        """Stacks that follow from the modifiers are left out, so that equal boards are equal."""
        stacks = self.stacks
        vars(self)["stacks"] = ()
        if any(stack != self.stack(t) for t, stack in enumerate(stacks)):
            vars(self)["stacks"] = stacks

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The players' names, with the seat added to any that is repeated or could mislead."""
        return labels_of(self.players)

    def find_player(self, player: Count) -> int:
        """The seat of a player, given by name in any case or by seat. A name comes first."""
        return seat_of(player, self.players)

    def defence(self, territory: int) -> Modifiers:
        """The modifiers of whoever defends the territory with this number."""
        own = self._ground(territory)
        if self.rules.game.capital_die and territory in self._all_capitals:
            return goals.as_capital(own, self.rules.game)
        return own

    def _ground(self, territory: int) -> Modifiers:
        modifiers = self.modifiers[territory]
        return modifiers and _usable(self.rules, modifiers, "defender")

    @cached_property
    def _all_capitals(self) -> tuple[int | None, ...]:
        """The capitals that count. One not named is where the modifier is, or the largest stack."""
        if self.rules.game.capitals == "none" or self.phase in ("claim", "set-up", "capital"):
            return ()
        capitals = list(self.capitals or [None] * len(self.players))
        for seat, capital in enumerate(capitals):
            own = [t for t, owner in enumerate(self.owners) if owner == seat and t not in capitals]
            if capital is None and own:
                capitals[seat] = max(
                    own, key=lambda t: ("capital" in self.modifiers[t], self.armies[t])
                )
        return tuple(capitals)

    def stack(self, territory: int) -> Modifiers:
        """The modifiers of attacks from the territory, which go along with its conquests.

        They are those of its own that an attacker can have, such as `leader`. What the rules
        give it under `[territories]` only defends, as in a game.
        """
        if self.stacks:
            return self.stacks[territory]
        modifiers = self.modifiers[territory]
        if not modifiers or modifiers == grounds(self.map, self.rules)[territory]:
            return ()
        return _usable(self.rules, modifiers, "attacker")

    def income(self, player: Count) -> int:
        """The reinforcements that a turn starting now would bring the player, without cards."""
        seat = self.find_player(player)
        held = [
            c for c in self.map.continents if all(self.owners[t] == seat for t in c.territories)
        ]
        capitals = sum(t is not None and self.owners[t] == seat for t in self._all_capitals)
        bonuses = sum(c.bonus for c in held) + capitals * self.rules.game.capital_bonus
        return scoring.income(self.rules.game, self.owners.count(seat), bonuses)

    def seen_by(self, player: Count) -> "Position":
        """The position as one player knows it: without the others' cards, missions and secrets."""
        seat = self.find_player(player)
        hands = [hand if n == seat or not hand else None for n, hand in enumerate(self.hands)]
        kept: dict[str, Any] = {"hands": _CheckedHands(hands)}
        hidden = self.phase == "capital" and self.rules.game.capitals == "secret"
        for key in ("missions", "capitals") if hidden else ("missions",):
            if row := getattr(self, key):
                own = tuple(secret if n == seat else None for n, secret in enumerate(row))
                kept[key] = () if row[seat] is None else own
        # Forgetting makes no position unsound, and bots ask too often to check it all again.
        seen = object.__new__(Position)
        vars(seen).update(vars(self), **kept)
        return seen

    def game(
        self, player: Count | None = None, reserve: Count | None = None, seed: Count | None = None
    ) -> "Game":
        """A whole game that plays on as the position stands, and can be saved and replayed.

        A position with no phase, such as a CSV file's, starts the mover's turn with income; with
        no mover, the first seat's. Given a `player` or a `reserve`, the game starts in that
        player's turn with just those armies to place, or none. If a position with no phase meets a
        goal already, the game is over.

        The `seed` fixes the dice, and the cards that are known only by their number or kind. It
        deals any missions not known, and a capital not named is the player's largest stack. A
        territory that takes no part gets 1 neutral army. Neutrals never move and never win.
        """
        from warroom.game.game import started_from

        start = self
        if player is not None or reserve is not None:
            seat = self.to_move or 0 if player is None else self.find_player(player)
            reserves = [0] * len(self.players)
            reserves[seat] = read_count(reserve or 0, "The number of armies to place", MOST_ARMIES)
            begun = self._at_start_of_turn(seat)
            start = replace(begun, phase="reinforce", reserves=tuple(reserves), turn=0, round=0)
        return started_from(start, read_seed(seed))

    def _at_start_of_turn(self, seat: int) -> "Position":
        cleared: dict[str, Any] = dict.fromkeys(("phase", "conquest", "battle", "pending_roll"))
        cleared |= dict.fromkeys(("card_earned", "bonus_taken", "placing", "cards_captured"), False)
        return replace(self, to_move=seat, reserves=(), fortified=0, arrived=(), **cleared)

    def save(self, path: FilePath) -> None:
        """Write it as JSON for `load_position`. It replaces no file but another saved position."""
        from warroom.game.positions import stored

        files.write_whole(
            files.full_path(path), stored.as_text(self), "position", stored.is_position
        )

    def to_dict(self) -> dict[str, Any]:
        from warroom.game.positions import stored

        return stored.as_data(self)

    def to_csv(self) -> str:
        """A file for `load_position`, without cards, missions, the turn or players who are out."""
        from warroom.game.positions import telling

        return telling.as_sheet(self)

    def _report(self) -> Report:
        from warroom.game.positions import telling

        return telling.as_report(self)


def trusted_position(**fields: Any) -> Position:
    """A position from the engine, whose state needs no checks."""
    position = object.__new__(Position)
    vars(position).update(fields, hands=_CheckedHands(fields["hands"]))
    position._drop_plain_stacks()
    return position
