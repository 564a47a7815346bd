"""The seeded generator behind every simulated roll, the same on both builds.

It is SplitMix64 (Steele, Lea and Flood, 2014). Changing it changes every seeded result.
"""

from array import array

_MASK = 0xFFFFFFFFFFFFFFFF
_GAMMA = 0x9E3779B97F4A7C15
_FIRST = 0xBF58476D1CE4E5B9
_SECOND = 0x94D049BB133111EB


def _mix(bits: int) -> int:
    bits = ((bits ^ (bits >> 30)) * _FIRST) & _MASK
    bits = ((bits ^ (bits >> 27)) * _SECOND) & _MASK
    return bits ^ (bits >> 31)


class Rng:
    def __init__(self, seed: int) -> None:
        self.state = _mix(seed)

    def bits(self) -> int:
        """64 random bits."""
        self.state = (self.state + _GAMMA) & _MASK
        return _mix(self.state)

    def draw(self) -> int:
        """32 random bits: one roll's worth."""
        return self.bits() >> 32

    def below(self, count: int) -> int:
        """A whole number from 0 to `count` - 1."""
        return ((self.bits() >> 32) * count) >> 32

    def fill(self, draws: "array[int]") -> None:
        """Fill an array of even length with draws."""
        state = self.state
        for i in range(len(draws) // 2):
            state = (state + _GAMMA) & _MASK
            bits = _mix(state)
            draws[2 * i] = bits >> 32
            draws[2 * i + 1] = bits - (bits >> 32 << 32)
        self.state = state
