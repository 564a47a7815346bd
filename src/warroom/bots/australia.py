from warroom.bots.holder import Holder


class Australia(Holder):
    """Takes Australia, builds up behind its one door in Siam, then moves out through Asia."""

    plan = (
        ("Australia",),
        ("India", "China", "Siam"),
        ("Asia",),
    )
