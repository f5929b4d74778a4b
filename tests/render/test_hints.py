"""`hints.mjs` against Python, and the hints of the play page."""

import math
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from helpers import ROOT, picture, random_position, random_shaped_board
from render.pages import cell_of, is_in_view, log_of, named, names, point

import nogcp
from nogcp import Board, NogcpWarning, Position, RandomBoards
from nogcp.rules.lines import parse_rule

RULES = ["count", "subset", "pair", "whatif:1"]
TAMETSI = [{"name": "red", "cells": [(0, 1), (1, 0), (2, 0), (1, 1), (0, 3), (1, 2)], "count": 0}]


def positions():
    """Each with the first rule that proves anything in it, if that is one of `RULES`."""
    boards = [random_shaped_board(seed, bool(seed % 2), most_side=6) for seed in range(500)]
    boards += [random_position(seed, 7, 25) for seed in range(200)]
    boards += nogcp.generate(
        RandomBoards(7, 7, 12, kind="static", numbers=10), 60, needs="whatif:1"
    )
    boards += nogcp.generate("expert", 4, needs="whatif:1+whatif:2")
    for row in nogcp.steps(boards, keys=True).itertuples():
        yield Position.of(nogcp.parse(row.position)), row


def test_it_agrees_with_python_on_the_rule_and_is_sound(visit):
    page, cases = visit(nogcp.convert(picture(".2."), "play")), list(positions())
    questions = [
        [
            {"name": name, "cells": [f"r{r}c{c}" for r, c in cells], "need": need}
            for name, cells, need in position.clues
        ]
        for position, _ in cases
    ]
    answers = page.evaluate("(all) => all.map(findHint)", questions)
    for (_, row), answer in zip(cases, answers, strict=True):
        assert (answer and answer["rule"]) == (row.rule if row.rule in RULES else None), (
            row.position
        )
        if answer:
            assert answer["safe"] + answer["mines"] and answer["clues"]
            assert set(answer["safe"]) <= set(row.safe.split())
            assert set(answer["mines"]) <= set(row.mines.split())
    found = Counter(answer and answer["rule"] for answer in answers)
    assert len(answers) > 2000 and all(found[rule] > 30 for rule in [*RULES, None])


def test_the_recipe(visit):
    (code,) = re.findall(r"```js\nimport .*?\n(.*?)```", (ROOT / "docs/play.md").read_text(), re.S)
    page = visit(nogcp.convert(picture(".2."), "play"))
    result = page.evaluate(
        f"() => {{ const hint = findHint; {code}; return [rule, safe, mines, clues] }}"
    )
    assert result == ["subset", ["c"], [], ["left", "middle"]]


TITLES = {parse_rule(rule).title: rule for rule in RULES}


def on_the_screen(page, game):
    """The position with the page's flags as mines, and its marks as safe."""
    board = game.position.board
    flags, marks = (
        {divmod(index, board.width) for index in indices} & game.position.undecided
        for indices in page.evaluate("[[...game.flags], [...game.notes]]")
    )
    return replace(board, clues=[*board.clues, *((*cell, None) for cell in marks)], flags=flags)


@pytest.mark.parametrize("kind", ["classic", "static"])
def test_after_any_moves_one_press_gives_a_new_deduction_by_the_easiest_rule(visit, kind):
    setting = RandomBoards(8, 8, 16, kind=kind, numbers=16 if kind == "static" else None)
    boards, rng, seen = list(nogcp.generate(setting, 2, needs="whatif:1")), random.Random(1), set()
    page = visit(nogcp.convert(boards, "play"))
    for board in boards:
        game = nogcp.Game(board)
        while game.status == "playing":
            before = on_the_screen(page, game)
            page.keyboard.press("h")
            proved, rule = names(page, "proved"), TITLES[page.inner_text("#title")]
            assert rule == nogcp.steps(before, trust_flags=True).rule[0]
            assert set() < proved <= named(Position.of(before).undecided)
            assert names(page, "proved.mine") == proved & named(board.mines)
            assert names(page, "used")
            seen.add(rule)
            lucky = rng.sample(sorted(Position.of(before).undecided), rng.random() < 0.1)
            for cell in {*map(cell_of, proved), *lucky}:
                is_the_aim = (cell in board.mines) == (kind == "static")
                if is_the_aim and cell in game.position.undecided and game.status == "playing":
                    game.flag(cell) if kind == "static" else game.open(cell)
                    point(page, cell)
        page.keyboard.press("n")
    assert len(seen) >= 3


def test_a_hint_on_an_expert_board_is_near_the_last_move_and_in_view(visit, screen):
    board = next(nogcp.generate("expert", seed=3))
    page = visit(nogcp.convert(board, "play"), screen)
    corner = max(zeros_of(board))
    point(page, corner)
    page.keyboard.press("h")
    assert is_in_view(page, "#board :is(.proved, .used) path", "#board")
    assert max(math.dist(cell_of(name), corner) for name in names(page, "proved")) < 9


def zeros_of(board):
    cells = product(range(board.height), range(board.width))
    return [cell for cell in cells if all(math.dist(cell, mine) >= 2 for mine in board.mines)]


