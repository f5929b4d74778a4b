"""What the experiments share: options, files, the manifest, and the wording of figures."""

import argparse
import hashlib
import json
import math
import os
import platform
import time
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy import stats

import nogcp

RESULTS = Path(__file__).parents[1] / "results"
SEED = 1
PRESETS = ["beginner", "intermediate", "expert"]
LADDER = ["count", "subset", "pair", "whatif:1", "whatif:2", "exact"]
COLOURS = ["#56B4E9", "#0072B2", "#009E73", "#E69F00", "#D55E00", "#222222", "#CC79A7"]


@dataclass
class Section:
    """One question in results/README.md. Every number in it comes from the CSV files."""

    title: str
    claim: str
    figures: str
    verdict: str


def options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="a tiny run that only tests the code")
    parser.add_argument("--out", type=Path, help="default: results/, or runs/quick-results/")
    parser.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, 8))
    chosen = parser.parse_args()
    chosen.out = chosen.out or (Path("runs/quick-results") if chosen.quick else RESULTS)
    return chosen


class Experiment:
    """A script's folder under `results/`. Leaving the `with` block writes the manifest."""

    def __init__(self, script: str, description: str | None) -> None:
        chosen = options(description)
        self.name, self.quick, self.workers = Path(script).stem, chosen.quick, chosen.workers
        self.folder: Path = chosen.out / self.name
        self.folder.mkdir(parents=True, exist_ok=True)
        self._sizes: dict[str, int] = {}
        self._started = time.monotonic()

    def size(self, name: str, full: int, quick: int) -> int:
        self._sizes[name] = quick if self.quick else full
        return self._sizes[name]

    def study(self, boards, n: int, **more) -> nogcp.Study:
        return nogcp.study(boards, n, seed=SEED, workers=self.workers, **{"cell_boards": 0, **more})

    def save(self, name: str, rows) -> pd.DataFrame:
        table = pd.DataFrame(rows)
        table.to_csv(self.folder / f"{name}.csv", index=False, float_format="%.6g")
        return table

    def plot(self, figure: Figure) -> None:
        for axes in figure.axes:
            axes.spines[["top", "right"]].set_visible(False)
        figure.savefig(self.folder / "plot.png", dpi=110)

    def __enter__(self) -> "Experiment":
        return self

    def __exit__(self, failed, *_) -> None:
        if failed:
            return
        files = sorted(path for path in self.folder.iterdir() if path.name != "manifest.json")
        packages = ["nogcp", "numba", "numpy", "python-sat", "ortools", "networkx", "pandas"]
        manifest = {
            "command": f"python experiments/{self.name}.py" + " --quick" * self.quick,
            "seed": SEED,
            "sizes": self._sizes,
            "budgets": asdict(nogcp.Budget()),
            "versions": {name: metadata.version(name) for name in packages},
            "machine": f"{platform.machine()}, {self.workers} workers",
            "seconds": round(time.monotonic() - self._started),
            "files": {
                p.name: "sha256:" + hashlib.sha256(p.read_bytes()).hexdigest() for p in files
            },
        }
        (self.folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


def share(hits: int, of: int) -> dict[str, float]:
    """The columns for a share and its 95% interval."""
    low, high = nogcp.interval(hits, of)
    return {"hits": hits, "of": of, "share": hits / of if of else None, "low": low, "high": high}


def mean(values, name: str) -> dict[str, float]:
    """The columns for a mean and the half-width of its 95% interval."""
    values = pd.Series(values, dtype=float)
    margin = stats.t.ppf(0.975, len(values) - 1) * values.sem() if len(values) > 1 else math.nan
    return {name: values.mean(), f"{name}_margin": margin}


def percent(row, digits: int = 1) -> str:
    """A share with its interval, as the report shows it."""
    if not row["of"]:
        return "no boards"
    low, high = (f"{100 * row[side]:.{digits}f}" for side in ("low", "high"))
    return f"{row['share']:.{digits}%} ({low} to {high})"


def plus_minus(row, name: str, digits: int = 1) -> str:
    return f"{row[name]:,.{digits}f} ± {row[name + '_margin']:,.{digits}f}"


def markdown(header, rows) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def one(table: pd.DataFrame, **wanted) -> pd.Series:
    """The one row with these values."""
    (place,) = table.index[(table[list(wanted)] == pd.Series(wanted)).all(axis=1)]
    return table.loc[place]


def holds(condition: bool) -> str:
    return "holds" if condition else "does not hold"


def panels(columns: int, rows: int = 1, width: float = 4.4, height: float = 3.7):
    figure = Figure(figsize=(width * columns, height * rows), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False).ravel()


def draw_curve(axes, x, rows: pd.DataFrame, label: str, colour: str) -> None:
    """Shares against `x`, with their intervals as a band."""
    axes.plot(x, rows.share, ".-", color=colour, label=label, lw=1.4)
    axes.fill_between(x, rows.low, rows.high, color=colour, alpha=0.18, lw=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def draw_bars(axes, table: pd.DataFrame, along: str, series: str) -> None:
    """Shares as groups of bars, with their intervals."""
    places = {name: place for place, name in enumerate(table[along].unique())}
    width = 0.8 / table[series].nunique()
    for number, (name, rows) in enumerate(table.groupby(series, sort=False)):
        x = rows[along].map(places) - 0.4 + width * (number + 0.5)
        axes.bar(
            x, rows.share.astype(float), width, label=name, color=COLOURS[number % len(COLOURS)]
        )
        axes.vlines(x, rows.low, rows.high, color="#777777", lw=1)
    axes.set_xticks(list(places.values()), list(places), fontsize=9)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def next_position(board: nogcp.Board, opened: set, flags, cells) -> nogcp.Board:
    """Open `cells` of a classic board, adding them and their floods to `opened`, and return what a
    player then sees."""
    mines, waiting = set(board.mines), list(cells)
    while waiting:
        row, col = waiting.pop()
        around = [(r, c) for r in (row - 1, row, row + 1) for c in (col - 1, col, col + 1)]
        clue = row, col, len(mines.intersection(around))
        if 0 <= row < board.height and 0 <= col < board.width and clue not in opened:
            opened.add(clue)
            waiting += [] if clue[2] else around
    return nogcp.Board(board.width, board.height, clues=opened, flags=flags, total=len(mines))


def play(board: nogcp.Board, line: str, choose=lambda safe: safe) -> nogcp.Board:
    """The position in which a player stops who proves all that a line can, flags the mines, and
    opens the safe cells that `choose` picks."""
    opened, flags, safe, picked = set(), set(), set(), [board.start]
    while picked:
        position = next_position(board, opened, flags, picked)
        proved = nogcp.forced(position, line, trust_flags=True)
        flags.update(proved.mines)
        safe = safe.union(proved.safe) - {clue[:2] for clue in opened}
        picked = choose(sorted(safe)) if safe else []
    return next_position(board, opened, flags, [])
