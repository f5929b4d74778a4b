"""A map of the lines: which includes which, and small positions that tell the others apart."""

from contextlib import suppress
from dataclasses import replace
from itertools import permutations

import networkx as nx
import pandas as pd
from support.common import main
from support.drawing import COLOURS, panels
from support.families import SPARSE, short_of_the_oracle
from support.figures import Section, coded, markdown, one, paragraphs

import nogcp
from nogcp import RandomBoards

#: Each line, and where the graph has it.
PLACES = {
    "count": (2, 0),
    "subset": (2.6, 1),
    "pair": (2.6, 2),
    "clues:3": (2.6, 3),
    "chain:1": (1.3, 3),
    "whatif:1/count": (0, 3),
    "whatif:1": (0.8, 4),
    "whatif:2": (0.8, 5),
    "enum:16": (3.8, 3),
    "lp": (5, 3),
    "exact": (2.6, 6),
}
LINES = list(PLACES)
ON_LADDER = "its ladder has all the rules of that line"
SOUND = "a sound rule proves only forced cells"
#: A line, a line that it includes, and why.
ARGUMENTS = [
    ("subset", "count", ON_LADDER),
    ("pair", "subset", ON_LADDER),
    *((line, "pair", ON_LADDER) for line in ("clues:3", "chain:1", "enum:16", "lp")),
    ("whatif:1/count", "count", ON_LADDER),
    ("whatif:2", "whatif:1", ON_LADDER),
    ("whatif:1", "chain:1", "a contradiction after one wave is still there after any number"),
    ("whatif:1", "whatif:1/count", "adding `pair` inside an assumption loses no contradiction"),
    *(("exact", line, SOUND) for line in ("whatif:2", "clues:3", "enum:16", "lp")),
]
INCLUDES = nx.transitive_closure(nx.DiGraph([argument[:2] for argument in ARGUMENTS]))
#: The pairs in which the first line might prove something that the second does not.
OPEN = [pair for pair in permutations(LINES, 2) if not INCLUDES.has_edge(*pair[::-1])]


def proved(position, line):
    """None if a budget ran out."""
    result = nogcp.forced(position, line)
    return {*result.safe, *result.mines} if result.complete else None


def beats(first, second):
    return first is not None and second is not None and not first <= second


def clues_of(position):
    counts = [*(position.row_counts or ()), *(position.col_counts or ()), position.total]
    return sum(number is not None for number in [*(clue[2] for clue in position.clues), *counts])


def with_a_clue_less(position):
    for clue in position.clues:
        if clue[2] is not None:
            others = [other for other in position.clues if other != clue]
            yield replace(position, clues=[*others, (*clue[:2], None)])
    for key in ("row_counts", "col_counts"):
        counts = getattr(position, key) or ()
        for place in (place for place, count in enumerate(counts) if count is not None):
            yield replace(position, **{key: (*counts[:place], None, *counts[place + 1 :])})
    if position.total is not None:
        yield replace(position, total=None)


def shrunk(position, pair):
    for smaller in with_a_clue_less(position):
        if beats(*(proved(smaller, line) for line in pair)):
            return shrunk(smaller, pair)
    return position


def candidates(experiment):
    """What `separate` finds soon, and then whole puzzles, which reach the deepest lines."""
    budget = nogcp.Budget(attempts=experiment.size("positions for each pair", 3_000, 20))
    for pair in OPEN:
        with suppress(nogcp.GenerationError):
            yield nogcp.separate(*pair, seed=experiment.seed, budget=budget)
    n = experiment.size("thinned puzzles of a size", 100, 1)
    for side in range(4, 11):
        family = RandomBoards(side, side, side**2 * 2 // 5, kind="static")
        yield from map(without_answer, experiment.generate(family, n, line="exact", method="thin"))
    n = experiment.size("sparse puzzles of a family", 8_000, 20)
    for family in SPARSE.values():
        yield from map(without_answer, short_of_the_oracle(experiment, family, n, "lp"))


def without_answer(board):
    counts = {"row_counts": board.row_counts, "col_counts": board.col_counts}
    return nogcp.Board(board.width, board.height, clues=board.clues, grid=board.grid, **counts)


def rank(position):
    """The square grid comes before any other, and then the smaller position."""
    return position.grid != "square", position.width * position.height, clues_of(position)


def size_of(position):
    return f"{position.grid} {position.width}x{position.height}".removeprefix("square ")


def run(experiment):
    smallest = {}
    for position in sorted(candidates(experiment), key=rank):
        closures = {line: proved(position, line) for line in LINES}
        for pair in OPEN:
            if pair not in smallest and beats(*map(closures.get, pair)):
                smallest[pair] = replace(shrunk(position, pair), id=" over ".join(pair))
    positions = [smallest[pair] for pair in OPEN if pair in smallest]
    (experiment.folder / "positions.jsonl").write_bytes(nogcp.convert(positions))
    rows = []
    for pair in permutations(LINES, 2):
        found = smallest.get(pair)
        answer = "yes" if found else "not known" if pair in OPEN else "no"
        size = {"size": size_of(found), "clues": clues_of(found)} if found else {}
        rows.append({"line": pair[0], "proves_more_than": pair[1], "answer": answer, **size})
    draw(experiment, experiment.save("pairs", rows))


def draw(experiment, table):
    figure, (axes,) = panels(1, width=8, height=5)
    for upper, lower, _ in ARGUMENTS:
        is_strict = one(table, line=upper, proves_more_than=lower).answer == "yes"
        across, up = zip(PLACES[upper], PLACES[lower], strict=True)
        axes.plot(across, up, "-" if is_strict else "--", color=COLOURS[1])
    box = {"boxstyle": "round,pad=0.35", "fc": "white", "ec": COLOURS[1]}
    for line, place in PLACES.items():
        axes.text(*place, line, ha="center", va="center", bbox=box)
    axes.set_title("Each line includes those that a path leads down to; solid where it proves more")
    axes.margins(0.12, 0.06)
    axes.set_axis_off()
    experiment.plot(figure)


def report(folder):
    table = pd.read_csv(folder / "pairs.csv")
    cells = {
        (row.line, row.proves_more_than): f"{row.size}, {row.clues:.0f}"
        if row.answer == "yes"
        else row.answer
        for row in table.itertuples()
    }
    rows = [[f"`{line}`", *(cells.get((line, other), "") for other in LINES)] for line in LINES]
    counts = {answer: (table.answer == answer).sum() for answer in ("no", "yes", "not known")}
    apart = {frozenset(pair) for pair in OPEN if "x" in cells[pair] and "x" in cells[pair[::-1]]}
    return Section(
        title="A map of the lines",
        question="For each two lines, is there a position in which the one, repeated with nothing "
        "opened, proves a cell that the other does not?",
        figures=paragraphs(
            'Can the row prove a cell that the column cannot? "No" rests on the arguments below. A '
            "size and a number of clues are those of the smallest position found, from which no "
            "clue can be dropped; a smaller one may exist. Another grid is named only where no "
            "square position was found. A test checks each of them.",
            markdown(["", *coded(LINES)], rows),
            markdown(["line", "includes", "because"], [[*coded(a[:2]), a[2]] for a in ARGUMENTS]),
        ),
        verdict=f"Of the {len(table)} ordered pairs, an argument rules out {counts['no']}, a "
        f"position settles {counts['yes']}, and {counts['not known']} are not known. In "
        f"{len(apart)} pairs of lines, each proves something that the other cannot.",
    )


if __name__ == "__main__":
    main(__file__, __doc__, run, report)
