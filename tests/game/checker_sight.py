"""The checker's rules of fog: what a seat may see of the board that a `Checker` holds."""


def in_sight(checker, seat, reach):
    """The territories that show to the seat under one of the two settings.

    Claims are public, and the fog lifts at the end.
    """
    if reach == "all" or checker.phase in ("claim", "over"):
        return set(checker.land)
    ours = set(checker.team_land(seat))
    beside = {other for t in ours for other in checker.borders[t]}
    return ours | beside if reach == "adjacent" else ours


def check_sight(checker, view):
    """What shows must be just what the rules show, and true."""
    owners = in_sight(checker, view.me, checker.rules.fog_owners)
    armies = in_sight(checker, view.me, checker.rules.fog_armies)
    if checker.phase == "defend":  # the two sides of a roll see each other
        for own, other in (checker.battle, checker.battle[::-1]):
            owners |= {other} if own in checker.team_land(view.me) else set()
    for t in checker.land:
        shown = view.territories[t]
        assert (shown.owner_visible, shown.visible) == (t in owners, t in armies), shown
        assert t not in owners or shown.owner == checker.owner[t]
        assert t not in armies or shown.armies == checker.armies[t]
