"""What the experiments share: their options, their folder and its manifest."""

import argparse
import hashlib
import json
import os
import platform
import subprocess
import time
from collections.abc import Callable
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

import nogcp
from support.figures import Section, paragraphs

PRESETS = ["beginner", "intermediate", "expert"]
LADDER = ["count", "subset", "pair", "whatif:1", "whatif:2", "exact"]
#: Timings are the median of so many turns.
REPEATS = 5
#: Those of the ready datasets.
BUDGET, SPLITS = nogcp.Budget(assumptions=500_000), ["train", "validation", "test"]
PAGE, MANIFEST = "README.md", "manifest.json"
#: How the paragraph begins that the report takes from a page.
FINDING = "**Finding.** "


def options(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add("--out", type=Path, default=Path("runs/results"), help="default: %(default)s")
    add("--seed", type=int, default=1, help="default: %(default)s")
    add("--scale", type=float, default=1.0, help="multiply every sample's size by this")
    add("--size", type=_size, action="append", default=[], metavar="NAME=N", help=_SIZE_HELP)
    add("--quick", action="store_true", help="a tiny run that only tests the code")
    add("--report-only", action="store_true", help="write the pages from the stored tables")
    add("--replays", type=Path, action="append", default=[], metavar="CLONE", help=_REPLAYS_HELP)
    add("--workers", type=int, default=min(os.cpu_count() or 1, 8))
    return parser.parse_args()


_SIZE_HELP = "set one of the sizes that the manifest names; may repeat"
_REPLAYS_HELP = "a clone of a repository of replays, for the study of people; may repeat"


def _size(text: str) -> tuple[str, int]:
    name, _, number = text.rpartition("=")
    return name, int(number)


def commit() -> str | None:
    """Of the code that is running, with a mark if that has been edited. None outside a clone."""

    def git(*arguments: str) -> str:
        root = Path(__file__).parents[2]
        return subprocess.check_output(["git", *arguments], cwd=root, text=True).strip()

    try:
        edits = git("status", "--porcelain", "nogcp", "experiments")
        head = git("rev-parse", "--short", "HEAD")
        return f"{head}+edits" if edits else head
    except (OSError, subprocess.CalledProcessError):
        return None


class Experiment:
    """A script's folder. Leaving the `with` block writes the manifest."""

    def __init__(self, script: str, description: str | None) -> None:
        self._chosen = chosen = options(description)
        self.name, self.seed, self.workers = Path(script).stem, chosen.seed, chosen.workers
        self.folder: Path = chosen.out / self.name
        self.folder.mkdir(parents=True, exist_ok=True)
        self._sizes: dict[str, int] = {}
        self._started, self._commit = time.monotonic(), commit()

    def size(self, name: str, full: int, quick: int) -> int:
        scaled = quick if self._chosen.quick else max(round(full * self._chosen.scale), quick)
        self._sizes[name] = dict(self._chosen.size).get(name, scaled)
        return self._sizes[name]

    def seeds(self, count: int) -> range:
        """For the independent parts of one sample. Another seed shares none of them."""
        return range(1000 * self.seed, 1000 * self.seed + count)

    def study(self, boards, n: int, **more) -> nogcp.Study:
        usual = {"seed": self.seed, "workers": self.workers, "cell_boards": 0}
        return nogcp.study(boards, n, **usual | more)

    def generate(self, boards, n: int, **more) -> list[nogcp.Board]:
        return list(
            nogcp.generate(boards, n, **{"seed": self.seed, "workers": self.workers} | more)
        )

    def grade(self, boards, *line: str, **more) -> pd.DataFrame:
        return nogcp.grade(boards, *line, workers=self.workers, **more)

    def grades(self, boards, n: int, seed: int) -> pd.Series:
        """Those of a study's boards, without its files and its plot."""
        return self.grade(nogcp.sample(boards, n, seed=seed)).grade

    def save(self, name: str, rows) -> pd.DataFrame:
        table = pd.DataFrame(rows)
        table.to_csv(self.folder / f"{name}.csv", index=False, float_format="%.9g")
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
        for name in dict(self._chosen.size).keys() - self._sizes.keys():
            print(f"{self.name} has no size called {name!r}, only {list(self._sizes)}")
        files = sorted(path for path in self.folder.iterdir() if path.name not in (PAGE, MANIFEST))
        packages = ["nogcp", "numba", "numpy", "python-sat", "ortools", "networkx", "pandas"]
        manifest = {
            "command": f"python experiments/{self.name}.py",
            "commit": self._commit,
            "seed": self.seed,
            "sizes": self._sizes,
            "budgets": asdict(nogcp.Budget()),
            "versions": {name: metadata.version(name) for name in packages},
            "machine": f"{platform.machine()}, {self.workers} workers",
            "seconds": round(time.monotonic() - self._started),
            "files": {
                p.name: "sha256:" + hashlib.sha256(p.read_bytes()).hexdigest() for p in files
            },
        }
        (self.folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")


def page_of(section: Section, folder: Path) -> str:
    """An experiment's own page."""
    files = sorted(path.name for path in folder.iterdir() if path.suffix in (".csv", ".jsonl"))
    links = ", ".join(f"[{file}]({file})" for file in files)
    return paragraphs(
        f"# {section.title}",
        *([f"{FINDING}{section.finding}"] if section.finding else []),
        f"**Claim.** {section.claim}" if section.claim else f"**Question.** {section.question}",
        f"**Verdict.** {section.verdict}",
        section.figures,
        f"![{section.title}](plot.png)",
        f"`python experiments/{folder.name}.py` writes {links}. "
        "[The report](../README.md#method) has what the experiments' methods share.\n",
    )


def main(script: str, description: str | None, run: Callable, report: Callable) -> None:
    """Make an experiment's tables, and then its page from those."""
    chosen = options(description)
    if not chosen.report_only:
        with Experiment(script, description) as experiment:
            run(experiment)
    folder = chosen.out / Path(script).stem
    (folder / PAGE).write_text(page_of(report(folder), folder))
