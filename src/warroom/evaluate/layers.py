# cython: infer_types=True
"""A layer of the network, which does its sums in whole numbers.

Whole numbers add up alike in any order. So a C compiler may add many at once, and every build
still gives the same answer.
"""

from array import array
from collections.abc import Sequence

from warroom.arrays import float_array, int_array

LARGEST = 8.0
"""Inputs and units are cut to this, so that no sum outgrows 32 bits."""
_LARGEST = LARGEST
_INPUT_STEPS, _WEIGHT_BITS = 1024.0, 11
"""An input of 1 is so many whole steps, and a weight of 1 is 2 to the power of so many bits."""
_INPUTS_AT_ONCE, _UNITS_AT_ONCE = 8, 4


def _short_array(size: int) -> "array[int]":
    return array("h", [0]) * size


class LayerWeights:
    """`rows` has a row for each input, with a weight for each unit."""

    def __init__(self, rows: Sequence[Sequence[float]], bias: Sequence[float]) -> None:
        self.width = len(rows) + (_INPUTS_AT_ONCE - len(rows) % _INPUTS_AT_ONCE) % _INPUTS_AT_ONCE
        self.units = len(bias)
        if self.units % _UNITS_AT_ONCE:
            raise ValueError(f"A layer's units must be a multiple of {_UNITS_AT_ONCE}.")
        self.weights, self.bias = _short_array(self.units * self.width), int_array(self.units)
        one = 1 << _WEIGHT_BITS
        for unit, column in enumerate(zip(*rows, strict=True)):
            if (sum(map(abs, column)) * _LARGEST + abs(bias[unit])) * _INPUT_STEPS * one > 2e9:
                raise ValueError("The network's weights are too large for its sums.")
            self.bias[unit] = round(bias[unit] * _INPUT_STEPS * one)
            for at, weight in enumerate(column):
                self.weights[unit * self.width + at] = round(weight * one)


class Layer:
    """Fill in `inputs` and call `fire`, which sets the rectified `units`.

    Each unit is a whole number of steps, so sums of units are exact too.
    """

    def __init__(self, learned: LayerWeights) -> None:
        self.weights, self.bias = learned.weights, learned.bias
        self.width, self.count = learned.width, learned.units
        self.inputs, self.steps = float_array(self.width), _short_array(self.width)
        self.sums, self.units = int_array(self.count), float_array(self.count)

    def fire(self) -> None:
        width, largest, per_one, bits = self.width, _LARGEST, _INPUT_STEPS, _WEIGHT_BITS
        for at in range(width):
            self.steps[at] = int(min(max(self.inputs[at], -largest), largest) * per_one)
        # Four units at a time share the loading of the inputs.
        for unit in range(0, self.count, 4):
            a = b = c = d = 0
            row = unit * width
            for at in range(width):
                step = self.steps[at]
                a += step * self.weights[row + at]
                b += step * self.weights[row + width + at]
                c += step * self.weights[row + 2 * width + at]
                d += step * self.weights[row + 3 * width + at]
            self.sums[unit], self.sums[unit + 1] = a, b
            self.sums[unit + 2], self.sums[unit + 3] = c, d
        one_step = 1.0 / per_one
        for unit in range(self.count):
            total = max(self.sums[unit] + self.bias[unit], 0)
            self.units[unit] = min((total >> bits) * one_step, largest)
