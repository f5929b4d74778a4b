"""The HTML pages, in a real browser."""

import shutil
import xml.etree.ElementTree as ET
from dataclasses import replace

import pytest
from helpers import picture

import nogcp
from nogcp import RandomBoards

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HOSTILE = "</script><script>window.hacked = 1</script><img src=x>"
PUZZLES = RandomBoards(7, 7, 10, kind="static", numbers=12)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("no chromium on the PATH, so the pages are not tested")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page, and at the end checks that it had no error and asked for nothing else."""
    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    file = tmp_path / "page.html"

    def go():
        page.goto(file.as_uri())
        return page

    yield go
    assert (requests, errors, page.evaluate("window.hacked")) == ([file.as_uri()], [], None)
    page.close()


def titles(page, selector):
    return {cell.get_attribute("data-name") for cell in page.query_selector_all(f"g{selector}")}


def test_the_proof_steps_by_buttons_and_keys(cli, visit):
    board = replace(next(nogcp.generate(PUZZLES, needs="whatif:1")), id=HOSTILE)
    cli("explain", "-", "--html", "page.html", input=nogcp.convert(board))
    steps, page = nogcp.explain(board).steps, visit()
    assert page.inner_text("h1") == page.title() == HOSTILE
    for number, step in enumerate(steps):
        page.click("#next") if number % 2 else page.keyboard.press("ArrowRight")
        assert page.inner_text("#text") == step.text
        assert titles(page, ".used") == set(step.clues)
        assert titles(page, ".proved") == {f"r{r}c{c}" for r, c in step.safe + step.mines}
        assert page.locator("#chain li").count() == len(step.chain)
    page.keyboard.press("ArrowLeft")
    page.click("#back")
    assert page.inner_text("#counter") == f"Step {len(steps) - 2} of {len(steps)}"
    page.click("#last")
    assert titles(page, ".mine") == {f"r{r}c{c}" for r, c in board.mines}


def test_a_stall_shows_chances_and_witnesses_and_boards_can_be_switched(tmp_path, visit):
    results = [nogcp.explain(picture(".2.")), nogcp.explain(picture(".1.", id=HOSTILE))]
    (tmp_path / "page.html").write_text(nogcp.to_html(results))
    page = visit()
    page.select_option("#choice", index=1)
    assert page.locator("g.heat").all_text_contents() == ["50%", "50%"]
    page.click("#next")
    assert titles(page, ".guessed") == {"r0c0"}


def test_the_heat_map(cli, visit):
    cli("probability", "6x1:0,0,u28", "--html", "page.html")
    assert visit().locator("[data-name]").all_text_contents() == [
        "0",
        "1",
        "●",
        "33%",
        "33%",
        "33%",
    ]


def test_the_sheet_keeps_its_answers_for_later_pages(tmp_path, visit):
    boards = [replace(board, id=HOSTILE) for board in nogcp.generate(PUZZLES, 2)]
    (tmp_path / "page.html").write_bytes(
        nogcp.convert([*boards, replace(boards[0], mines=None)], "html")
    )
    page = visit()
    assert (page.locator("#puzzles circle").count(), page.locator("#answers circle").count()) == (
        0,
        30,
    )
    assert HOSTILE in page.inner_text("#puzzles")
    assert page.pdf().count(b"/Type /Page\n") == 2


def test_a_board_draws_itself_in_a_notebook():
    drawing = ET.fromstring(picture("1.", "..", mines=[(0, 1)], row_counts=[1, None])._repr_svg_())
    assert [text.text for text in drawing.findall("{*}text")] == ["1", "1"]
    assert len(drawing.findall("{*}circle")) == 1


def test_the_page_draws_any_shape_and_shows_what_a_clue_counts(tmp_path, visit):
    region = {"name": HOSTILE, "cells": [(0, 0), (1, 2), (2, 0)], "count": 0}
    board = picture("...", ".1.", "...", grid="hex", holes=[(0, 1)], regions=[region])
    (tmp_path / "page.html").write_text(nogcp.to_html(nogcp.explain(board)))
    page = visit()
    assert len(titles(page, ".closed")) == 7

    def outlined():
        paths = [path for path in page.locator(".ng-counted").all() if path.is_visible()]
        return [path.get_attribute("d").count("M") for path in paths]

    assert outlined() == []
    place = page.evaluate("document.querySelector('[data-name=r1c1]').getBoundingClientRect()")
    page.mouse.move(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    assert outlined() == [5]
    page.click("#next")
    assert (titles(page, ".used"), outlined()) == ({f"region {HOSTILE}"}, [3])


def test_regions_are_told_apart_by_letters_and_a_line_has_its_count_at_its_end():
    regions = [
        {"name": "a<b", "cells": [(0, 0), (0, 1)], "count": 1},
        {"name": "c", "cells": [(0, 1), (1, 0)], "count": 2},
        {"name": "d", "cells": [(0, 1), (2, 1)], "count": 0},
    ]
    drawing = ET.fromstring(picture("...", "...", "...", regions=regions)._repr_svg_())
    texts = [text.text for text in drawing.findall("{*}text")]
    assert texts == ["A", "AB", "B", "2", "A (a<b): 1 mine", "B (d): 0 mines"]


def test_the_terminal_staggers_hexagons_and_says_what_it_cannot_draw(cli):
    board = picture("0.", "..", grid="hex", holes=[(1, 1)])
    assert cli("explain", "-", input=nogcp.convert(board)).stdout.splitlines()[4:8] == [
        "0   0   o ",
        "1     o     ",
        ". undecided   * mine   o safe",
        "A number counts the six cells that it touches.",
    ]
    region = {"name": "\x1b[31m", "cells": [(0, 0)], "count": 1}
    graph = picture("..", neighbours=[[], []], regions=[region])
    text = cli("explain", "-", input=nogcp.convert(graph)).stdout
    assert "links characters cannot show" in text
    assert "\x1b" not in text


def test_a_hole_among_cells_is_filled_in():
    drawing = nogcp.Board(3, 3, holes=[(0, 0), (1, 1)])._repr_svg_()
    assert '<path d="M1,1 2,1 2,2 1,2Z" fill="#555"/>' in drawing
