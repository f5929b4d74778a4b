"""Prints a digest of what the bit path makes of some seeded boards."""

import hashlib

import numpy as np

from nogcp import RandomBoards
from nogcp.play.bits.grading import play_each
from nogcp.play.bits.path import grading, random_deals, setting_of
from nogcp.rules.lines import EXACT

#: They take three of the forms.
FAMILIES = [
    *(
        RandomBoards(*size)
        for size in [(30, 16, 99), (16, 32, 90), (9, 9, 20), (32, 1, 5), (32, 32, 190)]
    ),
    RandomBoards(7, 7, 10, kind="static", numbers=12),
]


def digest():
    made = hashlib.sha256()
    for boards in FAMILIES:
        setting = setting_of(boards)
        deals = random_deals(boards, setting, 1, np.arange(1000))
        made.update(b"".join(part.tobytes() for part in (*grading(setting, EXACT)(deals), deals)))
    return made.hexdigest()


if __name__ == "__main__":
    print(digest(), play_each.stats.cache_misses.total())
