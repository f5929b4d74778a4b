"""A family of invented numbers. To play one, give this file to `--rules`."""

from itertools import product

import nogcp

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
#: What a mine at a corner is worth, where one at a side is worth 1.
WORTHS = {
    "touch": (1, "the mines that touch it"),
    "tilt": (-1, "the mines at its sides, less those at its corners"),
    "heavy": (2, "the mines that touch it, with those at its corners taken twice"),
    "sides": (0, "the mines at its sides"),
}
BLURS = {
    "plain": (lambda worth: worth, "A number counts {}."),
    "halved": (lambda worth: worth // 2, "Count {}. A number is half of that, rounded down."),
    "odd": (lambda worth: worth % 2, "Count {}. A number is 1 if that is odd, and otherwise 0."),
    "thirds": (lambda worth: worth % 3, "Count {}. A number is what is left over after threes."),
}
#: These would be the same numbers as others, since only a remainder shows.
REPEATS = {"tilt_odd", "heavy_odd", "heavy_thirds"}


def define(name, corner, blur, words):
    def number(cell):
        sides, corners = (sum(cell.mine(*step) for step in own) for own in (SIDES, CORNERS))
        return blur(sides + corner * corners)

    number.__doc__ = words
    nogcp.number(name)(number)


#: By name, what each tells a player.
NUMBERS = {}
for (worth, (corner, counted)), (kind, (blur, sentence)) in product(WORTHS.items(), BLURS.items()):
    if (name := f"{worth}_{kind}") not in REPEATS:
        NUMBERS[name] = sentence.format(counted)
        define(name, corner, blur, NUMBERS[name])
