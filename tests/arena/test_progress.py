from warroom.arena.batches import RESULT, Batch
from warroom.arena.pool import Pool


class FirstGameEndsLast(Pool):
    slots = 2

    def __init__(self):
        super().__init__()
        self.orders = []

    def submit(self, first, stop):
        self.orders.append((first, stop))

    def wait(self):
        first, stop = self.orders.pop()
        return Batch(first, bytes(RESULT.size * (stop - first)), [], 1.0)


def test_a_long_game_does_not_hold_up_the_count(monkeypatch):
    monkeypatch.setattr("warroom.arena.pool._SECONDS_HELD_UP", 0)
    counts = []
    batches = FirstGameEndsLast().batches(6, lambda done, _: counts.append(done))
    assert [batch.first for batch in batches] == [0, 1, 2, 3, 4, 5]
    assert counts == [1, 2, 3, 4, 5, 6]
