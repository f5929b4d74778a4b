"""Small random boards of every kind of clue, and brute force written from the definitions."""

import random
from dataclasses import replace
from itertools import groupby, product

import networkx as nx
from helpers import around, cells_of, closed_cells

from nogcp import Board

KINDS = ["count", "liar", "checkered", "difference", "walls", "groups", "sight"]
LAWS = ["quad", "no_triplet", "dual", "balance"]
NEW_LAWS = ["in_triplet", "connected", "outside", "snake"]
SQUARE_RING = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def runs_of(values):
    return [len(list(run)) for is_mine, run in groupby(values) if is_mine]


def ring_runs(board, cell, mines):
    left = -1 if cell[0] % 2 == 0 else 0
    hexagon = [(-1, left), (-1, left + 1), (0, 1), (1, left + 1), (1, left), (0, -1)]
    ring = [
        (cell[0] + r, cell[1] + c) in mines
        for r, c in (hexagon if board.grid == "hex" else SQUARE_RING)
    ]
    runs = runs_of(ring)
    if len(runs) > 1 and ring[0] and ring[-1]:
        runs[0] += runs.pop()
    return tuple(sorted(runs))


def may_show(board, cell, mines):
    near, safe = around(board, cell) & mines, set(cells_of(board)) - mines
    dark, seen = sum(sum(each) % 2 for each in near), 1
    for down, right in SIDES:
        step = 1
        while (cell[0] + step * down, cell[1] + step * right) in safe:
            seen, step = seen + 1, step + 1
    return {
        "count": [len(near)],
        "liar": [n for n in (len(near) - 1, len(near) + 1) if n >= 0],
        "checkered": [len(near) + dark],
        "difference": [abs(2 * dark - len(near))],
        "walls": [ring_runs(board, cell, mines)],
        "groups": [len(ring_runs(board, cell, mines))],
        "sight": [seen],
    }[board.numbers]


def mark_for(runs):
    return "apart" if len(runs) > 1 else "together"


def obeys(board, law, mines, total):
    cells = set(cells_of(board))
    if law == "quad":
        blocks = ({(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)} for r, c in cells)
        return all(block & mines for block in blocks if block <= cells)
    if law == "no_triplet":
        return not any(
            {(r - down, c - right), (r + down, c + right)} <= mines
            for (r, c), (down, right) in product(mines, SQUARE_RING)
        )
    if law == "dual":
        return all(sum((r + y, c + x) in mines for y, x in SIDES) == 1 for r, c in mines)
    if law in NEW_LAWS:
        return obeys_a_new_law(board, law, mines, cells)
    sizes = board.height, board.width
    return all(
        sum(mine[axis] == place for mine in mines) * sizes[axis] == total
        for axis in (0, 1)
        for place in range(sizes[axis])
    )


def graph_of(cells, steps):
    graph = nx.empty_graph(cells)
    graph.add_edges_from(
        ((r, c), (r + y, c + x)) for r, c in cells for y, x in steps if (r + y, c + x) in cells
    )
    return graph


def obeys_a_new_law(board, law, mines, cells):
    if law == "in_triplet":
        lines = ({(r - y, c - x), (r, c), (r + y, c + x)} for r, c in mines for y, x in SQUARE_RING)
        return set().union(*(line for line in lines if line <= mines)) == mines
    if law == "connected":
        return nx.number_connected_components(graph_of(mines, SQUARE_RING)) <= 1
    by_sides = graph_of(mines, SIDES)
    if law == "snake":
        return len(mines) > 1 and nx.is_tree(by_sides) and max(d for _, d in by_sides.degree) <= 2
    inner = set(product(range(1, board.height - 1), range(1, board.width - 1)))
    is_enclosed = any(piece <= inner for piece in nx.connected_components(by_sides))
    return nx.number_connected_components(graph_of(cells - mines, SIDES)) <= 1 and not is_enclosed


def fits(board, mines):
    """Whether a layout meets all that a static board shows."""
    lines = [(region, [cell in mines for cell in region.cells]) for region in board.regions]
    return (
        board.total in (None, len(mines))
        and all(n is None or n in may_show(board, (r, c), mines) for r, c, n in board.clues)
        and all(mark_for(ring_runs(board, (r, c), mines)) == mark for r, c, mark in board.marks)
        and all(sum(line) == region.count for region, line in lines)
        and all(getattr(each, "mark", None) in (None, mark_for(runs_of(x))) for each, x in lines)
        and all(obeys(board, law, mines, board.total) for law in board.laws)
    )


def fitting_layouts(board):
    closed = closed_cells(board)
    layouts = (
        {c for c, mine in zip(closed, values, strict=True) if mine}
        for values in product((0, 1), repeat=len(closed))
    )
    return [mines for mines in layouts if fits(board, mines)]


def lawful_mines(rng, empty, laws):
    cells = cells_of(empty)
    for _ in range(3000):
        mines = set(rng.sample(cells, rng.randint(1, len(cells) // 2)))
        if all(obeys(empty, law, mines, len(mines)) for law in laws):
            return mines, laws
    return mines, []


def random_variant(seed, classic, most_closed=9):
    rng, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    if seed % 3 == 0:
        kind = "count"
    laws = [law for law in LAWS if rng.random() < 0.15]
    if seed % 5 == 4:
        laws = [NEW_LAWS[seed // 5 % 4], *([NEW_LAWS[1]] if seed % 40 == 14 else [])]
    width, height = (
        (rng.choice([3, 4]),) * 2 if "balance" in laws else (rng.randint(3, 5), rng.randint(2, 4))
    )
    holes = rng.sample(
        cells_of(Board(width, height)), 0 if seed % 5 == 4 else rng.choice([0, 0, 2])
    )
    is_hex = kind != "sight" and not laws and rng.random() < 0.3
    empty = Board(width, height, holes=holes, numbers=kind, grid="hex" if is_hex else "square")
    mines, laws = lawful_mines(rng, empty, laws)
    safe = [cell for cell in cells_of(empty) if cell not in mines]
    opened = rng.sample(safe, min(len(safe), max(len(cells_of(empty)) - most_closed, 1)))
    too_high = rng.sample(safe, len(safe) // 2) if kind == "liar" else []
    marked = [c for c in (safe if classic else opened) if kind == "count" and rng.random() < 0.5]
    line = rng.sample(cells_of(empty), rng.randint(1, 4))
    values = [cell in mines for cell in line]
    region = {
        "name": "line",
        "cells": line,
        "count": sum(values),
        "mark": mark_for(runs_of(values)),
    }
    on_mines = rng.sample(sorted(mines), len(mines) // 2) if classic and rng.random() < 0.3 else []
    return replace(
        empty,
        mines=mines,
        kind="classic" if classic else "static",
        clues=[(*c, may_show(empty, c, mines)[-1 if c in too_high else 0]) for c in opened],
        total=len(mines) if not classic and (laws or rng.random() < 0.6) else None,
        too_high=too_high if classic else (),
        laws=laws,
        marks=[(*cell, mark_for(ring_runs(empty, cell, mines))) for cell in marked],
        regions=[region] if rng.random() < 0.4 else [],
        mine_numbers=on_mines,
    )
