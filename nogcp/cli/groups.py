"""Options that go together, declared once. A command takes a whole group as one argument."""

import inspect
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, is_dataclass
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_origin

import typer

from nogcp.cli.options import INPUT, LOGIC, RANDOM, WORK, NoTotal, option, parse_cell
from nogcp.cli.output import guarding_inputs, no_effect
from nogcp.model.errors import InputError, quote
from nogcp.model.laws import LAWS
from nogcp.model.limits import DEFAULT_BUDGET, MAX_SETTINGS, Budget
from nogcp.model.meanings import MEANINGS
from nogcp.oracle.backend import ENCODINGS
from nogcp.oracle.solver import Solver

if TYPE_CHECKING:
    from nogcp.model.board import Board
    from nogcp.model.random_boards import RandomBoards

_CONTEXT = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it, with each group's options in place of the group.

    Only an `Annotated` field declares an option, and only the first of a name does. Any other field
    gets the value of the command's option of that name, if it has one. A field called `given` gets
    the names of the options that were typed.
    """
    groups: dict[str, Any] = {}
    flat = {"context": _CONTEXT}
    for name, parameter in _parameters(command).items():
        parts = {name: parameter}
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            parts = _parameters(groups[name])
        for key, part in parts.items():
            if get_origin(part.annotation) is Annotated:
                flat.setdefault(key, part)
    own = _parameters(command).keys() - groups.keys()

    @wraps(command)
    def run(context: typer.Context, **options: Any) -> None:
        options["given"] = frozenset(name for name in options if _was_typed(context, name))
        with guarding_inputs(options):
            made = {
                name: group(**{key: options[key] for key in _parameters(group) if key in options})
                for name, group in groups.items()
            }
            command(**made, **{name: options[name] for name in own})

    run.__signature__ = inspect.Signature(list(flat.values()))  # type: ignore[attr-defined]
    run.__annotations__ = {name: parameter.annotation for name, parameter in flat.items()}
    return run


def _was_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"


@cache
def _parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    declared = inspect.signature(function).parameters
    return {name: each.replace(kind=each.KEYWORD_ONLY) for name, each in declared.items()}


@dataclass(kw_only=True)
class OwnCode:
    """The rules files, which are loaded before the command runs."""

    rules: Annotated[
        list[Path] | None,
        option(
            LOGIC, "--rules", "Run this file for its rules, policies, numbers and laws.", "FILE.py"
        ),
    ] = None

    def __post_init__(self) -> None:
        from nogcp.rules.users.loading import load_rules

        load_rules(self.rules or ())


@dataclass(kw_only=True)
class Logic(OwnCode):
    """What goes with any choice of lines."""

    no_total: NoTotal = False


@dataclass(kw_only=True)
class Reading:
    """How to read a board."""

    start: Annotated[
        str | None, option(INPUT, "--start", "The first click of a bare layout.", "R,C|best")
    ] = None
    format: Annotated[
        str | None, option(INPUT, "--format", "The input's format, if not recognised.", "NAME")
    ] = None
    dots: Annotated[
        str | None, option(INPUT, "--dots", "What . is in a grid: undecided, safe or zero.", "WORD")
    ] = None
    symbols: Annotated[
        str | None,
        option(INPUT, "--symbols", "What a grid's marks mean, such as closed=x,flag=*.", "ROLES"),
    ] = None
    total: Annotated[
        int | None, option(INPUT, "--total", "The mine total of a board that has none.", "N")
    ] = None
    text_encoding: Annotated[
        str | None,
        option(INPUT, "--text-encoding", "The input's encoding, such as cp1251 or gbk.", "NAME"),
    ] = None


@dataclass(kw_only=True)
class Backends:
    """Who answers the oracle's questions."""

    backend: Annotated[
        str, option(WORK, "--backend", "The oracle's solver: sat or cpsat.", "NAME")
    ] = "sat"
    encoding: Annotated[
        str, option(WORK, "--encoding", f"How sat counts: {', '.join(ENCODINGS)}.", "NAME")
    ] = "auto"

    def __post_init__(self) -> None:
        self.solver = Solver(self.backend, self.encoding)

    @property
    def keywords(self) -> dict[str, Any]:
        return {"backend": self.backend, "encoding": self.encoding}


@dataclass(kw_only=True)
class Work:
    """Who does the work, and how much of it may be done."""

    workers: Annotated[
        int, option(WORK, "--workers", "Processes to use; results are the same.", "W")
    ] = 1
    max_conflicts: Annotated[
        int, option(WORK, "--max-conflicts", "The budget of one SAT call.", "N")
    ] = DEFAULT_BUDGET.conflicts
    max_assumptions: Annotated[
        int, option(WORK, "--max-assumptions", "The rules' budget for one position.", "N")
    ] = DEFAULT_BUDGET.assumptions

    def budget(self, **more: Any) -> Budget:
        return Budget(conflicts=self.max_conflicts, assumptions=self.max_assumptions, **more)


@dataclass(kw_only=True)
class LongWork(Work):
    scheduler: Annotated[
        str | None, option(WORK, "--scheduler", "Run on this Dask scheduler.", "ADDRESS")
    ] = None

    @property
    def team(self) -> dict[str, Any]:
        return {"workers": self.workers, "scheduler": self.scheduler}


