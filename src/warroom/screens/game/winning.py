"""Who is winning a match."""

from warroom.judge.chances import weaknesses, win_chances
from warroom.match import cover
from warroom.match.match import Match
from warroom.screens import Json


def live_chances(match: Match) -> Json:
    """The chances by seat. They use the secrets of a person who plays alone, and nobody else's."""
    seen = cover.position_to_study(match)
    win = win_chances(seen, match.lone_person)
    return {"version": match.version, "win": win, "caution": " ".join(weaknesses(seen))}
