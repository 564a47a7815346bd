"""The rules of a table, in the sentences that a newcomer needs to play by them."""

from collections.abc import Iterator

from warroom.game import goals, scoring
from warroom.maps.map import KINDS
from warroom.rules.checks import NoLimit
from warroom.rules.values import GameRules, Rules
from warroom.show.words import armies, counted, listed

_SCALE_SHOWN = 8
_ASSASSIN = (
    "Assassin: each player has a secret target, and wins when anyone puts that target out. So you "
    "lose if you put out anyone but your own. If your target forfeits, you take over its target."
)


def rule_book(rules: Rules) -> list[str]:
    game = rules.game
    leader_wins = f" Whoever then has most {goals.lead_is_in(game)} wins."
    return [
        "A turn has three steps: reinforce, attack as often as you like, and then fortify or end "
        "the turn. A player who loses their last territory is out. Neutral armies only defend.",
        " ".join(_income(game)),
        " ".join(_battles(rules)),
        _fortifying(game),
        *_fog(game),
        " ".join(_cards(game)),
        *_teams(game),
        f"The game stops after {counted(game.round_limit, 'round')}."
        + leader_wins * (game.at_round_limit != "unfinished"),
        *[_ASSASSIN] * game.assassin,
    ]


def _fog(game: GameRules) -> Iterator[str]:
    where = {
        "all": "everywhere",
        "adjacent": "only where your side could attack",
        "none": "nowhere",
    }
    if game.has_fog:
        yield (
            f"Fog: beyond your side's land, you see the owners {where[game.fog_owners]}, and the "
            f"armies {where[game.fog_armies]}. You are told only of the moves that you can see."
        )


def _income(game: GameRules) -> Iterator[str]:
    land = counted(game.territories_per_army, "territory", "territories")
    yield (
        f"Reinforcing: you get 1 army for every {land} that you hold, but at least "
        f"{game.least_reinforcements:,}, plus the bonus of each continent that you hold whole."
    )
    if game.capitals != "none" and game.capital_bonus:
        yield f"Each capital that you hold brings {armies(game.capital_bonus)} more."


def _battles(rules: Rules) -> Iterator[str]:
    game = rules.game
    yield (
        "Attacking: attack across a border from a territory with 2 armies or more; 1 always stays "
        "behind. Each side rolls a die for each army, up to its limit. The highest dice are "
        "compared in pairs, and the loser of each pair loses an army. In the classic game the "
        "attacker has up to 3 dice, the defender has up to 2, and the defender wins ties."
    )
    yield f"This game has the dice of the {rules.describe_dice()}."
    if game.capitals != "none" and game.capital_die:
        yield "A capital defends with one more die."
    if game.slider or rules.blitz == "balanced":
        yield "If you attack until a number, that many armies take no part in the battle."
    least = "as many armies as you last rolled dice" if game.conquest == "dice" else "1 army"
    yield f"When the last defender falls, you move in with at least {least}."


def _fortifying(game: GameRules) -> str:
    if game.fortify == "none":
        return "Fortifying is not allowed in this game."
    times = "once" if game.fortify_moves == 1 else f"up to {game.fortify_moves:,} times"
    if isinstance(game.fortify_moves, NoLimit):
        times = "several times"
    where = "a neighbouring one of yours"
    if game.fortify == "connected":
        where = "any that is joined to it through your land"
    twice = game.fortify_moves > 1 and not game.fortify_twice
    return (
        f"Fortifying: {times} a turn, you may move armies from a territory of yours to {where}, "
        "leaving at least 1. You cannot attack again in that turn."
    ) + " No army may move twice." * twice


def _teams(game: GameRules) -> Iterator[str]:
    if game.team_size > 1:
        placing = "place armies on a teammate's territory, and " * game.place_on_teammate
        yield (
            f"Teams: a team of {game.team_size} wins together, with any member who is out. You "
            f"cannot attack a teammate. You may {placing}fortify into a teammate's territory but "
            "not through it. Those armies become theirs. One player must hold a whole continent "
            "for its bonus."
        )


def _mix(cards: scoring.Counts) -> str:
    return "+".join(kind for kind, count in zip(KINDS, cards, strict=True) for _ in range(count))


def _cards(game: GameRules) -> Iterator[str]:
    if game.cards == "none":
        yield "This game has no cards."
        return
    yield (
        "Cards: you draw one after each turn in which you conquer a territory, and you get those "
        "of a player whom you put out. Before placing, you may trade a set for armies."
    )
    if game.fixed_values:
        sets = [f"{_mix(cards)} {value:,}" for cards, value in scoring.kinds_of_set(game)]
        yield f"The sets and their armies are: {', '.join(sets)}."
    else:
        scale = listed(f"{scoring.set_value(game, n):,}" for n in range(_SCALE_SHOWN))
        whose = "all players together" if game.set_count == "shared" else "each player"
        yield "A set is three alike or one of each kind, and a wild card stands for any kind."
        yield f"The first sets traded by {whose} bring {scale}."
        if len(game.set_values) <= _SCALE_SHOWN:
            step = f"{game.set_step:,} more than" if game.set_step else "the same as"
            yield f"Each later set brings {step} the one before."
    if game.pictured_bonus:
        yield (
            f"A traded card that pictures a territory of yours adds {armies(game.pictured_bonus)}, "
            f"at most once for each {game.pictured_per}."
        )
    if not isinstance(game.forced_trade, NoLimit):
        yield f"If you begin a turn with a set among {game.forced_trade:,} cards, you must trade."
