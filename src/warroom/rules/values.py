"""The rules of a table, as one frozen value."""

from dataclasses import dataclass, field, fields
from typing import Literal

from warroom.errors import InputError
from warroom.reading import blaming
from warroom.rules.checks import SetValues, checked, named_modifiers, territory_modifiers
from warroom.rules.modifiers import (
    BUILT_IN,
    MODIFIERS,
    Dice,
    Modifier,
    Role,
    attacker_wins_ties,
    combine,
)
from warroom.rules.pairings import Pairing, read_pairings


def _check_fields(rules: "Rules | GameRules", *but: str) -> None:
    for f in fields(rules):
        value = getattr(rules, f.name)
        if f.name not in but and value is not f.default:
            with blaming(argument=f.name):
                object.__setattr__(rules, f.name, checked(f.name, value, f.type))


_REACH = ("none", "adjacent", "all")


@dataclass(frozen=True)
class GameRules:
    """Everything but the dice. Each field is a key under `[game]` in a rule file."""

    starting_armies: tuple[int, ...] = (40, 35, 30, 25, 20)
    """For 2, 3, ... players. The last holds for more."""
    territories: Literal["claimed", "dealt"] = "claimed"
    two_player_neutral: bool = True
    territories_per_army: int = 3
    least_reinforcements: int = 3
    cards: Literal["deck", "endless", "none"] = "deck"
    set_values: tuple[int, ...] = (4, 6, 8, 10, 12, 15)
    set_step: int = 5
    set_count: Literal["shared", "per-player"] = "shared"
    fixed_values: bool | SetValues = False
    """Whether each kind of set has one value; or a table of those values, given as a dict."""
    forced_trade: int = 5
    """The hand that forces a trade as a turn begins. `"never"` becomes a number past any hand."""
    elimination: Literal["trade-down", "trade-if-able"] = "trade-down"
    pictured_bonus: int = 2
    conquest: Literal["dice", "one"] = "dice"
    fortify: Literal["neighbour", "connected", "none"] = "neighbour"
    round_limit: int = 300
    """A game is unfinished after this many turns for each seat."""
    set_up: Literal["bulk", "one"] = "bulk"
    """Whether a player places any number of starting armies at a time, or one."""
    first_player: Literal["first", "random"] = "first"
    """Whether seat 0 starts, or a seat drawn from the seed."""
    elimination_trade: int = 6
    """The hand that forces a trade down after an elimination, or `"never"` for no trade then."""
    pictured_per: Literal["turn", "set", "card", "territory"] = "turn"
    """How often the pictured bonus is paid. That for each `card` may be placed anywhere, and that
    for each `territory` goes on it."""
    fortify_moves: int = 1
    """The moves that a player may make to end a turn, or `"unlimited"`."""
    fortify_twice: bool = True
    """Whether an army that has been moved to fortify may move on in the same turn."""
    slider: bool = False
    """Whether an attack is a blitz, in which the armies under its `stop_at` take no part."""
    missions: bool = False
    """Whether each player has a secret mission: one of the map's own, or of the rule book's."""
    mission_deck: Literal[12, 14] = 12
    target_lost: Literal["win", "fallback"] = "win"
    """What happens when someone else destroys your target."""
    absent_targets: Literal["removed", "kept"] = "removed"
    """What becomes of the cards that name a colour that is not playing."""
    capitals: Literal["none", "secret", "in-turn"] = "none"
    """Whether players choose capitals once their armies are placed, and how."""
    capitals_needed: Literal["all", "shorter"] = "all"
    capital_card: Literal["leaves", "stays"] = "leaves"
    """Whether the card that pictures a capital leaves the deck."""
    capital_die: bool = False
    """Whether a capital is defended with one more die."""
    capital_bonus: int = 0
    """The armies a turn for each capital held."""
    win_percent: int = 100
    """The share of the territories in play that wins at once."""
    at_round_limit: Literal["unfinished", "most-territories", "most-armies"] = "unfinished"
    blizzards: int = 0
    """How many territories are frozen out of the game."""
    portals: int = 0
    """How many territories have a portal."""
    portal_links: Literal["all", "pairs"] = "all"
    even_deal: int = 0
    """If above 0, each player is dealt as many territories, with so many armies on each, and
    places no more. Those left over are neutral, and with two players a third of the board is."""
    fog_owners: Literal["all", "adjacent", "none"] = "all"
    """How far beyond your team's land you see who holds a territory."""
    fog_armies: Literal["all", "adjacent", "none"] = "all"
    """How far you see the armies. It is no further than you see the owners."""
    team_size: int = 1
    place_on_teammate: bool = True
    """Whether a turn's armies may be placed on a teammate's territories."""
    trench: bool = False
    """Whether you may attack only from territories that you have held since your turn began."""
    assassin: bool = False
    """Whether each player has a secret target, and wins when anyone puts that player out."""

    def __post_init__(self) -> None:
        _check_fields(self)
        if _REACH.index(self.fog_armies) > _REACH.index(self.fog_owners):
            raise InputError(
                f'With fog_owners = "{self.fog_owners}", armies would show where their owner does '
                f'not. Set fog_armies to "{self.fog_owners}" or less.',
                argument="fog_armies",
            )
        if self.assassin and self.missions:
            raise InputError(
                "An assassin's target is a secret mission already, so there can be no others.",
                argument="assassin",
            )
        if self.team_size > 1 and (self.missions or self.assassin):
            raise InputError(
                "Teams win together, so they cannot have secret missions or targets.",
                argument="team_size",
            )
        if self.portals == 1 or (self.portals % 2 and self.portal_links == "pairs"):
            raise InputError(
                f"With portals = {self.portals}, one portal would lead nowhere.", argument="portals"
            )

    @property
    def has_missions(self) -> bool:
        """Whether each player has a secret mission: a card, or an assassin's target."""
        return self.missions or self.assassin

    @property
    def has_fog(self) -> bool:
        """Whether any of the board is hidden."""
        return self.fog_armies != "all"


