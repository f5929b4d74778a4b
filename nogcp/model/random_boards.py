"""The description of a family of random boards."""

import hashlib
import math
import re
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from nogcp.model import templates
from nogcp.model.board import Board, check_board, shape_fields, shape_of
from nogcp.model.cells import Cell, cell_name
from nogcp.model.checks import check_cell, check_size
from nogcp.model.errors import InputError, quote
from nogcp.model.grids import PLUS, SQUARE
from nogcp.model.ids import HIDDEN_TOTAL, random_id
from nogcp.model.laws import LAWS, shares_the_total
from nogcp.model.limits import whole_number
from nogcp.model.meanings import COUNT
from nogcp.model.shape import Shape, definitions_of
from nogcp.model.shape_checks import check_grid
from nogcp.model.text import counted
from nogcp.model.variant_checks import check_lawful_total, check_laws
from nogcp.model.version import LATEST_FORMAT, VARIANT_FORMAT
from nogcp.model.wording import option

#: Width, height and mines.
PRESETS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (30, 16, 99)}
_DIGITS_OF_A_TAG = 10
#: Stored ids without this name boards with laws or lies that were dealt in another way.
_SECOND_DEAL = "-d2"


@dataclass(frozen=True)
class RandomBoards:
    """Boards of one size, with the mines uniform over the allowed cells.

    Classic boards open at `start`, the centre by default; `first_click` keeps that cell clear
    (`safe`) or its neighbours too (`zero`). Static boards show `numbers` random safe cells
    (thinning alone needs none), and their row and column counts unless `line_counts` is False.

    With a template, classic boards may show `numbers` too, and they show its row and column counts
    unless `line_counts` is False. They have no first click if `first_click` is `none`.

    `grid` and `wrap` are as on a `Board`. For any other shape, use `RandomBoards.like`; with it,
    they replace the template's own, as do `shows` and `laws`. Under laws, the layouts are uniform
    over those that obey them. Classic boards begin with `open` more safe cells open.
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
    grid: str | None = None
    wrap: bool = False
    #: What their numbers mean, as a `Board`'s `numbers` does, and the laws that they obey.
    shows: str | None = None
    laws: tuple[str, ...] = ()
    open: int = 0
    #: Whether the mine total is hidden.
    no_total: bool = False
    #: A board whose shape these have, with as many blanks and the same counts hidden.
    template: Board | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        width, height = check_size(self.width, self.height)
        self._settle({"width": width, "height": height, "mines": whole_number(self.mines, "mines")})
        if self.kind not in ("classic", "static"):
            raise InputError(f"unknown kind {quote(self.kind)}; use classic or static")
        can_do_without = self.first_click == "none" and self.template is not None
        if self.first_click not in ("zero", "safe") and not can_do_without:
            raise InputError(f"unknown first click {quote(self.first_click)}; use zero or safe")
        check_grid(SQUARE if self.grid is None else self.grid, self.wrap, height)
        if self.template is not None:
            self._check_template(check_board(self.template))
        self._settle_laws()
        self._settle(self._classic() if self.kind == "classic" else self._static())
        if self.start is None and self.numbers == 0 and not self.shown_counts:
            raise InputError("a board with no numbers and no line counts shows no clue at all")
        self._check_room()
        check_lawful_total(self.shape, self.mines)
        self._settle({"no_total": bool(self.no_total) and self.has_total})

    def _settle_laws(self) -> None:
        self._settle({"laws": check_laws(self.laws)})
        allows_zeros = all(LAWS[law].allows_zeros for law in self.shape.laws)
        if not allows_zeros and self.first_click == "zero" and self.kind == "classic":
            self._settle({"first_click": "safe"})

    def _check_room(self) -> None:
        numbers, has_a_click = self.numbers or 0, self.start is not None
        room = self.cells - max(len(self.kept_clear), has_a_click + numbers + self.blanks)
        if self.mines <= room:
            return
        beside = ["the first click"] if has_a_click else []
        if numbers or not has_a_click:
            beside.append(counted(numbers, "number"))
        if self.blanks:
            beside.append(counted(self.blanks, "blank"))
        raise InputError(
            f"there is no room for {counted(self.mines, 'mine')}: "
            f"{self.width}x{self.height} holds {max(room, 0)} beside {' and '.join(beside)}"
        )

    def _settle(self, checked: dict[str, Any]) -> None:
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def _check_template(self, template: Board) -> None:
        if (template.width, template.height) != (self.width, self.height):
            raise InputError("random boards have the size of their template")
        if (self.grid or self.wrap) and (template.neighbours or template.outlines):
            raise InputError(
                f"{option('grid')} and {option('wrap')} do not go with "
                f"a {option('like')} board's graph or outlines"
            )

    def _classic(self) -> dict[str, Any]:
        template = self.template
        if opened := whole_number(self.open, option("open")):
            self._settle({"numbers": opened})
        elif self.numbers is not None and (template is None or templates.is_only_a_shape(template)):
            raise InputError(
                f"{option('numbers')} is for static boards; add {option('kind', 'static')}"
            )
        numbers = 0 if self.numbers is None else whole_number(self.numbers, "numbers")
        has_counts = template is not None and templates.shows_line_counts(template)
        shown = {"line_counts": self.line_counts and has_counts}
        if self.first_click != "none":
            start = check_cell(
                self._central_cell() if self.start is None else self.start, "start", self.shape
            )
            return {**shown, "start": start, "numbers": numbers or None}
        if self.start is not None:
            raise InputError(f"{option('start')} does not go with {option('first_click', 'none')}")
        if template is None or templates.is_only_a_shape(template):
            raise InputError("these boards show no clue, so they need a first click")
        return {**shown, "numbers": numbers}

    def _central_cell(self) -> Cell:
        centre = self.height // 2, self.width // 2
        if self.shape.has(centre):
            return centre
        return min(self.shape.present, key=lambda cell: math.dist(cell, centre))

    def _static(self) -> dict[str, Any]:
        if self.open:
            raise InputError(f"{option('open')} is for classic boards; give {option('numbers')}")
        if self.start is not None or self.first_click == "safe":
            raise InputError(
                "a static board has no first click; "
                f"drop {option('start')} and {option('first_click')}"
            )
        # On a graph of one row, the columns' counts would give every cell away.
        line_counts = self.line_counts and not (self.shape.graph and self.height == 1)
        numbers = None if self.numbers is None else whole_number(self.numbers, "numbers")
        return {"numbers": numbers, "line_counts": line_counts, "first_click": "zero"}

    @classmethod
    def preset(cls, name: str, **options: Any) -> "RandomBoards":
        """`beginner`, `intermediate` or `expert`, with any other field as a keyword."""
        if name not in PRESETS:
            raise InputError(f"unknown preset {quote(name)}; use {', '.join(PRESETS)}")
        return cls(*PRESETS[name], **options)

    @classmethod
    def like(cls, board: Board, mines: int | None = None, **options: Any) -> "RandomBoards":
        """New mines on a board's shape, by default as many as it has. Unless `options` say
        otherwise, the boards are of its kind and show what it shows."""
        if mines is None:
            mines = board.total if check_board(board).mines is None else len(board.mines or ())
        if mines is None:
            raise InputError(
                f"the board does not say how many mines it has; give {option('mines')}"
            )
        defaults = templates.defaults_from(check_board(board), options)
        options = {"no_total": board.no_total, **defaults, **options}
        return cls(board.width, board.height, mines, template=board, **options)

    @cached_property
    def shape(self) -> Shape:
        drawn = shape_of(self.template or Board(self.width, self.height))
        given = shape_fields(drawn)
        given.update(grid=self.grid or drawn.grid)
        given.update(wrap=self.wrap or drawn.wrap)
        given.update(numbers=drawn.numbers if self.shows is None else self.shows)
        given.update(laws=self.laws or drawn.laws)
        given.pop("fingerprint", None)
        if shares_the_total(given["laws"]):
            given.update(total=self.mines)
        return shape_of(Board(**given))

    @property
    def cells(self) -> int:
        return self.shape.area

    @property
    def blanks(self) -> int:
        return len(self.template.blanks) if self.template and self.kind == "classic" else 0

    @cached_property
    def shown_counts(self) -> list[int]:
        """The clues of the rows, columns and regions whose counts every board shows."""
        shape, hidden = self.shape, set(self._hidden_counts)
        lines = [*shape.row_clues, *shape.col_clues] if self.line_counts else []
        return [clue for clue in (*lines, *shape.region_clues) if clue not in hidden]

    @cached_property
    def _hidden_counts(self) -> list[int]:
        return templates.hidden_counts(self.template, self.line_counts) if self.template else []

    @property
    def shows_total(self) -> bool:
        return self.has_total and not self.no_total

    @cached_property
    def has_total(self) -> bool:
        if self.kind == "classic" or shares_the_total(self.shape.laws):
            return True
        return self.template is not None and templates.is_a_puzzle_with_a_total(self.template)

    @property
    def shows_only_a_first_click(self) -> bool:
        """Whether they are classic boards that begin with no other number and no line's count."""
        return self.start is not None and not (self.numbers or self.line_counts)

    @property
    def kept_clear(self) -> list[Cell]:
        """The cells that never hold a mine."""
        if self.start is None:
            return []
        around = self.shape.neighbours(self.start)
        return [self.start, *(around if self.first_click == "zero" else [])]

    @property
    def label(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}{self.shape_tag}"

    @cached_property
    def shape_tag(self) -> str:
        """Nothing for the plain grid, and otherwise a name that tells shapes apart."""
        shape = self.shape
        tag = "" if shape.grid == SQUARE else f"-{shape.grid}"
        if shape.wrap:
            tag += "-wrap"
        tag += "".join(f"-{name}" for name in (shape.numbers, *shape.laws) if name != COUNT)
        if shape.fingerprint:
            tag += f"-f{shape.fingerprint}"
        drawn: list[object] = [shape.graph, shape.holes, shape.regions, self.blanks]
        if self._hidden_counts:
            drawn.append(self._hidden_counts)
        if self.kind == "static" and self.has_total and not shares_the_total(shape.laws):
            drawn.append("total")
        if any(drawn):
            text = ascii(tuple(drawn))
            tag += "-like" + hashlib.sha256(text.encode()).hexdigest()[:_DIGITS_OF_A_TAG]
        return tag

    def require_numbers(self) -> None:
        """Only thinning wants to start from every number; elsewhere that is an oversight."""
        if self.kind == "static" and self.numbers is None:
            raise InputError(
                f"static boards need {option('numbers')}, the count of cells that show a number"
            )

    def board_id(self, seed: int, index: int) -> str:
        return random_id(self.stem, seed, index)

    @cached_property
    def stem(self) -> str:
        """How the ids of these boards begin. It names all that is not the default."""
        parts = {
            f"-static{'' if self.numbers is None else self.numbers}": self.kind == "static",
            "-nocounts": self.kind == "static" and not self.line_counts,
            f"-open{self.numbers}": self.kind == "classic" and bool(self.numbers),
            "-counts": self.kind == "classic" and self.line_counts,
            "-safe": self.first_click == "safe",
            "-noclick": self.first_click == "none",
            f"-{cell_name(self.start or (0, 0))}": self.start not in (None, self._central_cell()),
            _SECOND_DEAL: bool(self.shape.laws) or self.shape.meaning.lies,
            HIDDEN_TOTAL: self.no_total,
        }
        size_and_mines = f"{self.width}x{self.height}m{self.mines}"
        return size_and_mines + self.shape_tag + "".join(p for p, used in parts.items() if used)


