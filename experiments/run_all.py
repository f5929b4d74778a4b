"""Run every experiment, and write results/README.md from their CSV files."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

from common import options

SCRIPTS = sorted(Path(__file__).parent.glob("q[0-9]_*.py"))

INTRODUCTION = """\
# Results

`make results` rebuilds this page and its files; every figure here is generated from the CSV files
beside it. Ranges in brackets and after ± are 95% intervals, with the board as the sampling unit.
Times are CPU time on the machine named in [the speed page](../docs/speed.md). The words are defined
in [the rules](../docs/rules.md). Each folder's `manifest.json` has its seed, sizes and versions.

Two articles make the claims:

- **The generation article**: "No-guess Minesweeper: making every board solvable by reasoning
  alone".
- **The KEEPYBOO article**: "Fix Stories: Why I Threw Away Every Board That Needed a Guess", by
  Hidenori Kawamura.
"""


def write_report(out: Path) -> None:
    parts = [INTRODUCTION]
    for script in SCRIPTS:
        name = script.stem
        section = import_module(name).report(out / name)
        files = sorted(p.name for p in (out / name).iterdir() if p.suffix in (".csv", ".jsonl"))
        parts += [
            f"## {name[1]}. {section.title}\n",
            f"**Claim.** {section.claim}\n",
            f"**Verdict.** {section.verdict}\n",
            f"{section.figures}\n",
            f"![{section.title}]({name}/plot.png)\n",
            f"`python experiments/{name}.py` writes "
            + ", ".join(f"[{file}]({name}/{file})" for file in files)
            + ".\n",
        ]
    (out / "README.md").write_text("\n".join(parts))


if __name__ == "__main__":
    chosen = options(__doc__)
    for script in SCRIPTS:
        print(script.name, flush=True)
        subprocess.run([sys.executable, script, *sys.argv[1:]], check=True)
    write_report(chosen.out)
