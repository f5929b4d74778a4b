"""`compare`: any lines on the same boards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, combinations
from typing import TYPE_CHECKING

from nogcp.batch.files import PathLike
from nogcp.batch.ordered import Progress, Workers
from nogcp.formats.given import Boards
from nogcp.formats.native.cells import csv_text, unguard
from nogcp.model.errors import InputError
from nogcp.model.limits import COST_BOARDS, DEFAULT_BUDGET, Budget, whole_number
from nogcp.model.random_boards import RandomBoards
from nogcp.oracle.solver import Solver
from nogcp.play.bits.fit import qualifies
from nogcp.play.sampler import Sampler
from nogcp.play.warm import warm_up, warm_up_for
from nogcp.rules.lines import EXACT, GUESS, UNKNOWN, Line, line_name, parse_line
from nogcp.studies.dataset import Row
from nogcp.studies.entrants import Entrants, entrants_of, runs_of
from nogcp.studies.folder import FinishedRun, RunFolder, describe_run
from nogcp.studies.selection import warn_of_none
from nogcp.studies.statistics import paired_difference, share_cells
from nogcp.studies.trial import FINISHES, Trial

if TYPE_CHECKING:
    import pandas as pd

LINES, PAIRS, DIFFERENCES = "compare.csv", "pairs.csv", "differences.csv"
LINE_COLUMNS = ["line", "finished", "of", "share", "low", "high", "unknown"]
LINE_COLUMNS += ["cpu_seconds", "assumptions", "solver_calls"]
PAIR_COLUMNS = ["first", "second", "only_first", "only_second", "of", "gain", "low", "high", "p"]

#: The boards of one chunk: where the lines play unaided, and where they take the quickest way.
BOARDS_PER_TRIAL, BOARDS_PER_QUICK_TRIAL = 200, 5_000


class Comparison(FinishedRun):
    """A finished comparison's folder. Its tables are read when first used."""

    _COMMAND = "compare"

    @cached_property
    def lines(self) -> "pd.DataFrame":
        """A row a line: its share of the boards that the oracle finishes, and its cost on all."""
        return self._table(LINES)

    @cached_property
    def pairs(self) -> "pd.DataFrame":
        """For each two lines, the share that the second gains, with McNemar's exact p-value."""
        return self._table(PAIRS)

    @cached_property
    def differences(self) -> "pd.DataFrame":
        """The boards on which the lines differ, with each line's outcome."""
        table = self._table(DIFFERENCES, "string")
        return table.assign(id=table["id"].fillna("").map(unguard))


def compare(
    boards: RandomBoards | Boards,
    lines: Sequence[str],
    n: int | None = None,
    *,
    seed: int = 0,
    out: PathLike | None = None,
    no_total: bool = False,
    trust_flags: bool = False,
    cost_boards: int = COST_BOARDS,
    budget: Budget = DEFAULT_BUDGET,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
    backend: str = "sat",
    encoding: str = "auto",
) -> Comparison:
    """Play each line on the given boards, or on `n` (1,000) random ones.

    Each line plays the first `cost_boards` boards unaided, and its costs there are scaled up to
    all. `out` is a folder, as for `study`.
    """
    chosen, team = _lines(lines), Workers(workers, scheduler)
    seed, measured = whole_number(seed, "seed"), whole_number(cost_boards, "cost_boards", low=1)
    solver = Solver(backend, encoding)
    with ExitStack() as stack:
        entrants = stack.enter_context(entrants_of(boards, n, no_total))
        family, count = entrants.family, entrants.count
        names = list(map(line_name, chosen))
        parameters = {"boards": entrants.identity, "n": count, "lines": names}
        parameters |= {"no_total": entrants.no_total, "trust_flags": trust_flags}
        parameters["cost_boards"] = None if measured == COST_BOARDS else measured
        run = describe_run("compare", parameters, seed, budget, chain(*chosen), solver)
        folder = RunFolder(out, run, [LINES, PAIRS, DIFFERENCES])
        stack.enter_context(folder.claimed())

        def trials() -> Iterator[Trial]:
            return (
                Trial(
                    own,
                    indices,
                    seed,
                    chosen,
                    trust_flags,
                    budget,
                    solver,
                    indices.start < measured,
                )
                for own, indices in entrants.parts(_ranges(entrants, measured, budget))
            )

        if not folder.complete:
            folder.fill(trials(), team, progress, count, partial(_warm_up, family, budget))
            _write_tables(folder, trials(), chosen, entrants, min(measured, count))
    result = Comparison._of(folder)
    entrants.selection.warn(result.manifest.get("by_construction", []))
    if result.manifest["oracle"][GUESS] == count:
        warn_of_none(family, count)
    return result


