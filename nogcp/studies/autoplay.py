"""`autoplay`: policies on the same classic boards, each game played to its end."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from itertools import combinations, takewhile
from typing import TYPE_CHECKING, Any

from nogcp.batch.files import PathLike, replacing
from nogcp.batch.ordered import Progress, Workers
from nogcp.formats.given import Boards
from nogcp.formats.native.cells import csv_text
from nogcp.formats.reading import read
from nogcp.model.board import Board, refuse_bare_layout
from nogcp.model.board_checks import CLASSIC
from nogcp.model.errors import InputError, found_in
from nogcp.model.limits import DEFAULT_BUDGET, GAMES_KEPT, Budget, whole_number
from nogcp.model.random_boards import RandomBoards
from nogcp.policies.table import Policy, parse_policy
from nogcp.rules.lines import NO_LINE, is_no_line, line_name, parse_line
from nogcp.studies.compare import PAIR_COLUMNS, PAIRS
from nogcp.studies.dataset import Row
from nogcp.studies.entrants import entrants_of, runs_of
from nogcp.studies.folder import FinishedRun, RunFolder, describe_run
from nogcp.studies.match import LOST, WON, Match, warm_up
from nogcp.studies.statistics import paired_difference, share_cells

if TYPE_CHECKING:
    import pandas as pd

POLICIES, GAMES, PLOT = "autoplay.csv", "games.jsonl", "plot.png"
POLICY_COLUMNS = ["policy", "won", "of", "share", "low", "high"]
POLICY_COLUMNS += ["guesses", "cpu_seconds", "fallbacks"]
BOARDS_PER_MATCH = 100
_NOT_CLASSIC = "autoplay plays classic boards, and not static puzzles or positions"

Matches = Callable[[], Iterator[Match]]


class Autoplay(FinishedRun):
    """The folder of a finished `autoplay`. Its files are read when first used."""

    _COMMAND = "autoplay"

    @cached_property
    def policies(self) -> "pd.DataFrame":
        """A row a policy: the share of the games that it won, and at what cost."""
        return self._table(POLICIES, {"policy": "string"})

    @cached_property
    def pairs(self) -> "pd.DataFrame":
        """For each two policies, the share that the second gains, with McNemar's exact p-value."""
        return self._table(PAIRS, {"first": "string", "second": "string"})

    @cached_property
    def games(self) -> list[Board]:
        """The games that were kept, policy after policy, ready for `review`."""
        path = self.folder / GAMES
        return list(read(path)) if path.stat().st_size else []


