"""The limits on how often one sender may ask."""

from random import Random

import pytest

from warroom.web import rates
from warroom.web.rates import Rate
from warroom.web.refusal import RefusedError


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def is_allowed(rate, sender):
    try:
        rate.spend(sender)
    except RefusedError:
        return False
    return True


def test_a_refusal_says_how_long_to_wait_and_spares_other_senders():
    rate = Rate("lines", burst=3, a_minute=6, clock=(clock := Clock()))
    assert [is_allowed(rate, "a") for _ in range(4)] == [True, True, True, False]
    with pytest.raises(RefusedError, match=r"6 lines a minute\. Try again in 10 s") as refusal:
        rate.spend("a")
    assert (refusal.value.status, refusal.value.more) == (429, {"retry_after": 10})
    assert is_allowed(rate, "b")
    clock.now = 10
    assert [is_allowed(rate, "a") for _ in range(2)] == [True, False]


@pytest.mark.parametrize("seed", range(5))
def test_no_stretch_of_time_holds_more_than_the_burst_and_what_it_earns(seed):
    random, rate = Random(seed), Rate("lines", burst=5, a_minute=60, clock=(clock := Clock()))
    allowed = []
    for _ in range(300):
        clock.now += random.choice([0, 0, 0, 0, 0, 0.1, 0.3, 9])
        if is_allowed(rate, "a"):
            allowed.append(clock.now)
    assert 100 < len(allowed) < 300
    for first, start in enumerate(allowed):
        for count, end in enumerate(allowed[first:], 1):
            assert count <= 5 + end - start + 1e-6


def test_only_the_senders_that_asked_last_are_remembered(monkeypatch):
    monkeypatch.setattr(rates, "MOST_SENDERS", 2)
    rate = Rate("lines", burst=1, a_minute=1, clock=Clock())
    assert [is_allowed(rate, sender) for sender in "abacab"] == [
        True,
        True,
        False,
        True,
        False,
        True,
    ]
