"""Run every experiment, and write the report from their pages. If it is stopped, the same
command goes on from the first experiment that had not finished."""

import subprocess
import sys
from pathlib import Path

from support.common import FINDING, PAGE, commit, options

SCRIPTS = {
    int(path.stem[1:].partition("_")[0]): path for path in Path(__file__).parent.glob("q[0-9]*.py")
}

INTRODUCTION = """\
# Results

A board is **no-guess** if sound logic alone can finish it. The logic comes in **tiers**. Counting
(`count`) reads one clue at a time. `subset` takes one clue from another that holds it, and `pair`
reads any two clues at a time. A what-if (`whatif:1`) assumes a cell's value and follows it to a
contradiction, and the oracle (`exact`) proves all that can be proved. A **line** is a set of such
rules, and a **round** of play applies the cheapest that proves anything to the whole board. The
**total** is the number of mines. Round brackets give 95% intervals.
"""
METHOD = """\
## Method

`make results` runs every experiment. `python experiments/run_all.py --out results --report-only`
writes these pages again from the stored tables, from which every figure is computed. Round
brackets and ± give 95% intervals, with the board as the sampling unit unless a page names another.
Times are CPU time on one core; each is a median,
and square brackets give its spread. The words are defined in [the rules](../docs/rules.md). Unless
a table says otherwise, a classic board shows its mine total and opens on a zero at the centre.

Each script also runs alone, and then writes to `runs/results`. It takes `--seed`, `--scale` and
`--size NAME=N`. Its `manifest.json` has the names of its sizes, its seed and the commit that made
it. The study of people needs `--replays` for each clone of the repositories that it names, and
`bsdtar`; without them it keeps its tables.

Two articles make the claims that some pages test. We have their words and counts, and none of their
data.

- **The generation article**: "No-guess Minesweeper: making every board solvable by reasoning
  alone".
- **The KEEPYBOO article**: "Fix Stories: Why I Threw Away Every Board That Needed a Guess", by
  Hidenori Kawamura.
"""


def report_of(out: Path) -> str:
    findings, others = [], []
    for _, script in sorted(SCRIPTS.items()):
        name = script.stem
        heading, first, *_ = (out / name / PAGE).read_text().split("\n\n")
        title = heading.removeprefix("# ")
        if first.startswith(FINDING):
            link = f"[Method, tables and limits]({name}/{PAGE})"
            findings += [f"## {title}\n", f"{first.removeprefix(FINDING)} {link}\n"]
            findings.append(f"![{title}]({name}/plot.png)\n")
        else:
            others.append(f"- [{title}]({name}/{PAGE})")
    return "\n".join([INTRODUCTION, *findings, "## Other experiments\n", *others, "", METHOD])


def run_all(out: Path) -> None:
    """Until the end, a file holds the options, the commit and the scripts that are done."""
    out.mkdir(parents=True, exist_ok=True)
    progress, run = out / ".unfinished", repr([commit(), *sys.argv[1:]])
    lines = progress.read_text().splitlines() if progress.exists() else []
    done = lines if lines[:1] == [run] else [run]
    for _, script in sorted(SCRIPTS.items()):
        print(f"{script.name}, done before" if script.name in done else script.name, flush=True)
        if script.name not in done:
            subprocess.run([sys.executable, script, *sys.argv[1:]], check=True)
            done.append(script.name)
            progress.write_text("\n".join(done))
    (out / PAGE).write_text(report_of(out))
    progress.unlink()


if __name__ == "__main__":
    run_all(options(__doc__).out)
