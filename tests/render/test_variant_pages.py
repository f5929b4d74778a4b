"""The page of play on variants, and what keeps a player from losing by accident."""

import json
import random
import time
from collections import Counter
from dataclasses import replace

import pytest
from render.pages import HOSTILE, Fingers, is_in_view, middle, named, names, place, point
from variant_boards import KINDS, LAWS, NEW_LAWS, random_variant

import nogcp
from nogcp import Board, Position, RandomBoards
from nogcp.model.diagrams import in_order
from nogcp.model.functions import HOLDS
from nogcp.model.patterns import EVERY_PATTERN, branch

RULES = ["count", "subset", "pair", "whatif:1"]
HANDS = {"touch": "phone", "mouse": "desktop", "keys": "desktop"}
CORNER = Board(4, 3, mines=[(0, 2), (2, 0)], start=(2, 3))


def define_a_variant():
    def tilt(cell):
        return cell.mine(0, 1) + cell.mine(0, -1) + 2 * cell.mine(1, 0) - cell.mine(-1, 0)

    tilt.__doc__ = HOSTILE
    nogcp.number("tilt")(tilt)
    nogcp.law("lonely")(lambda cell: not (cell.mine(0, 0) and cell.mine(0, 1)))


def every_variant():
    define_a_variant()
    variants = [{"shows": kind} for kind in [*KINDS, "tilt"]]
    variants += [{"laws": [law]} for law in [*LAWS, *NEW_LAWS, "lonely"]]
    families = [
        RandomBoards(5, 5, 10 if v != {"laws": ["dual"]} else 8, first_click="safe", **v)
        for v in variants
    ]
    boards = [next(nogcp.generate(family, method="repair", seed=2)) for family in families]
    puzzle = RandomBoards(5, 5, 9, kind="static", shows="walls", laws=["quad"], line_counts=False)
    marked = (random_variant(seed, classic=True, most_closed=20) for seed in range(0, 60, 3))
    marked = [nogcp.clue(board) for board in marked if board.marks and board.mine_numbers]
    return [*boards, *nogcp.generate(puzzle, method="thin"), *marked[:2]]


def act(page, hand, tool, index):
    cell = divmod(index, page.evaluate("view.shape.width"))
    if hand == "keys":
        page.evaluate("(index) => { cursor = index; focusBoard(); }", index)
        page.keyboard.press({"open": "1", "flag": "2", "note": "3"}[tool])
        page.keyboard.press("Enter")
        return
    if page.get_attribute(f"#tool-{tool}", "aria-pressed") != "true":
        page.click(f"#tool-{tool}")
    point(page, cell, "tap" if hand == "touch" else "click")


def follow_a_hint(page, hand):
    page.keyboard.press("h") if hand == "keys" else page.click("#hint")
    hint, is_classic = page.evaluate("[game.attempt.hint, level.classic]")
    assert hint and "undefined" not in hint["text"], page.inner_text("#scroller")
    if "wrong" in hint:
        act(page, hand, "open", hint["wrong"])
    for index in hint["safe" if is_classic else "mines"]:
        if page.evaluate("(cell) => !game.attempt.result && game.isClosed(cell)", index):
            act(page, hand, "open" if is_classic else "flag", index)


@pytest.mark.parametrize("hand", HANDS)
def test_a_player_who_only_follows_hints_finishes_every_variant(visit, hand):
    boards = every_variant()
    page = visit(nogcp.convert(boards, "play"), HANDS[hand])
    for board in boards:
        assert page.is_visible("#lessons svg") == (
            board.numbers != "count" or bool(board.laws or board.marks)
        )
        closed = page.evaluate("view.cells.filter((c) => game.isClosed(c) && !game.mines.has(c))")
        if board.kind == "classic" and closed:
            act(page, hand, "flag", closed[-1])
        for _ in range(60):
            if not page.evaluate("game.attempt.result"):
                follow_a_hint(page, hand)
        assert page.evaluate("game.attempt.result") == "won", board
        assert is_in_view(page, "#onward", "nav")
        page.keyboard.press("n")


def test_no_taps_with_the_flag_tool_open_a_cell(visit):
    boards, rng = [each for each in every_variant() if each.kind == "classic"], random.Random(1)
    page = visit(nogcp.convert(boards, "play"), "phone")
    for _ in boards:
        before, cells = page.evaluate("[[...game.numbers], view.cells]")
        if not page.evaluate("game.attempt.result"):
            for index in rng.choices(cells, k=12) + [cell for cell, _ in before[:8]]:
                act(page, "touch", "flag", index)
        assert page.evaluate("[[...game.numbers], game.wrong.size]") == [before, 0]
        page.keyboard.press("n")


def stated(clue):
    """A clue as hints.mjs takes it, from what `all_clues` says of it."""
    cells = sorted(clue.cells)
    own = {"name": clue.name, "cells": [f"r{r}c{c}" for r, c in cells]}
    if clue._clue.allowed is None:
        return own | {"need": clue._clue.need}
    indices = clue._clue.cells
    diagram = in_order(
        len(cells),
        clue._clue.allowed,
        lambda here, place, mine: branch(here, indices[place], mine),
        lambda end: HOLDS if end is EVERY_PATTERN else (),
    )
    return own | {"diagram": diagram.stated}


