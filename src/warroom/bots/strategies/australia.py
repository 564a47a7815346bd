from warroom.bots.holder import Holder


class Australia(Holder):
    """Takes Australia, builds up outside its one door, in Siam, then moves out through Asia."""

    plan = (("Australia",), ("Asia",))
