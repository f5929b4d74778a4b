"""The programs that nogcp is measured against. Each function returns the CPU seconds used.

ms_toollib aborts the process on bad input, so it gets only boards that nogcp made or checked.
"""

import os
import resource
import shutil
import subprocess
import time
from pathlib import Path

import ms_toollib

from nogcp import Board, RandomBoards

TATHAM = shutil.which("sgt-mines") or shutil.which("/usr/games/sgt-mines")
#: How ms_toollib marks cells.
MINE, CLOSED, KNOWN_MINE = -1, 10, 11


def toollib_check(boards: list[Board]) -> tuple[float, list[bool]]:
    """`is_solvable` on each board. Its logic is nogcp's `exact --no-total`."""
    grids = [_numbered(board) for board in boards]
    start = time.process_time()
    answers = [
        ms_toollib.is_solvable(grid, *board.start)
        for grid, board in zip(grids, boards, strict=True)
    ]
    return time.process_time() - start, answers


def _numbered(board: Board) -> list[list[int]]:
    grid = [[0] * board.width for _ in range(board.height)]
    for row, col in board.mines:
        grid[row][col] = MINE
    return ms_toollib.cal_board_numbers(grid)


def toollib_generate(boards: RandomBoards, n: int) -> float:
    """Rejection sampling. The boards stay in memory, which favours the peer."""
    start = time.process_time()
    made = [
        ms_toollib.laymine_solvable(boards.height, boards.width, boards.mines, *boards.start, 10**7)
        for _ in range(n)
    ]
    seconds = time.process_time() - start
    if not all(solvable for _, solvable in made):
        raise RuntimeError("ms_toollib gave up on a board")
    return seconds


def tatham_generate(boards: RandomBoards, n: int, seed: int) -> tuple[float, list[str]]:
    """Game IDs from Tatham's Mines. The time of a run that makes one tiny board is taken off."""
    if TATHAM is None:
        raise SystemExit("Tatham's Mines is missing: install the Debian package sgt-puzzles")
    start_up, _ = _run_tatham("5x5n1#1", 1)
    seconds, ids = _run_tatham(f"{boards.width}x{boards.height}n{boards.mines}#{seed}", n)
    return seconds - start_up, ids


def _run_tatham(game: str, n: int) -> tuple[float, list[str]]:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    ids = subprocess.check_output([TATHAM, "--generate", str(n), game], text=True).split()
    return used() - before, ids


def toollib_chances(positions: list[Board]) -> tuple[float, list[list[list[float]]]]:
    """`cal_probability_onboard` on each position, whose flags are given to it as known mines."""
    grids = []
    for position in positions:
        grids.append([[CLOSED] * position.width for _ in range(position.height)])
        for row, col, mark in (*position.clues, *((*flag, KNOWN_MINE) for flag in position.flags)):
            grids[-1][row][col] = mark
    start = time.process_time()
    answers = [
        ms_toollib.cal_probability_onboard(grid, position.total)[0]
        for grid, position in zip(grids, positions, strict=True)
    ]
    return time.process_time() - start, answers


def hill_play(clone: Path, games: int, folder: Path) -> float:
    """Classic expert games by David Hill's solver, built from a clone of its repository."""
    parts = "MineSweeperSolver", "MinesweeperGameState", "Asynchronous"
    sources = os.pathsep.join(str(clone / part / "src") for part in parts)
    driver = Path(__file__).with_name("HillGames.java")
    build = ["javac", "-encoding", "cp1252", "-d", folder, "-sourcepath", sources, driver]
    subprocess.run(build, check=True, capture_output=True)
    printed = subprocess.check_output(["java", "-cp", folder, driver.stem, str(games)], text=True)
    # The solver's own threads print too, and may have the last word.
    return float(printed.partition("CPU seconds: ")[2].split()[0])
