"""Arrays of zeros, which compiled code reads as C arrays."""

from array import array

# Repeating an array is several times as quick as making one, and a sampled game needs twenty.
_INT, _LONG, _FLOAT = array("i", [0]), array("q", [0]), array("d", [0.0])


def int_array(size: int) -> "array[int]":
    return _INT * size


def long_array(size: int) -> "array[int]":
    """For counts of armies, which may pass 32 bits."""
    return _LONG * size


def float_array(size: int) -> "array[float]":
    return _FLOAT * size
