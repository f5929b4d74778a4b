"""The boards that a command was given, and the policy for bad ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from nogcp.cli import options as o
from nogcp.cli.groups import Logic, Reading, Work
from nogcp.cli.output import no_effect, on_terminal, progress_bar, say
from nogcp.model.cells import Cell
from nogcp.model.errors import AnswerError, InputError, RuleError
from nogcp.model.limits import DEFAULT_BUDGET, Budget

if TYPE_CHECKING:
    from nogcp.model.board import Board
    from nogcp.rules.registry import UsersRule

Result = TypeVar("Result")


@dataclass(kw_only=True)
class Inputs(Reading):
    """The fields here declare no option, and take that of the command if it has one."""

    files: Sequence[str] = ()
    out: Path | None = None
    skip_bad: bool = False
    workers: int = 1
    max_conflicts: int = DEFAULT_BUDGET.conflicts
    max_assumptions: int = DEFAULT_BUDGET.assumptions
    #: The line by which `--start best` chooses.
    line: str | None = None
    no_total: bool = False
    trust_flags: bool = False
    after: str | None = None

    def __post_init__(self) -> None:
        from nogcp.rules.lines import parse_line

        parse_line(self.line or "exact")
        self._stream, self._is_uncompiled, self._skipped = self._records(), False, 0
        self._start: Cell | str | None = self.start
        if self.start is not None and self.start != "best":
            self._start = o.parse_cell(self.start, "--start")

    def budget(self, **more: Any) -> Budget:
        return Budget(conflicts=self.max_conflicts, assumptions=self.max_assumptions, **more)

    @property
    def position(self) -> dict[str, Any]:
        """The keywords that say which position of a board is meant."""
        return {"trust_flags": self.trust_flags, "after": o.parse_after(self.after)}

    def hurry_if_alone(self, by_oracle: bool = False) -> None:
        """Spare one small board the compiler. Call this before the solver is imported.
        `by_oracle` says that SAT can do all the work."""
        from nogcp.cli.quick import goes_uncompiled

        if len(self.files) == self.workers == 1:
            first = list(islice(self._stream, 2))
            self._stream = chain(first, self._stream)
            if len(first) == 1 and not isinstance(first[0], InputError):
                self._is_uncompiled = goes_uncompiled(first[0], by_oracle)

    def each(
        self,
        work: Callable[["Board"], Result],
        prints_each: bool = False,
        has_a_bar: bool = True,
        solves: bool = True,
        on_wrong_answer: Callable[[AnswerError], Result] | None = None,
        at_once: Callable[[list["Board"]], list[Result | None]] | None = None,
    ) -> Iterator[Result]:
        """`work` done on each board, in input order. `prints_each` says that the results are shown
        as they come, which a bar would spoil, and `solves` that the work needs the solver."""
        from nogcp.batch.ordered import Workers
        from nogcp.rules.registry import registered

        start = None
        if self._start is not None:
            from nogcp.analysis.start import with_start

            start = partial(
                with_start, start=self._start, line=self.line or "exact", budget=self.budget()
            )
        attempt = partial(_attempt, work, start, tuple(registered().values()))
        if self._is_uncompiled:
            from nogcp.cli.quick import here_or_compiled

            attempt = partial(here_or_compiled, attempt)
        results = Workers(self.workers).map_each(
            attempt,
            self._stream,
            _warm_up if solves else None,
            at_once and partial(_of_good_ones, at_once),
        )
        with progress_bar(
            "boards", has_a_bar and not (prints_each and on_terminal(self.out))
        ) as report:
            for done, result in enumerate(results, 1):
                if on_wrong_answer and isinstance(result, AnswerError):
                    yield on_wrong_answer(result)
                elif isinstance(result, InputError):
                    self._reject(result)
                else:
                    yield result
                report(done, None)
        if self.skip_bad:
            say(f"skipped {self._skipped} bad record{'' if self._skipped == 1 else 's'}")

    def _records(self) -> Iterator["Board | InputError"]:
        from nogcp.formats.reading import Options, scan
        from nogcp.formats.repeats import noting_repeated_ids
        from nogcp.model.board import hiding_total

        options = Options(self.format, self.dots, self.symbols, self.total, self.text_encoding)
        idle = self._uses()
        for record in noting_repeated_ids(r for file in self.files for r in scan(file, options)):
            for flag in [
                f for f, acts in idle.items() if isinstance(record, InputError) or acts(record)
            ]:
                del idle[flag]
            yield record if isinstance(record, InputError) else hiding_total(record, self.no_total)
        no_effect(dict.fromkeys(idle, True), "these boards")
        if not options.has_met_a_grid:
            no_effect({"--dots": self.dots, "--symbols": self.symbols}, "input with no plain grid")

    def _uses(self) -> dict[str, Callable[["Board"], object]]:
        """For each option that was given: whether it acts on a board."""
        from nogcp.model.board import has_total

        uses: dict[str, tuple[object, Callable[[Board], object]]] = {
            "--start": (self.start, lambda board: board.is_bare),
            "--trust-flags": (self.trust_flags, lambda board: board.flags or board.moves),
            "--after": (self.after, lambda board: board.moves),
            "--no-total": (self.no_total, has_total),
        }
        return {flag: acts for flag, (given, acts) in uses.items() if given}

    def _reject(self, error: InputError) -> None:
        if not self.skip_bad:
            raise error
        self._skipped += 1
        say(f"skipped {error}")


@dataclass(kw_only=True)
class Solving(Logic, Work, Inputs):
    """The options of a command that solves each of many boards."""

    files: o.Files = field()  # Or it would inherit a default.
    out: o.Out = None
    skip_bad: o.SkipBad = False

    def __post_init__(self) -> None:
        Logic.__post_init__(self)
        Inputs.__post_init__(self)
        self.budget()  # A bad one is refused before any board is read.


def _attempt(
    work: Callable[["Board"], Result],
    start: Callable[["Board"], "Board"] | None,
    users_rules: tuple["UsersRule", ...],
    board: "Board | InputError",
) -> Result | InputError:
    """Return a bad board's error, so that it does not take the rest of its batch with it. A worker
    learns of the `users_rules` by being sent them here."""
    if isinstance(board, InputError):
        return board
    try:
        return work(start(board) if start else board)
    except RuleError:
        raise
    except InputError as error:
        return error


def _of_good_ones(
    at_once: Callable[[list["Board"]], list[Result | None]], records: list["Board | InputError"]
) -> list[Result | InputError | None]:
    results = iter(at_once([each for each in records if not isinstance(each, InputError)]))
    return [each if isinstance(each, InputError) else next(results) for each in records]


def _warm_up() -> None:
    from nogcp.play.warm import warm_up

    warm_up()
