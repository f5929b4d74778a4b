"""The plots of a study (bars for one setting, curves for a sweep), a campaign and win rates."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nogcp.model.board import Board
from nogcp.model.text import counted

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#56B4E9", "#0072B2", "#009E73", "#E69F00", "#D55E00", "#CC79A7")
_OTHER_COLOURS = {"exact": "#222222", "guess": "#999999", "beyond": "#666666", "unknown": "#BBBB00"}
_TITLES = {
    "grade": "Grades\nshare of all boards",
    "no_guess": "No-guess\nshare of all boards that a line finishes",
    "board": "Board coverage\nshare of the oracle's boards that a line finishes",
    "position": "Position coverage\nshare of rounds that used each rule",
    "cell": "Cell coverage\nshare of forced cells that a line proves",
}
_MOST_ROWS = 12
_MARKERS = "os^Dvp"


class Share(NamedTuple):
    """A row of the coverage or outcomes table."""

    width: int
    height: int
    mines: int
    measure: str
    name: str
    hits: int
    of: int
    share: float
    low: float
    high: float


def draw_study(
    coverage: Sequence[Sequence[Any]],
    outcomes: Sequence[Sequence[Any]],
    target: BinaryIO,
    are_random: bool,
) -> None:
    by_size = defaultdict(list)
    for row in (*outcomes, *coverage):
        share = Share._make(math.nan if cell is None else cell for cell in row)
        by_size[row[0], row[1]].append(share)
    shown = list(by_size.values())[:_MOST_ROWS]
    height = 0.4 + 3.8 * len(shown)
    figure = Figure(figsize=(16, height))
    # Fixed margins: an automatic layout would draw the figure twice.
    figure.subplots_adjust(0.07, 0.55 / height, 0.985, 1 - 0.85 / height, wspace=0.26, hspace=0.42)
    for shares, panels in zip(shown, figure.subplots(len(shown), 4, squeeze=False), strict=True):
        _draw_size(shares, panels)
    cut = f"; the first {_MOST_ROWS} sizes" if len(by_size) > _MOST_ROWS else ""
    unknown = sum(s.hits for shares in by_size.values() for s in shares if s.name == "unknown")
    which = "random boards a setting" if are_random else "given boards"
    figure.suptitle(
        f"{shown[0][0].of:,} {which}, {unknown:,} unknown; 95% intervals{cut}",
        y=1 - 0.1 / height,
    )
    figure.savefig(target, format="png", dpi=100)


def _draw_size(shares: list[Share], panels: Sequence[Axes]) -> None:
    sweep = len({share.mines for share in shares if not math.isnan(share.mines)}) > 1
    first = shares[0]
    measures = ("no_guess" if sweep else "grade", "board", "position", "cell")
    for measure, axes in zip(measures, panels, strict=True):
        rows = [share for share in shares if share.measure == measure]
        (_draw_curves if sweep else _draw_bars)(axes, rows)
        axes.set_title(_TITLES[measure], fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
        if not any(row.of for row in rows):
            axes.text(0.5, 0.5, "no board to measure", ha="center", transform=axes.transAxes)
    label = (
        "several sizes"
        if math.isnan(first.width + first.height)
        else f"{first.width}x{first.height}"
    )
    if not sweep and not math.isnan(first.mines):
        label += f", {counted(first.mines, 'mine')}"
    panels[0].set_ylabel(label, fontweight="bold")


def _colour(name: str, place: int) -> str:
    return _OTHER_COLOURS.get(name, _COLOURS[place % len(_COLOURS)])


def _draw_bars(axes: Axes, rows: list[Share]) -> None:
    for place, row in enumerate(rows):
        if row.of:
            axes.barh(place, row.share, color=_colour(row.name, place), alpha=0.85)
            end = row.share
            if row.high is not None and not math.isnan(row.high):
                axes.hlines(place, row.low, row.high, color="black")
                end = row.high
            axes.text(end + 0.015, place, f"{row.share:.2%}", va="center", fontsize=9)
    axes.set_yticks(range(len(rows)), [row.name for row in rows])
    axes.set(xlim=(0, 1.22), ylim=(len(rows) - 0.4, -0.6), xticks=[0, 0.25, 0.5, 0.75, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_curves(axes: Axes, rows: list[Share]) -> None:
    for place, name in enumerate(dict.fromkeys(row.name for row in rows)):
        curve = sorted(row for row in rows if row.name == name)
        mines, colour = [row.mines for row in curve], _colour(name, place)
        axes.plot(mines, [row.share for row in curve], ".-", color=colour, label=name, lw=1.2)
        lows, highs = [row.low for row in curve], [row.high for row in curve]
        axes.fill_between(mines, lows, highs, color=colour, alpha=0.15, lw=0)
    axes.set(xlabel="mines", ylim=(-0.02, 1.02))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False, fontsize=8)


def draw_campaign(levels: Sequence[Board], target: BinaryIO, name: str) -> None:
    """The file is a PNG, unless its `name` ends in .svg or .pdf."""
    figure = Figure(figsize=(9, 4.5), layout="constrained")
    axes = figure.subplots()
    points = [(place, board.difficulty or 0, board) for place, board in enumerate(levels, 1)]
    rising = [(place, value) for place, value, board in points if not board.teaches]
    axes.plot([p for p, _ in rising], [v for _, v in rising], color="#bbb", lw=1, zorder=1)
    for order, grade in enumerate(dict.fromkeys(str(board.grade) for board in levels)):
        own = [(place, value) for place, value, board in points if board.grade == grade]
        style = {"color": _colour(grade, order), "marker": _MARKERS[order % len(_MARKERS)]}
        axes.plot(*zip(*own, strict=True), ls="", ms=5, label=grade, **style)  # type: ignore[arg-type]
        axes.plot(*own[0], "o", ms=13, mfc="none", mec="#222")
    axes.plot([], [], "o", ms=10, mfc="none", mec="#222", label="teaches its rule")
    axes.set(xlabel="level", ylabel="difficulty", title=f"A campaign of {len(levels):,} levels")
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left")
    ending = name.lower().rpartition(".")[2]
    figure.savefig(target, format=ending if ending in ("svg", "pdf") else "png", dpi=100)


def draw_wins(rows: Sequence[Sequence[Any]], line: str, target: BinaryIO) -> None:
    """`rows` begin with a policy's name, its wins, its games, and their share and its interval."""
    figure = Figure(figsize=(8, 1.4 + 0.45 * len(rows)), layout="constrained")
    axes = figure.subplots()
    _draw_bars(axes, [Share(0, 0, 0, "won", *row[:6]) for row in rows])
    games = counted(rows[0][2], "board")
    axes.set_title(f"Games won on the same {games}, on the line {line}; 95% intervals", fontsize=10)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(target, format="png", dpi=100)
