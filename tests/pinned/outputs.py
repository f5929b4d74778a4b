"""The output of every command on seeded boards, to hold one version of nogcp against another.

`python tests/pinned/outputs.py FOLDER [SCALE]` writes a file for each command and prints their
digests. `digests.txt` holds those of scale 1. To see what a change did, write the folder before and
after it, and compare the two with `diff -r`.
"""

import csv
import hashlib
import io
import random
import re
import sys
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from typer.testing import CliRunner

import nogcp
from nogcp.cli.main import app

#: Random boards, and how many of them scale 1 takes.
FAMILIES = {
    "expert": ("--preset expert", 6),
    "dense": ("--size 9x9 --mines 20 --first-click safe --start 1,1", 30),
    "puzzle": ("--kind static --size 7x7 --mines 12 --numbers 10", 30),
    "numbers": ("--kind static --size 6x6 --mines 9 --numbers 16 --no-line-counts", 20),
}
ORDERS = {
    "rejection": "--preset intermediate",
    "no-total": "--preset beginner --no-total --line exact",
    "enum": "--size 9x9 --mines 18 --needs enum:12",
    "deep": "--size 9x9 --mines 20 --needs whatif:2+exact",
    "move": "--size 16x16 --mines 70 --method repair",
    "open": "--size 12x12 --mines 45 --method repair --repair open --line exact",
    "static": "--kind static --size 7x7 --mines 10 --numbers 12 --max-zeros 3 --unique",
    "thin": "--kind static --size 8x8 --mines 22 --method thin --line exact",
    "thin-pair": "--kind static --size 7x7 --mines 12 --method thin --line pair --no-line-counts",
}
VARIANTS = Path(__file__).parents[1] / "stored" / "release-1.2" / "records.jsonl"
LINES = ["count", "pair", "enum:12", "whatif:1", "whatif:3", "exact"]


def run(command):
    result = CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert result.exit_code == 0, (command, result.stderr)
    return result.stdout


def without_times(table):
    rows = list(csv.reader(io.StringIO(table)))
    place = rows[0].index("cpu_seconds")
    return "".join(",".join(row[:place] + row[place + 1 :]) + "\n" for row in rows)


def with_moves(board, rng):
    """A careless player, who mostly works outwards from the start and is now and then wrong."""
    first = board.start or (0, 0)
    cells = [(row, col) for row in range(board.height) for col in range(board.width)]
    cells.sort(key=lambda c: max(abs(c[0] - first[0]), abs(c[1] - first[1])) + 3 * rng.random())
    moves = []
    for cell in cells[:120]:
        is_mine = (cell in board.mines) != (rng.random() < 0.01)
        moves.append(("flag" if is_mine else "open", *cell))
        if rng.random() < 0.15:
            moves.append((rng.choice(["chord", "chord", "unflag"]), *rng.choice(moves)[1:]))
    return replace(board, moves=moves)


def outputs(scale):
    """Each output's name and text. Scratch files go to the working folder."""
    records = ""
    for name, (family, count) in FAMILIES.items():
        for line in ("exact", "enum:12", "subset"):
            folder = f"{name}-{line.replace(':', '')}"
            options = f"{family} -n {10 * count * scale} --seed 3 --cell-boards {2 * scale}"
            coverage = run(f"study {options} --line {line} --out {folder}")
            yield f"study-{folder}", coverage + Path(folder, "boards.csv").read_text()
        lines = ",".join([*LINES[:-2], "whatif:2", "exact"])
        table = run(f"compare {family} -n {5 * count * scale} --lines {lines} --out {name}")
        yield f"compare-{name}", without_times(table) + Path(name, "differences.csv").read_text()
        boards = list(nogcp.read(Path(f"{name}-exact", "boards.csv")))[: count * scale]
        records += nogcp.convert(boards).decode()
    for name, order in ORDERS.items():
        made = run(f"generate {order} -n {5 * scale} --seed 4")
        records += made
        yield f"generate-{name}", made
    Path("boards").write_text(records)
    rng = random.Random(5)
    boards = list(nogcp.read("boards"))
    Path("games").write_bytes(nogcp.convert(with_moves(board, rng) for board in boards[::3]))
    Path("some").write_bytes(nogcp.convert(boards[::4]))
    for command in "grade --line chain:3+enum:12", "forced --line pair", "probability":
        name = command.split()[0]
        yield f"variants-{name}", run(f"{command} {VARIANTS}")
    yield "grade-no-total", run("grade boards --no-total")
    yield "probability", re.sub(',"safest":[^}]*', "", run("probability some --json"))
    yield "explain-cell", run("explain some --json --cell 1,4")
    yield "explain-next", run("explain some --next")
    for line in LINES:
        name = line.replace(":", "")
        yield f"grade-{name}", run(f"grade boards --line {line}")
        yield f"forced-{name}", run(f"forced boards --line {line}")
        file = "boards" if line == "exact" else "some"
        yield f"explain-{name}", run(f"explain {file} --json --line {line}")
        if line != "whatif:3":
            yield f"review-{name}", run(f"review games --line {line}")


def digests(folder, scale=1):
    (folder / "scratch").mkdir(parents=True)
    with chdir(folder / "scratch"):
        for name, text in outputs(scale):
            Path("..", name).write_text(text)
            yield f"{hashlib.sha256(text.encode()).hexdigest()[:16]} {name}"


if __name__ == "__main__":
    for digest in digests(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:])):
        print(digest, flush=True)
