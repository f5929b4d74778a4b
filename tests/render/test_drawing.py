"""Boards as SVG and in the terminal."""

import xml.etree.ElementTree as ET

from helpers import picture

import nogcp


def test_a_board_draws_itself_in_a_notebook():
    drawing = ET.fromstring(picture("1.", "..", mines=[(0, 1)], row_counts=[1, None])._repr_svg_())
    assert [text.text for text in drawing.findall("{*}text")] == ["1", "1"]
    assert len(drawing.findall("{*}circle")) == 1


def test_regions_are_told_apart_by_letters_and_a_line_has_its_count_at_its_end():
    regions = [
        {"name": "a<b", "cells": [(0, 0), (0, 1)], "count": 1},
        {"name": "c", "cells": [(0, 1), (1, 0)], "count": 2},
        {"name": "d", "cells": [(0, 1), (2, 1)], "count": 0},
    ]
    drawing = ET.fromstring(picture("...", "...", "...", regions=regions)._repr_svg_())
    texts = [text.text for text in drawing.findall("{*}text")]
    assert texts == ["2", "A (a<b): 1 mine", "B (d): no mines", "A", "AB", "B"]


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
