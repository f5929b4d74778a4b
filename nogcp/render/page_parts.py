"""What the pages share: their templates, and boards and steps as a page's script takes them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, Template

from nogcp.analysis.explanation import Link, Step
from nogcp.drawing.board import draw_empty
from nogcp.drawing.lessons import Lesson, lessons_of
from nogcp.model.board import Board, shape_of
from nogcp.model.cells import Cell, Number, OpenCell, cell_named
from nogcp.model.laws import LAWS
from nogcp.model.meanings import Marked, number_text
from nogcp.model.shape import Shape
from nogcp.model.snapshots import listed_numbers
from nogcp.rules.lines import UNKNOWN, parse_rule

Data = dict[str, Any]


@cache
def template(name: str) -> Template:
    environment = Environment(loader=PackageLoader("nogcp.render"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template(name)


class PageData:
    """Cells and clues are the indices that the board's shape gives them. Boards of one shape share
    a drawing, and steps share their rule's words."""

    def __init__(self) -> None:
        self._drawings: dict[object, int] = {}
        self.shapes: list[Data] = []
        self.rules: dict[str, Data] = {}
        self._lessons: dict[Lesson, int] = {}

    def board(self, board: Board) -> Data:
        shape = shape_of(board)
        listed = listed_numbers(board).items()
        counts = {clue: n for clue, n in listed if shape.size <= clue < shape.total_clue}
        key = shape, tuple((clue, isinstance(n, Marked)) for clue, n in counts.items())
        if key not in self._drawings:
            self._drawings[key] = len(self.shapes)
            self.shapes.append({"drawing": draw_empty(board), "total": shape.total_clue})
            self.shapes[-1] |= {"width": shape.width, "size": shape.size}
            if shape.is_patterned:
                self.shapes[-1] |= {"pieces": _pieces(shape), "mineClues": shape.mine_clues.start}
        data = {"id": board.id, "shape": self._drawings[key], "counts": counts}
        if lessons := [
            self._lessons.setdefault(each, len(self._lessons)) for each in lessons_of(board)
        ]:
            data["lessons"] = lessons
        marks = {clue: n.mark for clue, n in counts.items() if isinstance(n, Marked)}
        return data | ({"marks": marks} if marks else {})

    def steps(self, board: Board, steps: Iterable[Step]) -> list[Data]:
        shape = shape_of(board)
        named = {shape.clue_name(clue): clue for clue in range(shape.size, shape.total_clue + 1)}

        def place_of(name: str) -> int:
            cell = cell_named(name)
            return named[name] if cell is None else shape.index(cell)

        def claim(each: Step | Link) -> Data:
            cells = {"safe": indices(board, each.safe), "mines": indices(board, each.mines)}
            return {"text": each.text, "clues": list(map(place_of, each.clues)), **cells}

        found = []
        for step in steps:
            self.add_rule(step.rule)
            chain = [claim(link) | {"depth": link.depth} for link in step.chain]
            found.append(claim(step) | {"rule": step.rule} | ({"chain": chain} if chain else {}))
        return found

    def add_rule(self, name: str) -> None:
        if name not in self.rules:
            self.rules[name] = _rule_data(name)

    def with_boards(self, boards: list[Data]) -> Data:
        lessons = [{"words": words, "pictures": pictures} for words, pictures in self._lessons]
        return {"shapes": self.shapes, "rules": self.rules, "lessons": lessons, "boards": boards}


def _pieces(shape: Shape) -> dict[int, Data]:
    """A piece of a law has no place of its own, so its cells are marked, unless it has them all."""
    return {
        clue: {
            "subject": piece.subject,
            "cells": [] if LAWS[law].is_whole else shape.clue_cells(clue),
        }
        for clue, (law, piece) in zip(shape.law_clues, shape.pieces, strict=True)
    }


def indices(board: Board, cells: Iterable[Cell]) -> list[int]:
    return [row * board.width + col for row, col in cells]


def numbered(board: Board, clues: Iterable[OpenCell]) -> list[list[int | str | None]]:
    """A number that is more than an int comes as its text."""
    return [[row * board.width + col, _for_a_page(number)] for row, col, number in clues]


def _for_a_page(number: Number | None) -> int | str | None:
    if number is None or type(number) is int:
        return number
    return 0 if number == () else number_text(number)


def _rule_data(name: str) -> Data:
    if name == UNKNOWN:
        return {"title": "A step that was too costly to name", "weight": 0}
    rule = parse_rule(name)
    return {"title": rule.title, "weight": rule.weight}
