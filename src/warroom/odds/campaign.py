"""The exact odds of a battle or a campaign."""

from collections.abc import Iterable

from warroom.errors import InputError
from warroom.odds.course import follow_closely
from warroom.odds.question import Question, read_battle, read_campaign, read_terms
from warroom.odds.result import Odds
from warroom.odds.steps import route_for, route_steps
from warroom.pace import Progress
from warroom.reading import Count
from warroom.rules.loading import RulesLike


def answer(question: Question, *, exact: bool = False) -> Odds:
    if exact:
        from warroom.odds.exact import check_exact, follow_exactly

        check_exact(question)
        if question.is_legacy():
            from warroom.odds.legacy.exact import solve_exactly

            return Odds(question, *solve_exactly(question))
        steps = route_steps(question)
        return Odds(question, steps, *follow_exactly(question, steps))
    route = route_for(question)
    return Odds(question, route, follow_closely(question, route))


def solve_or_play(
    question: Question,
    exact: bool,
    trials: Count | None,
    seed: Count | None,
    progress: Progress | None = None,
    rolls: Count | None = None,
) -> Odds:
    """The `odds` command, for the terminal and the web alike."""
    if trials is None and seed is not None:
        raise InputError(
            "Exact odds roll no dice, so a seed is only for a simulation.",
            argument="seed",
            see_also=("trials",),
        )
    if rolls is not None:
        if exact or trials is not None:
            raise InputError(
                "With a limit on rolls the odds are worked out as decimals, with no fractions and "
                "no simulation. Ask for one or the other.",
                argument="rolls",
                see_also=("exact" if exact else "trials",),
            )
        from warroom.odds.rolls import stop_after

        return stop_after(question, rolls)
    if trials is None:
        return answer(question, exact=exact)
    if exact:
        raise InputError(
            "A simulation gives estimates, not fractions. Ask for one or the other.",
            argument="exact",
            see_also=("trials",),
        )
    from warroom.odds.simulation import play

    return play(question, trials, seed, progress)


def campaign(
    attacker: Count,
    defenders: Iterable[Count],
    *,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
    blitz: bool = False,
    exact: bool = False,
) -> Odds:
    """Return the exact `Odds` of taking territories in order: `campaign(20, [3, "5:bunker", 2])`.

    Each side is a number of armies, or text that adds modifiers. A defender of 0 is skipped.
    `attacker` counts the board, so it includes the `leave` armies that stay out of the fight on
    each territory attacked from; with `fighting` it counts only those that attack. With `stop_at`,
    the attack rolls only while more than that many stand on the attacking territory. `rules` is as
    for `load_rules`. `exact` adds fractions, and `blitz` uses Balanced Blitz dice. So do rules with
    a balanced blitz, unless `exact` or `stop_at` shows that the dice are rolled by hand.

    Bad input raises `InputError`, and a question past a limit raises `LimitError`.
    """
    terms = read_terms(rules, fighting, leave, stop_at, blitz, by_hand=exact)
    return answer(read_campaign(terms, attacker, defenders), exact=exact)


def battle(
    attacker: Count,
    defender: Count,
    *,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
    blitz: bool = False,
    exact: bool = False,
) -> Odds:
    """Return the exact `Odds` of taking one territory. The arguments are as for `campaign`."""
    terms = read_terms(rules, fighting, leave, stop_at, blitz, by_hand=exact)
    return answer(read_battle(terms, attacker, defender), exact=exact)
