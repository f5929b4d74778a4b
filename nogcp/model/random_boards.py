"""The description of a family of random boards."""

import re
from dataclasses import KW_ONLY, dataclass
from typing import Any

from nogcp.model.cells import Cell
from nogcp.model.checks import check_cell, check_size
from nogcp.model.errors import InputError, quote
from nogcp.model.limits import whole_number
from nogcp.model.shape import Shape, rectangle

#: Width, height and mines.
PRESETS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}


@dataclass(frozen=True)
class RandomBoards:
    """Boards of one size, with the mines uniform over the allowed cells.

    Classic boards open at `start`, the centre by default; `first_click` keeps that cell clear
    (`safe`) or its neighbours too (`zero`). Static boards show `numbers` random safe cells
    (thinning alone needs none), and their row and column counts unless `line_counts` is False.
    """

    width: int
    height: int
    mines: int
    _: KW_ONLY
    kind: str = "classic"
    start: Cell | None = None
    first_click: str = "zero"
    numbers: int | None = None
    line_counts: bool = True

    def __post_init__(self) -> None:
        width, height = check_size(self.width, self.height)
        vars(self).update(width=width, height=height, mines=whole_number(self.mines, "mines"))
        if self.kind not in ("classic", "static"):
            raise InputError(f"unknown kind {quote(self.kind)}; use classic or static")
        if self.first_click not in ("zero", "safe"):
            raise InputError(f"unknown first click {quote(self.first_click)}; use zero or safe")
        vars(self).update(self._classic() if self.kind == "classic" else self._static())
        room = self.cells - len(self.kept_clear) - (self.numbers or 0)
        if self.mines > room:
            beside = "the first click" if self.kind == "classic" else f"{self.numbers or 0} numbers"
            raise InputError(
                f"{self.mines} mines do not fit: {width}x{height} has room for "
                f"{max(room, 0)} beside {beside}"
            )

    def _classic(self) -> dict[str, Any]:
        if self.numbers is not None:
            raise InputError("--numbers is for static boards; add --kind static")
        start = (self.height // 2, self.width // 2) if self.start is None else self.start
        return {"start": check_cell(start, "start", self.width, self.height), "line_counts": False}

    def _static(self) -> dict[str, Any]:
        if self.start is not None or self.first_click != "zero":
            raise InputError("a static board has no first click; drop --start and --first-click")
        if self.numbers == 0 and not self.line_counts:
            raise InputError("a board with no numbers and no line counts shows no clue at all")
        return {} if self.numbers is None else {"numbers": whole_number(self.numbers, "numbers")}

    @classmethod
    def preset(cls, name: str, **options: Any) -> "RandomBoards":
        """`beginner`, `intermediate` or `expert`, with any other field as a keyword."""
        if name not in PRESETS:
            raise InputError(f"unknown preset {quote(name)}; use {', '.join(PRESETS)}")
        return cls(*PRESETS[name], **options)

    @property
    def shape(self) -> Shape:
        return rectangle(self.width, self.height)

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def kept_clear(self) -> list[Cell]:
        """The cells that never hold a mine."""
        if self.start is None:
            return []
        around = self.shape.neighbours(self.start)
        return [self.start, *(around if self.first_click == "zero" else [])]

    @property
    def label(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    def require_numbers(self) -> None:
        """Only thinning wants to start from every number; elsewhere that is an oversight."""
        if self.kind == "static" and self.numbers is None:
            raise InputError(
                "static boards need --numbers K, the count of cells that show a number"
            )

    def board_id(self, seed: int, index: int) -> str:
        return f"{self.width}x{self.height}m{self.mines}-s{seed}-{index}"


def as_random_boards(boards: RandomBoards | str) -> RandomBoards:
    """Let a preset's name stand for its boards."""
    if isinstance(boards, RandomBoards):
        return boards
    if isinstance(boards, str):
        return RandomBoards.preset(boards)
    raise InputError(f"expected RandomBoards or a preset's name, not {quote(boards)}")


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,18})\s*[xX]\s*([0-9]{1,18})\s*", text)
    if not match:
        raise InputError(f"a size is WIDTHxHEIGHT, such as 30x16, not {quote(text)}")
    return check_size(int(match[1]), int(match[2]))
