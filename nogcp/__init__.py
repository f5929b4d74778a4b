"""Grade, generate and explain no-guess Minesweeper boards by the logic that they need.

The names in `__all__` are the public interface. Each is imported when it is first used, because
the solvers take a second to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from nogcp.model.version import __version__ as __version__

if TYPE_CHECKING:
    from nogcp.formats.reading import parse, read
    from nogcp.model.board import Board
    from nogcp.model.errors import InputError, NogcpError, NogcpWarning
    from nogcp.model.limits import Budget
    from nogcp.model.random_boards import RandomBoards
    from nogcp.play.dealer import sample
    from nogcp.play.forced import Forced, forced
    from nogcp.play.grade import Grade, grade_board
    from nogcp.play.graph import constraint_graph, groups
    from nogcp.play.start import with_start
    from nogcp.studies.dataset import grade
    from nogcp.studies.statistics import interval
    from nogcp.studies.study import Study, study

__all__ = [
    "Board",
    "Budget",
    "Forced",
    "Grade",
    "InputError",
    "NogcpError",
    "NogcpWarning",
    "RandomBoards",
    "Study",
    "constraint_graph",
    "forced",
    "grade",
    "grade_board",
    "groups",
    "interval",
    "parse",
    "read",
    "sample",
    "study",
    "with_start",
]

_HOMES = {
    "formats.reading": ["parse", "read"],
    "model.board": ["Board"],
    "model.errors": ["InputError", "NogcpError", "NogcpWarning"],
    "model.limits": ["Budget"],
    "model.random_boards": ["RandomBoards"],
    "play.dealer": ["sample"],
    "play.forced": ["Forced", "forced"],
    "play.grade": ["Grade", "grade_board"],
    "play.graph": ["constraint_graph", "groups"],
    "play.start": ["with_start"],
    "studies.dataset": ["grade"],
    "studies.statistics": ["interval"],
    "studies.study": ["Study", "study"],
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"nogcp.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'nogcp' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
