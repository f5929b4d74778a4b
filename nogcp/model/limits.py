"""Every limit on input and every budget of work, declared once."""

import numbers
from dataclasses import dataclass, fields

from nogcp.model.errors import InputError, quote

MAX_SIDE = 1_000
#: The cells that one number counts. A board code has two hex digits for a number.
MAX_NEIGHBOURS = 255
MAX_REGIONS = 2_000
MAX_REGION_NAME = 200
#: The corners of one outline, and how far from the origin they may lie.
MAX_CORNERS, MAX_COORDINATE = 1_000, 10**9
#: The cells of a board whose clues are not all counts, and those of one such clue.
MAX_PATTERNED_CELLS, MAX_PATTERN_LENGTH = 10_000, 64
#: The nodes of such a clue's diagram, and the ways in which a user's function may go at one cell.
MAX_DIAGRAM_NODES, MAX_PATHS = 2_000_000, 65_536
#: The pairs of nodes that two diagrams of one board may make.
MAX_PAIRED_NODES = 2**24
#: The width of a board with a law that is one clue over all its cells.
MAX_CONNECTED_WIDTH = 8
#: The states in which the layouts that obey laws are counted: after one cell, and after all.
MAX_TABLE_LAYER, MAX_TABLE_STATES = 400_000, 8_000_000
#: The cells of a marked region that is not listed in row-major order, or in its reverse.
MAX_WINDING_REGION = 20
MAX_WHATIF_DEPTH = 20
MAX_ENUM_CELLS = 1_000
MAX_CHAIN_WAVES = 200
#: In place of a limit on the waves that follow an assumption.
ANY_NUMBER_OF_WAVES = -1
MAX_CLUES_AT_ONCE = 64
MAX_RECORD_BYTES = 32 * 2**20
MAX_JSON_NESTING = 32
#: The cells of one clue that `encode` will turn into clauses.
MAX_ENCODED_CLUE = 10_000
MAX_WORKERS = 256
MAX_SETTINGS = 10_000
#: Seeds, board indices and budgets must fit a signed 64-bit integer.
MAX_INTEGER = 2**63 - 1

#: The longest side of a board on the bit path.
MAX_BITBOARD_SIDE = 32
#: A board's difficulty is kept as a whole number of these parts of 1.
DIFFICULTY_PARTS = 1_000

#: The boards on which `compare` measures what each line costs.
COST_BOARDS = 2_000
#: The games of each policy that `autoplay` records.
GAMES_KEPT = 1_000
#: The positions that `separate` tries, unless the budget says otherwise.
POSITIONS_TO_SEPARATE = 50_000

# A fixed number of attempts would be a second on one board and an hour on another. So by default
# `generate` adds up the work for each board at these prices, and gives up at about ten seconds'.
MAX_EFFORT = 2_000_000_000
PRICE_OF_PLAY, PRICE_OF_CELL, PRICE_OF_DECISION = 200, 3, 25
PRICE_OF_ASSUMPTION, PRICE_OF_SEARCH_STEP, PRICE_OF_BIT_STEP = 500, 40, 15
PRICE_OF_DIAGRAM_NODE, PRICE_OF_LAWFUL_STEP = 3, 1
PRICE_OF_PYTHON_CALL, PRICE_OF_SAT_CALL, PRICE_OF_CONFLICT = 10_000, 50_000, 4_000


def whole_number(value: object, name: str, low: int = 0, high: int = MAX_INTEGER) -> int:
    """`value` as an int within its bounds. 3.0 passes, as tables write it; True does not."""
    if type(value) is not int:
        is_integer = isinstance(value, numbers.Integral) and not isinstance(value, bool)
        if not (is_integer or (isinstance(value, float) and value.is_integer())):
            raise InputError(f"{name} must be a whole number, not {quote(value)}")
        value = int(value)  # type: ignore[call-overload]
    assert isinstance(value, int)
    if not low <= value <= high:
        bounds = f"at least {low}" if value < low and high == MAX_INTEGER else f"{low} to {high:,}"
        raise InputError(f"{name} must be {bounds}, not {quote(value)}")
    return value


@dataclass(frozen=True, kw_only=True)
class Budget:
    """How much work may be done before the answer is `unknown`.

    Budgets count work and never time, so a result is the same on every machine.
    """

    #: Conflicts in one call of a SAT or CP-SAT solver.
    conflicts: int = 100_000
    #: The rules' work in one position: assumptions, or for `clues` and `lp` the like in solving.
    assumptions: int = 5_000_000
    #: Numbers stored in counting one position's layouts: partial counts, and their clues' needs.
    states: int = 10_000_000
    #: Layouts that `generate` tries for one board. None leaves the limit to `MAX_EFFORT`.
    attempts: int | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not None or field.default is not None:
                checked = whole_number(value, f"the budget of {field.name}", low=1)
                object.__setattr__(self, field.name, checked)


DEFAULT_BUDGET = Budget()


def check_budget(value: object) -> Budget:
    if not isinstance(value, Budget):
        raise InputError(f"expected a Budget, such as Budget(conflicts=100), not {quote(value)}")
    return value