@dataclass(kw_only=True)
class Random:
    """A family of random boards."""

    preset: Annotated[
        str | None, option(RANDOM, "--preset", "beginner, intermediate or expert.", "NAME")
    ] = None
    size: Annotated[
        list[str] | None, option(RANDOM, "--size", "Width by height; study may repeat it.", "WxH")
    ] = None
    mines: Annotated[
        str | None, option(RANDOM, "--mines", "A number, or for study FROM:TO:STEP.", "M")
    ] = None
    grid: Annotated[
        str | None, option(RANDOM, "--grid", "square, hex, cross, plus or knight.", "NAME")
    ] = None
    wrap: Annotated[bool, option(RANDOM, "--wrap", "Join opposite edges, making a torus.")] = False
    shows: Annotated[
        str | None, option(RANDOM, "--shows", f"{', '.join(MEANINGS)}, or your own.", "KIND")
    ] = None
    laws: Annotated[
        list[str] | None,
        option(RANDOM, "--law", f"{', '.join(LAWS)}, or your own; may repeat.", "NAME"),
    ] = None
    like: Annotated[
        str | None, option(RANDOM, "--like", "New boards of this one's shape and kind.", "FILE")
    ] = None
    start: Annotated[
        str | None, option(RANDOM, "--start", "The first click; by default the centre.", "R,C")
    ] = None
    first_click: Annotated[
        str,
        option(RANDOM, "--first-click", "zero clears its neighbours too; safe does not.", "RULE"),
    ] = "zero"
    kind: Annotated[str, option(RANDOM, "--kind", "classic or static.", "KIND")] = "classic"
    numbers: Annotated[
        int | None, option(RANDOM, "--numbers", "Static: the cells that show a number.", "K")
    ] = None
    open: Annotated[
        int, option(RANDOM, "--open", "Classic: so many more safe cells begin open.", "N")
    ] = 0
    no_line_counts: Annotated[
        bool, option(RANDOM, "--no-line-counts", "Hide the row and column counts.")
    ] = False
    seed: Annotated[int, option(RANDOM, "--seed", "The same seed gives the same boards.", "S")] = 0
    given: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def is_given(self) -> bool:
        """Whether any option was given that only random boards have."""
        return self != Random(start=self.start, seed=self.seed)

    def setting(self, logic: Logic) -> "RandomBoards":
        if len(set(self.size or ())) > 1:
            raise InputError("--size is given twice, and only study takes several sizes")
        return self._settings(self.size or [], logic, sweep=False)[0]

    def sweep(self, logic: Logic) -> list["RandomBoards"]:
        return self._settings(self.size or [], logic, sweep=True)

    def _settings(self, sizes: list[str], logic: Logic, sweep: bool) -> list["RandomBoards"]:
        from nogcp.model.random_boards import as_random_boards

        settings = [as_random_boards(each, logic.no_total) for each in self._families(sizes, sweep)]
        if not settings[0].has_total:
            no_effect({"--no-total": logic.no_total}, "random puzzles, which show no total")
        return settings

    def _families(self, sizes: list[str], sweep: bool) -> list["RandomBoards"]:
        from nogcp.model.random_boards import RandomBoards, parse_size

        shared = self._keywords()
        if self.like is not None:
            if self.preset is not None or sizes:
                raise InputError("--like gives the size, so it takes no --preset and no --size")
            template = _only_board(self.like)
            wanted = [None] if self.mines is None else _mine_counts(self.mines, sweep)
            return [RandomBoards.like(template, n, **shared) for n in wanted]
        if self.no_line_counts and self.kind == "classic":
            raise InputError("--no-line-counts is for static boards; add --kind static")
        if self.preset is not None and not sizes and self.mines is None:
            return [RandomBoards.preset(self.preset, **shared)]
        if self.preset is not None or not sizes or self.mines is None:
            raise InputError(
                "give either --preset NAME, or both --size WxH and --mines M, or --like FILE"
            )
        counts = _mine_counts(self.mines, sweep)
        return [RandomBoards(*parse_size(size), n, **shared) for size in sizes for n in counts]

    def _keywords(self) -> dict[str, Any]:
        """Only those that were typed, since a template has defaults of its own."""
        names = self.given & {
            "kind",
            "first_click",
            "numbers",
            "grid",
            "wrap",
            "shows",
            "laws",
            "open",
        }
        keywords = {name: getattr(self, name) for name in names}
        if self.start is not None:
            keywords["start"] = parse_cell(self.start, "--start")
        if self.no_line_counts:
            keywords["line_counts"] = False
        return keywords


def _only_board(file: str) -> "Board":
    """The first board of a file, if all its boards have one shape."""
    from nogcp.formats.reading import read
    from nogcp.model.board import shape_of

    advice = "any option for reading goes to `nogcp convert --to json`, and its output to --like"
    boards = read(file)
    try:
        with warnings.catch_warnings(record=True) as doubts:
            first = next(boards, None)
    except InputError as error:
        if not Path(file).exists():
            raise
        raise InputError(f"{error}; {advice}") from None
    for doubt in doubts:
        warnings.warn(f"{doubt.message}; {advice}", doubt.category, stacklevel=2)
    if first is None or any(shape_of(board) != shape_of(first) for board in boards):
        raise InputError(f"--like needs a board, or boards of one shape, and {file} holds neither")
    return first


def _mine_counts(text: str, sweep: bool) -> range:
    if re.fullmatch(r"[0-9]{1,18}(:[0-9]{1,18}){0,2}", text) and (sweep or ":" not in text):
        first, *rest = map(int, text.split(":"))
        last, step = rest[0] if rest else first, rest[1] if len(rest) > 1 else 1
        if step and 0 <= (last - first) // step < MAX_SETTINGS:
            return range(first, last + 1, step)
    ranges = f", or FROM:TO:STEP rising through at most {MAX_SETTINGS:,} values" if sweep else ""
    raise InputError(f"--mines takes a whole number{ranges}, not {quote(text)}")
