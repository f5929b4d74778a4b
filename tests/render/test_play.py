"""The page of play, by real clicks, taps and keys, and its log through `review` and `rate`."""

import random
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import ROOT, json_lines, picture
from render.pages import HOSTILE, cell_of, log_of, named, names, point, smallest_control

import nogcp
from nogcp import Board, InputError, RandomBoards
from nogcp.game.following import FollowedGame
from nogcp.game.moves import shown_clues
from nogcp.model.meanings import floods, number_text

TITLES = {"won": "Level cleared", "lost": "That was a mine"}
HOW = {"desktop": "click", "phone": "tap"}
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


def by_keys(page, cell, key):
    for _ in range(30):
        (name,) = names(page, "cursor") or ["r9c9"]
        row, col = cell_of(name)
        if (row, col) == cell:
            return page.keyboard.press(key)
        across = "ArrowLeft" if col > cell[1] else "ArrowRight"
        page.keyboard.press(
            across if row == cell[0] else "ArrowUp" if row > cell[0] else "ArrowDown"
        )
    pytest.fail(f"the arrow keys do not reach {cell}")


@pytest.mark.parametrize(
    ("screen", "how"),
    [("desktop", "click"), ("phone", "tap"), ("desktop", "keys"), ("phone", "keys")],
)
def test_every_kind_of_level_is_played_to_its_end_and_rated(cli, visit, levels, screen, how):
    page = visit(nogcp.convert(levels, "play"), screen)
    page.fill("#player", f"={HOSTILE}")
    page.focus("#board")
    for board in levels:
        for step in nogcp.explain(board).steps:
            for cell in step.safe if board.start else step.mines:
                if named([cell]) <= names(page, "closed"):
                    by_keys(page, cell, "Enter") if how == "keys" else point(page, cell, how)
        assert page.inner_text("#title") == "Level cleared"
        page.keyboard.press("n") if how == "keys" else page.click("#onward", force=True)
    assert smallest_control(page) >= 44
    assert page.inner_text("#choice option >> nth=0") == f"✓ Level 1: {HOSTILE}"
    Path("log").write_text(log_of(page))
    attempts = list(nogcp.read("log"))
    assert [replace(a, moves=(), player=None, attempt=None, hints=None) for a in attempts] == levels
    reviews = json_lines(cli("review", "log", "--json").stdout)
    assert [review["logic_clear"] for review in reviews] == [True] * 4
    assert all(move["seconds"] > 0 for review in reviews for move in review["moves"][1:])
    row = cli("rate", "log").stdout.splitlines()[1]
    assert row.startswith(f"'={HOSTILE},")
    assert row.endswith(",4,4")


def test_levels_whose_clues_are_not_counts_show_their_numbers_and_their_rule(visit):
    level = {"mines": [(0, 1), (0, 5)], "start": (0, 0), "mine_numbers": [(0, 1)]}
    boards = [Board(6, 1, **level, marks=[(0, 4, "together")])]
    for kind in "walls", "liar":
        boards += nogcp.generate(RandomBoards(5, 5, 8, shows=kind), method="repair")
    page = visit(nogcp.convert(boards, "play"))

    def text_at(cell):
        return page.text_content(f"[data-name=r{cell[0]}c{cell[1]}] text")

    point(page, (0, 1), "right")
    assert text_at((0, 1)) == "0"
    for board, rule in zip(boards, ["A number on a mine", "lengths", "one more or"], strict=True):
        assert rule in page.inner_text("#lessons")
        game = nogcp.Game(board)
        for cell in sorted(game.position.undecided - set(board.mines)):
            if cell in game.position.undecided:
                game.open(cell)
                point(page, cell)
            assert names(page, "open") == named(c[:2] for c in game.position.board.clues)
        for row, col, number in shown_clues(game.position.board):
            is_blank = floods(board.numbers, number) and text_at((row, col)) == ""
            assert is_blank or text_at((row, col)) == number_text(number)
        assert page.inner_text("#title") == "Level cleared"
        page.click("#onward", force=True)


def careless_game(board, rng):
    """It ends, and is played by the moves that the page has a way to make."""
    game, mines = nogcp.Game(board), set(board.mines)
    while game.status == "playing":
        closed = game.position.undecided - game.flags
        action = rng.choice(["flag", "flag", "open", "open", "unflag", "unflag", "chord"])
        choices = {
            "flag": closed if rng.random() < 0.3 else closed & mines,
            "open": closed if rng.random() < 0.05 else closed - mines,
            "unflag": game.flags - mines,
            "chord": {clue[:2] for clue in game.position.board.clues},
        }[action]
        if choices:
            getattr(game, action)(rng.choice(sorted(choices)))
    return game


