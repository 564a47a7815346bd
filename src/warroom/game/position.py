"""A game at one moment: the board, the cards and the turn."""

import dataclasses
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from warroom import files
from warroom.errors import InputError
from warroom.game import arranging
from warroom.game.positions import checks, stored, telling
from warroom.game.positions.bare import BarePosition, Modifiers, check_modifiers, grounds
from warroom.game.positions.bare import PendingRoll as PendingRoll
from warroom.game.positions.checks import MOST_ARMIES as MOST_ARMIES
from warroom.game.seeds import read_game_seed
from warroom.game.sight import SPECTATOR, Sight
from warroom.maps.map import Card, Map
from warroom.reading import Count, FilePath, blaming, quote, read_count
from warroom.rules.modifiers import MOST_DICE, Role
from warroom.rules.values import Rules
from warroom.show.report import Report, Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from warroom.game.game import Game
    from warroom.game.overlays import Drawable
    from warroom.show.picture.marks import Picture


class _CheckedHands(tuple[tuple[Card, ...] | None, ...]):
    """Marks hands that `dataclasses.replace` carried over, which yield to new `cards`."""


@dataclass(frozen=True, repr=False)
class Position(BarePosition, Result):
    """All that the rules need to play on, but not the dice to come.

    Get one from `load_position` or `Game.position`. `owners`, `armies`, `modifiers` and `stacks`
    go by territory number. `reserves`, `cards`, `set_values`, `hands` and `sets_traded` go by
    seat, and are empty where nothing is known. An unsound position raises `InputError`.
    """

    def __post_init__(self) -> None:
        if not isinstance(self.map, Map) or not isinstance(self.rules, Rules):
            raise InputError("A Position needs a Map and Rules. Use load_position to give names.")
        fields, carried = vars(self), isinstance(self.hands, _CheckedHands)
        for field in checks.ROWS:
            if not isinstance(value := fields[field], tuple | list):
                raise InputError(f"A position's {field} must be a tuple, not {quote(value)}.")
            fields[field] = tuple(value)
        fields["modifiers"] = self.modifiers or grounds(self.map, self.rules)
        if carried and not self.cards:
            fields["hands"] = ()
        checks.check_seats(self)
        checks.check_land(self)
        checks.check_turn(self)
        fields.update(checks.checked_goals(self), **checks.checked_fog(self))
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

    def seen_by(self, player: Count | None) -> "Position":
        """The position as a player knows it, or as a spectator does if `player` is None.

        It lacks the rivals' cards and missions, and capitals not yet shown. Under fog it has the
        player's best guesses for what is in `hidden_armies` and `hidden_owners`.
        """
        viewer = SPECTATOR if player is None else self.find_player(player)
        is_fogged = bool(self.hidden_armies or self.last_seen) and self._viewer == viewer
        if self.hidden_armies and not is_fogged and viewer != SPECTATOR:
            if self._viewer == SPECTATOR or self._sides.is_enemy(viewer, self._viewer):
                raise InputError(
                    "This position is another side's sight through the fog, so it cannot say "
                    f"what {self.labels[viewer]} sees.",
                    argument="player",
                )
            return replace(self, viewer=viewer)._without_secrets(viewer)
        if self.rules.game.has_fog and self.phase != "over" and not is_fogged:
            given = {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
            fogged = given | arranging.fogged_fields(self, viewer)
            return trusted_position(fogged)._without_secrets(viewer)
        return self._without_secrets(viewer)

    def _without_secrets(self, viewer: int) -> "Position":
        known = Sight(viewer, self.rules.game, self._sides).hidden_fields(self)
        # Forgetting makes no position unsound, and bots ask too often to check it all again.
        seen = object.__new__(Position)
        vars(seen).update(vars(self) | known, hands=_CheckedHands(known["hands"]))
        return seen

    def game(
        self,
        player: Count | None = None,
        reserve: Count | None = None,
        seed: Count | None = None,
        *,
        dice: Literal["seed", "real"] = "seed",
    ) -> "Game":
        """A whole game that plays on as the position stands, and can be saved and replayed.

        A position with no phase, such as a CSV file's, starts the mover's turn with income; with
        no mover, the first seat's. Given a `player` or a `reserve`, the game starts in that
        player's turn with just those armies to place, or none. If a position with no phase meets a
        goal already, the game is over.

        The `seed` fixes the dice, and the cards that are known only by their number or kind. It
        deals any missions not known, and a capital not named is the player's largest stack. A
        territory that takes no part gets 1 neutral army. Neutrals never move and never win. What
        the fog hides is filled at random, in keeping with `last_seen`.

        With `dice="real"` the game follows a real table. It throws no dice and deals nothing:
        `Game.play` is told each result, and cards and missions that are not known stay so.
        """
        # A game gives positions and a position gives games, so one of the two must import late.
        from warroom.game.game import started_from

        start = self
        if player is not None or reserve is not None:
            seat = self.to_move or 0 if player is None else self.find_player(player)
            reserves = [0] * len(self.players)
            reserves[seat] = read_count(reserve or 0, "The number of armies to place", MOST_ARMIES)
            begun = self._at_start_of_turn(seat)
            start = replace(begun, phase="reinforce", reserves=tuple(reserves), turn=0, round=0)
        return started_from(start, read_game_seed(seed), dice)

    def _at_start_of_turn(self, seat: int) -> "Position":
        cleared: dict[str, Any] = dict.fromkeys(("phase", "conquest", "battle", "pending_roll"))
        cleared |= dict.fromkeys(("card_earned", "bonus_taken", "placing", "cards_captured"), False)
        return replace(
            self, to_move=seat, reserves=(), fortified=0, arrived=(), taken=(), **cleared
        )

    def save(self, path: FilePath) -> None:
        """Write it as JSON for `load_position`. It replaces no file but another saved position."""
        files.write_whole(
            files.full_path(path), stored.as_text(self), "position", stored.is_position
        )

    def to_dict(self) -> dict[str, Any]:
        return stored.as_data(self)

    def to_csv(self) -> str:
        """A file for `load_position`, without cards, missions or the turn.

        Players who are out are left out too, unless the rules have teams.
        """
        return telling.as_sheet(self)

    def plot(
        self,
        file: FilePath | None = None,
        *,
        ax: "Axes | None" = None,
        moves: "Drawable | None" = None,
    ) -> "Figure":
        """Return a figure of the board. Of what the fog hides it shows only the last sightings.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        `moves` are drawn on it: a `Plan`, a `Guard`, an `Analysis` or one of its turns, a
        `Mistake`, or a list of events or of anything that `Game.play` takes, legal or not.
        """
        from warroom.show.picture.saving import plot_picture

        return plot_picture(self._picture(moves), file, ax)

    def _picture(self, moves: "Drawable | None" = None) -> "Picture":
        from warroom.game.overlays import overlay_of
        from warroom.game.picture import position_picture

        return position_picture(self, None if moves is None else overlay_of(moves, self.map))

    def _repr_svg_(self) -> str:
        from warroom.show.picture.svg import as_svg

        return as_svg(self._picture())

    def _repr_html_(self) -> str:
        """A notebook prefers this to the bare picture. The long table is folded away."""
        from warroom.show.notebook import as_illustrated_html

        return as_illustrated_html(self._repr_svg_(), self._report(), self.caveats)

    def _report(self) -> Report:
        outcome = self.outcome
        if self.phase is None and telling.has_goal(self):
            with suppress(InputError):  # a part of a board may make no game
                outcome = self.game(seed=0).outcome
        return telling.as_report(self, outcome)


def trusted_position(fields: dict[str, Any]) -> Position:
    """A position from the engine, whose state needs no checks."""
    position = object.__new__(Position)
    vars(position).update(fields, hands=_CheckedHands(fields["hands"]))
    if position.stacks:
        position._drop_plain_stacks()
    return position
