"""Who is winning a match."""

from contextlib import suppress

from warroom.errors import TooMuchWorkError
from warroom.judge.chances import weaknesses, win_chances
from warroom.judge.limits import is_small_enough
from warroom.match import cover, limits
from warroom.match.match import Match
from warroom.screens import Json
from warroom.screens.judging import within_limit


def live_chances(match: Match, look_ahead: bool = True) -> Json:
    """The chances by seat. They use the secrets of a person who plays alone, and nobody else's.

    They are `settled` if they come from looking ahead. `can_settle` tells whether asking for
    that is worth while.
    """
    seen, seat = cover.position_to_study(match), match.lone_person
    effort = limits.judging_effort(seen.map) if is_small_enough(seen) else 0
    settled = None
    if look_ahead and effort:
        with suppress(TooMuchWorkError), within_limit():
            settled = win_chances(seen, seat, effort)
    return {
        "version": match.version,
        "win": settled or win_chances(seen, seat, effort=0),
        "settled": settled is not None,
        "can_settle": bool(effort) and not look_ahead,
        "caution": " ".join(weaknesses(seen)),
    }