@dataclass(frozen=True)
class Rules:
    """The dice and the game rules of a table. Get one from `load_rules`.

    `dataclasses.replace` makes a changed copy of it or of its `game`. The copy gets the same
    checks as a rule file, so a value that is out of range or of the wrong type raises `InputError`.
    """

    name: str = "classic"
    attacker: Dice = field(default_factory=Dice)
    """The modifiers that always apply to the attacker."""
    defender: Dice = field(default_factory=Dice)
    defender_dice: int = 2
    """The most dice of a defender whose modifiers do not say."""
    defender_picks: Literal["never", "best", "thumb"] = "never"
    stop_when_outnumbered: bool = False
    modifiers: tuple[tuple[str, Modifier], ...] = ()
    """Those that rule files have named."""
    game: GameRules = GameRules()
    territories: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Names of territories or continents, each with the modifiers of whoever defends it."""
    blitz: Literal["true-random", "balanced"] = "true-random"
    """Whether a whole battle is settled by Balanced Blitz. Single rolls are always fair."""
    pairings: tuple[Pairing, ...] = ()
    """Dice for one pairing alone. Each lists the sides of the `attacker`'s and `defender`'s."""

    def __post_init__(self) -> None:
        _check_fields(self, "modifiers", "territories", "pairings")
        with blaming(argument="pairings"):
            object.__setattr__(self, "pairings", read_pairings(self.pairings))
        if self.pairings and self.defender_picks != "never":
            raise self.pairings[0].refusal_to_pick()
        attacker_wins_ties(self.attacker, self.defender)
        if self.attacker.fortification or self.defender.fortification:
            raise InputError("A fortification wears out, so give it to a territory, not a side.")
        with blaming(argument="modifiers"):
            object.__setattr__(self, "modifiers", tuple(named_modifiers(self.modifiers).items()))
        with blaming(argument="territories"):
            listed = territory_modifiers(self.territories, dict(self.modifiers))
            object.__setattr__(self, "territories", tuple(listed.values()))

    def __hash__(self) -> int:
        """Rules key the cache of dice tables, and hashing every field slows a small battle."""
        return hash(self.name)

    def known_modifiers(self) -> dict[str, Modifier]:
        return {**MODIFIERS, **dict(self.modifiers)}

    def dice(self, role: Role, modifiers: tuple[str, ...]) -> Dice:
        """A side's dice, from these rules and its own modifiers."""
        with blaming(argument=role):
            own = combine(modifiers, role, self.known_modifiers())
        try:
            return (self.attacker if role == "attacker" else self.defender).plus(own)
        except InputError as error:
            raise InputError(
                f"The {role}'s {','.join(modifiers)} does not fit the rules {self.name}: {error}",
                argument=role,
            ) from None

    def describe_dice(self) -> str:
        """The name, and what it changes about the dice."""
        changes = [pairing.describe() for pairing in self.pairings]
        if self.defender_dice != Rules.defender_dice:
            changes.append(f"the defender has up to {self.defender_dice} dice")
        for role, dice in (("attacker", self.attacker), ("defender", self.defender)):
            if dice.parts():
                changes.append(f"every {role} has {','.join(dice.parts())}")
        if self.stop_when_outnumbered:
            changes.append("the attack ends when it has fewer dice than the defence")
        if self.blitz == "balanced":
            changes.append("a blitz is balanced")
        if self.defender_picks != "never":
            how = "to best hold" if self.defender_picks == "best" else "by the rule of thumb"
            changes.append(f"the defender sees the roll and picks dice {how}")
        return f"{self.name} rules" + (f" ({'; '.join(changes)})" if changes else "")


def caveats(modifiers: tuple[str, ...], rules: Rules) -> str:
    """What these modifiers do at the table and an answer leaves out."""
    names = set(modifiers)
    for name, modifier in rules.modifiers:
        if name in names:  # the effect of a rule file's modifier lists its built-in parts
            names.update(modifier.effect.split(","))
    redefined = "fortified" in dict(rules.modifiers)
    if f"{BUILT_IN}fortified" in names or ("fortified" in names and not redefined):
        return " With fortified, wear is not modelled; fortification=N has N uses left."
    return ""


CLASSIC = Rules()