def as_random_boards(boards: RandomBoards | str, no_total: bool = False) -> RandomBoards:
    """Let a preset's name stand for its boards. `no_total` hides their total."""
    if isinstance(boards, RandomBoards):
        shape = boards.shape
        is_stale = shape.definitions != definitions_of(shape.numbers, shape.laws)
        return (
            replace(boards, no_total=no_total or boards.no_total)
            if no_total or is_stale
            else boards
        )
    if isinstance(boards, str):
        return RandomBoards.preset(boards, no_total=no_total)
    raise InputError(f"expected RandomBoards or a preset's name, not {quote(boards)}")


def described(boards: RandomBoards) -> dict[str, Any]:
    """For a run's manifest. Only boards with a shape have that key."""
    in_the_tag = "grid", "wrap", "shows", "laws", "template", "no_total", "open"
    names = [each.name for each in fields(boards) if each.name not in in_the_tag]
    shape: dict[str, object] = {"shape": boards.shape_tag[1:]} if boards.shape_tag else {}
    if boards.shape.is_patterned or boards.shape.grid == PLUS:
        shape["format"] = LATEST_FORMAT if boards.shape.fingerprint else VARIANT_FORMAT
    return {name: getattr(boards, name) for name in names} | shape


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,18})\s*[xX]\s*([0-9]{1,18})\s*", text)
    if not match:
        raise InputError(f"a size is WIDTHxHEIGHT, such as 30x16, not {quote(text)}")
    return check_size(int(match[1]), int(match[2]))