def play_all(page, moves, width):
    """By the events of a mouse, but with no wait between them."""
    page.evaluate(
        """(moves) => moves.forEach(([action, cell]) => view.places.get(cell).dispatchEvent(
            new MouseEvent(action.endsWith("flag") ? "contextmenu" : "click", {bubbles: true})))""",
        [[action, row * width + col] for action, row, col in moves],
    )


def false_claims(board):
    game, count = FollowedGame(board), 0
    for move in board.moves:
        count += any((c in board.mines) != (move[0] == "flag") for c in game.claims(move))
        game.make(move)
    return count


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_random_games_end_as_a_game_does_with_the_mistakes_that_spoil_a_rating(visit, grid):
    board = next(nogcp.generate(RandomBoards(8, 6, 6, grid=grid), needs="subset", seed=1))
    page, rng, endings = visit(nogcp.convert(board, "play")), random.Random(1), []
    for _ in range(25):
        game = careless_game(board, rng)
        play_all(page, game.record().moves, 8)
        assert names(page, "open") == named(clue[:2] for clue in game.position.board.clues)
        assert page.inner_text("#title") == TITLES[game.status]
        endings.append((game.status, page.evaluate("game.mistakes"), page.inner_text("#text")))
        page.keyboard.press("r")
    for line, (status, mistakes, words) in zip(log_of(page).splitlines(), endings, strict=True):
        attempt = nogcp.parse(line)
        verdicts = Counter(move.verdict for move in nogcp.review(attempt).moves)
        guesses = verdicts["needless_guess"] + verdicts["forced_guess"]
        assert verdicts["mistake"] <= mistakes == false_claims(attempt)
        assert mistakes <= verdicts["mistake"] + guesses
        assert status == "lost" or f"with {mistakes} mistake" in words
    assert {status for status, *_ in endings} == set(TITLES)


def test_a_flag_that_is_taken_back_is_a_mistake_on_the_page_and_in_the_rating(visit):
    board = Board(4, 1, mines=[(0, 2)], start=(0, 0))
    page = visit(nogcp.convert(board, "play"))
    for how in "right", "right", "click":
        point(page, (0, 3), how)
    attempt = nogcp.parse(log_of(page))
    assert "with 1 mistake and 0 hints" in page.inner_text("#text")
    assert [move.verdict for move in nogcp.review(attempt).moves] == ["mistake", None, "proved"]
    assert nogcp.rate(attempt).players.logic_clears[0] == 0


def test_marks_undo_mistakes_restarts_and_a_reload(visit, levels):
    board = levels[0]
    page = visit(nogcp.convert(board, "play"))
    first, second, *_ = sorted(named([cell]).pop() for cell in nogcp.forced(board).safe)
    safe = nogcp.forced(board).safe
    for cell in safe[:2]:
        point(page, cell, "right")
    page.click("#undo")
    point(page, safe[1])
    point(page, board.mines[0])
    for _ in range(2):
        assert [names(page, look) for look in ("noted", "wrong", "found")] == [
            *({first}, {second}, named(board.mines[:1]))
        ]
        page.reload()
    page.click("#restart")
    page.click("dialog >> text=Restart")
    page.click("#restart")  # Nothing was played in between, so this is no third attempt.
    assert (names(page, "found"), page.inner_text("#counter")[:9]) == (set(), "Attempt 2")
    for cell in board.mines:
        point(page, cell)
    one, two = map(nogcp.parse, log_of(page).splitlines())
    assert one.moves == (("flag", *safe[1]), ("unflag", *safe[1]), ("flag", *board.mines[0]))
    assert (one.attempt, two.attempt, nogcp.review(two).finished) == (1, 2, True)
    assert nogcp.rate([one, two]).players[["played", "logic_clears"]].values.tolist() == [[1, 0]]


def test_a_classic_game_has_flags_and_chords_and_can_be_lost(visit):
    board = Board(4, 3, mines=[(0, 2), (2, 0)], start=(2, 3))
    page = visit(nogcp.convert(board, "play"))
    point(page, (0, 2), "right")
    point(page, (1, 2))
    assert names(page, "closed") == {"r0c0", "r1c0", "r2c0"}
    point(page, (1, 0), "right")
    point(page, (2, 0))
    point(page, (0, 0))
    assert page.inner_text("#title") == "That was a mine"
    assert [names(page, look) for look in ("flag", "wrong", "blast")] == [
        *({"r0c2"}, {"r1c0"}, {"r2c0"})
    ]
    moves = ("flag", 0, 2), ("chord", 1, 2), ("flag", 1, 0), ("open", 2, 0)
    assert nogcp.parse(log_of(page)).moves == moves