@pytest.mark.parametrize("kind", ["static", "classic"])
def test_hints_alone_finish_a_level_without_a_hidden_total(visit, kind):
    setting = RandomBoards(6, 6, 7, kind=kind, numbers=8 if kind == "static" else None)
    board = next(nogcp.generate(setting, needs="whatif:1", no_total=True))
    page = visit(nogcp.convert(board, "play"))
    for _ in follow_hints(page, board):
        assert page.inner_text("#total") == ""
        assert "total" not in names(page, "used")
    attempt = nogcp.parse(log_of(page))
    assert attempt.hints > 1
    assert nogcp.rate(attempt).players.logic_clears[0] == 0


def follow_hints(page, board):
    """Yields the words of each hint, which must be new and right, and then acts on it."""
    while page.inner_text("#title") != "Level cleared":
        closed = names(page, "closed")
        page.keyboard.press("h")
        mines, safe = names(page, "proved.mine"), names(page, "proved.safe")
        assert set() < mines | safe <= closed
        assert mines == (mines | safe) & named(board.mines)
        yield page.inner_text("#text")
        for name in mines if board.kind == "static" else safe:
            point(page, cell_of(name))
        page.evaluate("change(() => (game.attempt.hint = null))")


@pytest.mark.parametrize(
    "setting",
    [{"shows": "walls"}, {"shows": "liar"}, {"laws": ["quad"]}, {"laws": ["no_triplet"]}],
    ids=str,
)
def test_hints_are_true_of_the_screen_where_clues_are_not_counts(visit, setting):
    board = next(nogcp.generate(RandomBoards(5, 5, 10, **setting), method="repair", seed=2))
    page = visit(nogcp.convert(board, "play"))
    for cell in board.mines[::3]:  # The player is ahead of the stored proof.
        point(page, cell, "right")
    for words in follow_hints(page, board):
        conclusion = re.split(r", so | So |In each, ", words)[-1]
        assert set(re.findall(r"r\dc\d", conclusion)) <= names(page, "proved")
        assert names(page, "used") | names(page, "cited")


def test_a_stored_whatif_keeps_a_true_chain_when_the_player_knows_more(visit):
    family = RandomBoards(6, 6, 14, laws=["connected"])  # That law is too large for the page.
    boards = nogcp.generate(family, 5, method="repair", needs="whatif:1", seed=1)
    boards, rng, chains = list(boards), random.Random(1), 0
    page = visit(nogcp.convert(boards, "play"))
    for board in boards:
        for cell in rng.sample(board.mines, 1):
            point(page, cell, "right")
        for _ in follow_hints(page, board):
            known = names(page, "open") | names(page, "flag")
            for link in page.locator("#chain button").all():
                link.click()
                assert names(page, "supposed").isdisjoint(known)
            if page.inner_text("#title") == "A what-if":
                assert re.search("contradiction|not so", page.inner_text("#chain"))
                chains += 1
        page.keyboard.press("n")
    assert chains > 2


def test_a_deeper_step_comes_from_the_stored_proof(visit):
    board = next(nogcp.generate(RandomBoards(7, 7, 13), needs="whatif:2", seed=2))
    page = visit(nogcp.convert(board, "play"))
    assert "A what-if, 2 deep" in [page.inner_text("#title") for _ in follow_hints(page, board)]


def test_a_hint_calls_things_what_the_picture_does_and_points_at_them(visit, screen):
    board = Board(4, 3, mines=[(0, 0), (2, 3)], kind="classic", regions=TAMETSI)
    with pytest.warns(NogcpWarning, match="uncoloured"):
        level = nogcp.parse(nogcp.convert(board, "tametsi"))
    page, said = visit(nogcp.convert(level, "play"), screen), []
    for words in follow_hints(page, level):
        said.append(words)
        for name in page.locator("#text .name").all():
            name.tap() if screen == "phone" else name.hover()
            (pointed,) = page.locator("[data-clue].pointed").all()
            assert pointed.get_attribute("data-label").lower() == name.inner_text().lower()
            assert {"used", "proved"} & set(pointed.get_attribute("class").split())
    assert not re.search(r"r0c\d", " ".join(said))
    assert re.search(r"Region A \(red\) has all its mines, so cell \d", said[0])
    assert "A (red): 0 mines" in page.text_content("#board")


@pytest.mark.parametrize("how", ["flag", "mark"])
def test_a_wrong_flag_or_mark_is_pointed_out(visit, how):
    board = Board(5, 1, mines=[(0, 2)], start=(0, 0))
    if how == "mark":
        board = replace(picture("01..."), mines=[(0, 2)], total=1)
    page, cell = visit(nogcp.convert(board, "play")), (0, 4) if how == "flag" else (0, 2)
    point(page, cell, "right")
    page.keyboard.press("h")
    assert (page.inner_text("#title"), names(page, "wrong")) == (
        f"This {how} is wrong",
        named([cell]),
    )
    assert not names(page, "proved")


def test_a_hinted_mine_gets_a_flag_which_a_chord_counts(visit):
    board = Board(4, 3, mines=[(0, 2), (2, 0)], start=(2, 3))
    page = visit(nogcp.convert(board, "play"))
    point(page, (0, 3))
    page.keyboard.press("h")
    assert (names(page, "proved.mine"), page.text_content("g.proved text")) == ({"r0c2"}, "⚑")
    point(page, (0, 2))
    point(page, (1, 2))
    assert (names(page, "flag"), page.inner_text("#title")) == ({"r0c2"}, "Open every safe cell")
    assert names(page, "open") >= {"r0c1", "r0c3"}
