"""Random numbers that depend on nothing but their key: SplitMix64 (Steele, Lea and Flood, 2014).

NumPy's generators cost more to create than a small board costs to solve, and their streams may
change between versions. These streams are part of the format: golden tests pin them.
"""

import numpy as np

from nogcp.kernels.compiled import Record, as_index, fields, inline

STREAM = fields(state=np.uint64)

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_FACTOR, _SECOND_FACTOR = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_SHIFTS = np.uint64(30), np.uint64(27), np.uint64(31)
_HALF, _LOW_HALF = np.uint64(32), np.uint64(2**32 - 1)
_SPARE_BITS, _SMALLEST_FRACTION = np.uint64(11), 2.0**-53


@inline
def _mixed(word: np.uint64) -> np.uint64:
    word = (word ^ (word >> _SHIFTS[0])) * _FIRST_FACTOR
    word = (word ^ (word >> _SHIFTS[1])) * _SECOND_FACTOR
    return word ^ (word >> _SHIFTS[2])


@inline
def first_state(key: tuple[int, ...]) -> np.uint64:
    state = np.uint64(0)
    for part in key:
        state = _mixed((state ^ np.uint64(part)) + _STEP)
    return state


@inline
def drawn_below(state: np.uint64, bound: int) -> tuple[np.uint64, np.uint64]:
    """Exactly uniform from 0 to `bound` - 1, by Lemire's multiply-and-reject (2019), and the next
    state. A hot loop keeps that in a register."""
    size = np.uint64(bound)
    while True:
        state += _STEP
        product = (_mixed(state) >> _HALF) * size
        remainder = product & _LOW_HALF
        if remainder >= size or remainder >= (_LOW_HALF - size + np.uint64(1)) % size:
            return product >> _HALF, state


@inline
def below(stream: Record, bound: int) -> int:
    number, stream.state = drawn_below(stream.state, bound)
    return as_index(number)


@inline
def fraction(stream: Record) -> float:
    """Uniform from 0 up to 1, in all the bits that a float holds."""
    stream.state += _STEP
    return float(as_index(_mixed(stream.state) >> _SPARE_BITS) * _SMALLEST_FRACTION)