def _warm_up(family: RandomBoards | None, budget: Budget) -> None:
    if family is None:
        warm_up()
    else:
        warm_up_for([Sampler(family, 0, budget, shortcuts) for shortcuts in (True, False)], EXACT)


def _lines(names: Sequence[str]) -> tuple[Line, ...]:
    lines = tuple(map(parse_line, names.split(",") if isinstance(names, str) else names))
    if not lines or len(set(lines)) < len(lines):
        raise InputError("give one or more lines to compare, each once")
    return lines


def _ranges(entrants: Entrants, measured: int, budget: Budget) -> Iterator[range]:
    family, indices = entrants.family, range(entrants.count)
    is_quick = family is not None and qualifies(family, EXACT, budget, shortcuts=True)
    yield from runs_of(indices[:measured], BOARDS_PER_TRIAL)
    yield from runs_of(indices[measured:], BOARDS_PER_QUICK_TRIAL if is_quick else BOARDS_PER_TRIAL)


def _write_tables(
    folder: RunFolder,
    trials: Iterable[Trial],
    lines: tuple[Line, ...],
    entrants: Entrants,
    measured: int,
) -> None:
    names, count = list(map(line_name, lines)), entrants.count
    patterns: Counter[str] = Counter()
    costs = [[0, 0, 0] for _ in names]

    def rows() -> Iterator[str]:
        for _, content in folder.contents(trials):
            patterns.update(content["patterns"])
            for total, more in zip(costs, content["costs"], strict=True):
                total[:] = map(sum, zip(total, more, strict=True))
            yield content["rows"]

    folder.write(DIFFERENCES, chain([csv_text([["id", *names, "board"]])], rows()))
    costs = [[round(Fraction(each * count, measured)) for each in own] for own in costs]
    others = {name: patterns.pop(name, 0) for name in (GUESS, UNKNOWN)}
    outcomes = {tuple(pattern.split()[1:]): count for pattern, count in patterns.items()}
    fixed = [
        line_name(line)
        for place, line in enumerate(lines)
        if entrants.selection.fixes(line, all(each[place] == FINISHES for each in outcomes))
    ]
    folder.write(LINES, [csv_text([LINE_COLUMNS, *_line_rows(names, outcomes, costs, fixed)])])
    folder.write(PAIRS, [csv_text([PAIR_COLUMNS, *_pair_rows(names, outcomes, fixed)])])
    oracle = {FINISHES: patterns.total(), **others}
    folder.finish(oracle=oracle, cost_boards=measured, by_construction=fixed)


Patterns = dict[tuple[str, ...], int]


def _line_rows(
    names: list[str], outcomes: Patterns, costs: list[list[int]], fixed: list[str]
) -> Iterator[Row]:
    for place, (name, (nanoseconds, *work)) in enumerate(zip(names, costs, strict=True)):
        finished, unknown = (
            sum(count for pattern, count in outcomes.items() if pattern[place] == outcome)
            for outcome in (FINISHES, UNKNOWN)
        )
        share = share_cells(finished, sum(outcomes.values()), is_fixed=name in fixed)
        yield name, *share, unknown, round(nanoseconds / 1e9, 6), *work


def _pair_rows(names: list[str], outcomes: Patterns, fixed: list[str]) -> Iterator[Row]:
    """A board on which either line is `unknown` says nothing about the two."""
    for first, second in combinations(range(len(names)), 2):
        both: Counter[tuple[bool, bool]] = Counter()
        for pattern, count in outcomes.items():
            if UNKNOWN not in (pattern[first], pattern[second]):
                both[pattern[first] == FINISHES, pattern[second] == FINISHES] += count
        counts = both[True, False], both[False, True], both.total()
        pair = names[first], names[second]
        yield *pair, *counts, *paired_difference(*counts, is_fixed=set(pair) <= set(fixed))