def autoplay(
    boards: RandomBoards | Boards,
    policies: Sequence[str] = ("lookahead",),
    n: int | None = None,
    *,
    line: str = "exact",
    seed: int = 0,
    out: PathLike | None = None,
    keep: int = GAMES_KEPT,
    no_total: bool = False,
    budget: Budget = DEFAULT_BUDGET,
    workers: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Autoplay:
    """Play the given classic boards, or `n` (1,000) random ones, with each policy.

    The line moves until it stalls, and the policy then opens one cell. The line `none` leaves every
    move to the policy. The first `keep` games of each are recorded. `out` is a folder, as for
    `study`.
    """
    players, team = _policies(policies), Workers(workers, scheduler)
    rules = () if is_no_line(line) else parse_line(line)
    seed, keep = whole_number(seed, "seed"), whole_number(keep, "keep")
    if isinstance(boards, RandomBoards) and boards.kind != CLASSIC:
        raise InputError(_NOT_CLASSIC)
    with ExitStack() as stack:
        entrants = stack.enter_context(entrants_of(boards, n, no_total, playable))
        parameters = {"boards": entrants.identity, "n": entrants.count, "keep": keep}
        parameters |= {
            "policies": [policy.name for policy in players],
            "no_total": entrants.no_total,
        }
        parameters["line"] = line_name(rules) or NO_LINE
        run = describe_run("autoplay", parameters, seed, budget, rules)
        run["budgets"]["states"] = budget.states
        run["policy_code"] = {p.name: p.users_code.present_hash() for p in players if p.users_code}
        folder = RunFolder(out, run, [POLICIES, PAIRS, GAMES, *([] if out is None else [PLOT])])
        stack.enter_context(folder.claimed())

        def matches() -> Iterator[Match]:
            for own, indices in entrants.parts(runs_of(range(entrants.count), BOARDS_PER_MATCH)):
                yield Match(own, indices, seed, players, rules, budget, keep)

        if not folder.complete:
            folder.fill(matches(), team, progress, entrants.count, partial(warm_up, players))
            _write_results(folder, matches, parameters, partial(entrants.selection.fixes, rules))
    result = Autoplay._of(folder)
    entrants.selection.warn(result.manifest.get("by_construction", []))
    return result


def playable(board: Board) -> Board:
    """The board itself, if a policy can play it."""
    with found_in(board.place):
        refuse_bare_layout(board)
        if board.kind != CLASSIC:
            raise InputError(_NOT_CLASSIC)
    return board


def _policies(names: Sequence[str]) -> tuple[Policy, ...]:
    listed = names.split(",") if isinstance(names, str) else names
    policies = tuple(map(parse_policy, listed if isinstance(listed, Iterable) else [listed]))
    if not policies or len({policy.name for policy in policies}) < len(policies):
        raise InputError("give one or more policies, each once")
    return policies


def _write_results(
    folder: RunFolder,
    matches: Matches,
    parameters: dict[str, Any],
    is_fixed: Callable[[bool], bool],
) -> None:
    """`is_fixed` is told whether a policy lost no game, and says if its share has no interval."""
    names = parameters["policies"]
    patterns: Counter[str] = Counter()
    totals: list[Counter[str]] = [Counter() for _ in names]
    for _, content in folder.contents(matches()):
        patterns.update(content["patterns"])
        for total, showing in zip(totals, content["showings"], strict=True):
            total.update({key: value for key, value in showing.items() if key != "games"})
    fixed = [
        name for at, name in enumerate(names) if is_fixed(all(each[at] == WON for each in patterns))
    ]
    rows = list(_policy_rows(names, patterns, totals, fixed))
    folder.write(POLICIES, [csv_text([POLICY_COLUMNS, *rows])])
    folder.write(PAIRS, [csv_text([PAIR_COLUMNS, *_pair_rows(names, patterns, fixed)])])
    folder.write(GAMES, _games(folder, matches, len(names)))
    if PLOT in folder.outputs:
        from nogcp.render.plots import draw_wins

        with replacing(folder.path / PLOT) as stream:
            draw_wins(rows, parameters["line"], stream)
    folder.finish(by_construction=fixed)


def _games(folder: RunFolder, matches: Matches, policies: int) -> Iterator[str]:
    for place in range(policies):
        recorded = takewhile(lambda match: match.indices.start < match.keep, matches())
        for _, content in folder.contents(recorded):
            yield from content["showings"][place]["games"]


def _policy_rows(
    names: list[str], patterns: Counter[str], totals: list[Counter[str]], fixed: list[str]
) -> Iterator[Row]:
    games = patterns.total()
    for place, (name, total) in enumerate(zip(names, totals, strict=True)):
        won = sum(count for pattern, count in patterns.items() if pattern[place] == WON)
        guesses = round(total["guesses"] / games, 6) if games else None
        seconds = round(total["nanoseconds"] / 1e9, 6)
        share = share_cells(won, games, is_fixed=name in fixed)
        yield name, *share, guesses, seconds, total["fallbacks"]


def _pair_rows(names: list[str], patterns: Counter[str], fixed: list[str]) -> Iterator[Row]:
    for first, second in combinations(range(len(names)), 2):
        both: Counter[str] = Counter()
        for pattern, count in patterns.items():
            both[pattern[first] + pattern[second]] += count
        counts = both[WON + LOST], both[LOST + WON], both.total()
        pair = names[first], names[second]
        yield *pair, *counts, *paired_difference(*counts, is_fixed=set(pair) <= set(fixed))