def test_a_restart_asks_first_and_a_stray_key_does_not_answer(visit, levels):
    page = visit(nogcp.convert(levels[0], "play"))
    point(page, levels[0].mines[0])
    for keys in ["r", "r", "n", "Enter"], ["r", "Escape"]:
        for key in keys:
            page.keyboard.press(key)
            assert page.is_visible("dialog") == (key in "rn")
        assert names(page, "found") == named(levels[0].mines[:1])


def test_a_mark_protects_its_cell_and_enter_uses_the_chosen_tool(visit, screen, levels):
    page, how = visit(nogcp.convert(levels[0], "play"), screen), HOW[screen]
    cell = levels[0].mines[0]
    page.click("#tool-note")
    by_keys(page, cell, "Enter")
    page.click("#tool-flag")
    point(page, cell, how)
    page.keyboard.press("Enter")
    assert (names(page, "noted"), names(page, "found")) == (named([cell]), set())
    assert page.text_content("g.noted text") == "✓"
    assert "marked safe" in page.inner_text("#notice")


def test_levels_are_named_for_a_player(visit, levels):
    boards = [levels[2], replace(levels[3], id="Honeycomb"), nogcp.parse(".2.")]
    page = visit(nogcp.convert(boards, "play"))
    assert page.locator("option").all_inner_texts() == [
        *("Level 1: 6\u00d76, 6 mines", "Level 2: Honeycomb", "Level 3: 3\u00d71")
    ]


def test_a_puzzle_needs_one_answer():
    assert b"Minesweeper" in nogcp.convert(picture(".2."), "play")
    with pytest.raises(InputError, match="no single one"):
        nogcp.convert(picture(".1."), "play")


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
@pytest.mark.outside
def test_firefox_plays_a_level(tmp_path, levels):
    clicks = "".join(
        f"document.querySelector('[data-name=r{row}c{col}] path')"
        ".dispatchEvent(new MouseEvent('click', {bubbles: true}));"
        for row, col in levels[0].mines
    )
    script = (
        f"<script>{clicks} dump(`${{$('title').textContent}}\\n${{progress.log()[0]}}`)</script>"
    )
    (tmp_path / "page.html").write_bytes(nogcp.convert(levels, "play") + script.encode())
    (tmp_path / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    command = [
        FIREFOX,
        "--headless",
        "--offline",
        "--profile",
        tmp_path,
        "--screenshot",
        tmp_path / "a.png",
    ]
    result = subprocess.run(
        [*command, (tmp_path / "page.html").as_uri()], capture_output=True, text=True, timeout=120
    )
    lines = result.stdout.splitlines()
    assert nogcp.review(nogcp.parse(lines[lines.index("Level cleared") + 1])).finished


def test_keys_in_the_list_and_the_name_make_no_move(visit, levels):
    page = visit(nogcp.convert(levels, "play"))
    page.keyboard.press("ArrowDown")
    page.focus("#player")
    for key in ("F", "a", "y", "Enter", "u"):
        page.keyboard.press(key)
    page.focus("#choice")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    state = "[progress.player, progress.level, document.activeElement.id, progress.log()]"
    assert page.evaluate(state) == ["Fay", 2, "board", []]


def test_the_mines_that_a_hexcells_level_gives_are_flagged_and_stay_so(visit):
    (board,) = nogcp.read(ROOT / "tests/samples/level.hexcells")
    page = visit(nogcp.convert(board, "play"))
    for how in "right", "click":
        point(page, (2, 1), how)
    assert (names(page, "found"), page.inner_text("#title")) == ({"r2c1"}, "Open every safe cell")
    page.keyboard.press("h")
    point(page, cell_of(min(names(page, "proved.safe"))))
    first, *_ = moves = nogcp.review(nogcp.parse(log_of(page))).moves
    assert (first.move, {move.verdict for move in moves}) == (("flag", 2, 1), {"proved"})


def test_undo_takes_back_what_shows_and_a_whole_hint(visit, levels):
    board = Board(4, 3, mines=[(0, 2), (2, 0)], start=(2, 3))
    page = visit(nogcp.convert([board, levels[0]], "play"))
    page.keyboard.press("3")
    for cell in (1, 0), (0, 3):
        point(page, cell)
    page.keyboard.press("1")
    point(page, (0, 3))
    for keys in "u", "nhu":
        for key in keys:
            page.keyboard.press(key)
        assert names(page, "noted") == names(page, "proved") == set()


def test_a_level_that_its_first_click_clears_says_so_at_once(visit):
    page = visit(nogcp.convert(Board(3, 1, mines=[(0, 2)], start=(0, 0)), "play"))
    assert page.inner_text("#title") == "Level cleared"