def test_hints_agree_with_python_on_every_kind_and_law(visit):
    boards = [random_variant(seed, bool(seed % 2), most_closed=16) for seed in range(200)]
    boards = [board for board in boards if not board.mine_numbers] + every_variant()
    for variant in {"shows": "tilt"}, {"shows": "liar"}, {"laws": ["lonely"]}, {"laws": ["quad"]}:
        boards += nogcp.generate(
            RandomBoards(6, 6, 11, **variant), 8, method="repair", needs="whatif:1"
        )
    rows = list(nogcp.steps(boards, keys=True).itertuples())
    positions = [Position.of(nogcp.parse(row.position)) for row in rows]
    questions = [[stated(clue) for clue in position.all_clues] for position in positions]
    page = visit(nogcp.convert(CORNER, "play"))
    answers = page.evaluate("(all) => JSON.parse(all).map(findHint)", json.dumps(questions))
    for row, answer in zip(rows, answers, strict=True):
        assert (answer and answer["rule"]) == (row.rule if row.rule in RULES else None), (
            row.position
        )
        if answer:
            assert answer["safe"] + answer["mines"]
            assert set(answer["safe"]) <= set(row.safe.split())
            assert set(answer["mines"]) <= set(row.mines.split())
    found = Counter(answer and answer["rule"] for answer in answers)
    assert all(found[rule] > 10 for rule in RULES)


def test_a_hint_gives_its_reason_and_draws_the_ways(visit):
    board = Board(2, 2, numbers="walls", mines=[(0, 1), (1, 1)], clues=[(0, 0, [2])])
    page = visit(nogcp.convert(board, "play"))
    page.click("#hint")
    assert page.inner_text("#text") == nogcp.explain(board).steps[0].text
    assert page.locator("#ways svg").count() == 2


def test_a_law_that_a_hint_uses_is_outlined_and_its_cells_stay_closed(visit):
    board = Board(
        2, 2, laws=["quad"], mines=[(1, 1)], clues=[(0, 0, None), (0, 1, None), (1, 0, None)]
    )
    page = visit(nogcp.convert(board, "play"))
    page.click("#hint")
    assert len(names(page, "cited")) == 4 and not names(page, "used")


def test_a_wrong_mark_comes_off_with_the_open_tool_and_opens_nothing(visit):
    page = visit(nogcp.convert(CORNER, "play"), "phone")
    act(page, "touch", "note", 2)
    page.tap("#hint")
    act(page, "touch", "open", 2)
    assert page.evaluate("[game.attempt.result, game.notes.size, game.attempt.moves]") == [
        "",
        0,
        [],
    ]


def test_a_hint_stays_until_all_of_it_is_done(visit):
    board = Board(5, 1, mines=[(0, 0), (0, 2), (0, 4)], clues=[(0, 1, 2), (0, 3, 2)])
    page = visit(nogcp.convert(board, "play"))
    page.click("#hint")
    first, second = page.evaluate("game.attempt.hint.mines")
    act(page, "mouse", "flag", first)
    assert names(page, "proved") == named([(0, second)])
    act(page, "mouse", "flag", second)
    assert not names(page, "proved")


def test_the_tool_and_the_zoom_outlast_a_restart_and_a_reload(visit):
    page = visit(nogcp.convert(CORNER, "play"))
    page.click("#tool-flag")
    page.click("#zoom-in")
    scale = page.evaluate("camera.scale")
    for again in lambda: page.click("#restart"), page.reload:
        again()
        assert page.evaluate("[progress.tool, camera.scale]") == ["flag", scale]


def test_one_press_goes_on_by_one_level(visit):
    page = visit(nogcp.convert([replace(CORNER, start=(2, col)) for col in (1, 2, 3)], "play"))
    page.focus("#onward")
    for _ in range(2):
        page.keyboard.press("Enter")
    assert page.evaluate("progress.level") == 1


def test_a_press_between_a_tap_and_a_hold_does_nothing_and_says_so(visit):
    page = visit(nogcp.convert(CORNER, "play"), "phone")
    fingers, (x, y) = Fingers(page), middle(place(page, (0, 2)))
    start = time.time()
    for event, points, late in ("touchStart", [{"x": x, "y": y}], 0), ("touchEnd", [], 0.33):
        touch = {"type": event, "touchPoints": points, "timestamp": start + late}
        fingers.session.send("Input.dispatchTouchEvent", touch)
    assert "nothing was done" in page.inner_text("#notice")
    page.tap("#undo", force=True)
    assert (
        "no safe mark" in page.inner_text("#notice") and page.evaluate("game.attempt.moves") == []
    )


def test_a_board_that_does_not_fit_says_so_and_its_line_counts_stay_in_view(visit):
    line = {"name": "line", "cells": [(row, row) for row in range(14)], "count": 1}
    page = visit(
        nogcp.convert(Board(14, 14, mines=[(0, 0)], start=(13, 13), regions=[line]), "play"),
        "phone",
    )
    point(page, (7, 7), "tap")
    page.wait_for_selector("[data-line].pinned")
    assert is_in_view(page, "[data-line] text", "#board") and page.is_visible("#more-right")
    page.tap("#fit")
    assert is_in_view(page, "[data-clue] path", "#board") and not page.is_visible("#partly")


def test_the_proof_pages_say_what_is_so(visit):
    position = Board(5, 3, clues=[(0, 0, 0), (1, 3, 1)], total=3)
    page = visit(nogcp.to_html(nogcp.probability(position)))
    legend = page.inner_text("#legend")
    assert "proved safe" in legend.split("%")[0] and "lowest chance" not in legend
    page = visit(
        nogcp.to_html(nogcp.probability(Board(9, 9, clues=[(4, 4, 2)], total=10), best=True))
    )
    assert "too many layouts" in page.inner_text("#text")
    page = visit(nogcp.to_html(nogcp.explain(Board(2, 1, clues=[(0, 0, 1)]))))
    assert not page.is_visible("#hardest")
