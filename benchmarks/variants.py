"""Generating puzzles whose clues are not counts, and hinting on their pages."""

import shutil
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright
from race import require

import nogcp
from nogcp import Board, RandomBoards

HEADER = ("8x8 puzzles", "generating one, ms", "slowest hint, ms")
PUZZLES, MOST_MILLISECONDS = 20, 200
#: The mines are those of 14 Minesweeper Variants at this size.
KINDS = ["liar", "checkered", "difference", "walls", "groups", "sight"]
LAWS = {"quad": 26, "no_triplet": 26, "dual": 20, "balance": 24}
LAWS |= dict.fromkeys(["in_triplet", "connected", "outside", "snake"], 26)
FAMILIES = {kind: {"mines": 26, "shows": kind} for kind in KINDS}
FAMILIES["plus"] = {"mines": 26, "grid": "plus"}
FAMILIES |= {law: {"mines": n, "laws": [law], "first_click": "safe"} for law, n in LAWS.items()}
#: The audit is slow on a law over the whole board.
AUDITED = 2
_TIME_HINTS = """() => {
    const times = [];
    data.boards.forEach((_, place) => {
        goTo(place);
        while (!game.attempt.result) {
            const start = performance.now();
            giveHint();
            times.push(performance.now() - start);
            game.attempt.hint.safe.forEach((cell) => use("open", cell, false));
        }
    });
    return times;
}"""


def puzzles_of(options: dict) -> tuple[list[Board], float]:
    """With the median seconds for one."""
    boards, times = [], []
    for seed in range(PUZZLES):
        start = time.process_time()
        boards += nogcp.generate(
            RandomBoards(8, 8, **options), seed=seed, method="repair", repair="open"
        )
        times.append(time.process_time() - start)
    return boards, statistics.median(times)


def slowest_hint(boards: list[Board], folder: Path) -> float:
    """In milliseconds, as the boards are played by hints alone."""
    file = folder / "hints.html"
    file.write_bytes(nogcp.convert(boards, "play"))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(file.as_uri())
        return max(page.evaluate(_TIME_HINTS))


def rows(folder: Path, repeats: int) -> Iterator[tuple[str, ...]]:
    for name, options in FAMILIES.items():
        boards, seconds = puzzles_of(options)
        require(nogcp.audit(boards[:AUDITED]).passed, f"a {name} puzzle fails the audit")
        hint = slowest_hint(boards[:AUDITED], folder)
        missed = "" if hint < MOST_MILLISECONDS else ", **missed**"
        yield f"`{name}`", f"{1000 * seconds:.1f}", f"{hint:.0f}{missed}"
