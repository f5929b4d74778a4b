"""Grade, generate and explain no-guess Minesweeper boards by the logic that they need.

The names in `__all__` are the public interface. Each is imported when it is first used, because
the solvers take a second to load.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from nogcp.model.version import __version__ as __version__

if TYPE_CHECKING:
    from nogcp.analysis.encode import encode
    from nogcp.analysis.explain import explain
    from nogcp.analysis.explanation import Explanation, Step
    from nogcp.analysis.forced import Forced, forced
    from nogcp.analysis.graph import constraint_graph, groups
    from nogcp.analysis.probability import Probability, probability
    from nogcp.analysis.review import Review, review
    from nogcp.analysis.separate import separate
    from nogcp.analysis.start import with_start
    from nogcp.auditor.audit import Audit, audit
    from nogcp.formats.graphs import from_graph, to_graph
    from nogcp.formats.reading import parse, read
    from nogcp.formats.record import from_record, to_record
    from nogcp.generation.clue import clue
    from nogcp.generation.effort import Effort
    from nogcp.generation.generate import generate
    from nogcp.model.board import Board
    from nogcp.model.errors import (
        GenerationError,
        InputError,
        NogcpError,
        NogcpWarning,
        UnsoundRule,
    )
    from nogcp.model.limits import Budget
    from nogcp.model.position import Position
    from nogcp.model.random_boards import RandomBoards
    from nogcp.play.grade import Grade, grade_board
    from nogcp.play.sampler import sample
    from nogcp.render.convert import convert
    from nogcp.render.pages import to_html
    from nogcp.rules.registry import rule
    from nogcp.studies.campaign import campaign
    from nogcp.studies.compare import Comparison, compare
    from nogcp.studies.dataset import grade, grade_order
    from nogcp.studies.rate import Rating, rate
    from nogcp.studies.statistics import interval
    from nogcp.studies.steps import steps
    from nogcp.studies.study import Study, study

__all__ = [
    "Audit",
    "Board",
    "Budget",
    "Comparison",
    "Effort",
    "Explanation",
    "Forced",
    "GenerationError",
    "Grade",
    "InputError",
    "NogcpError",
    "NogcpWarning",
    "Position",
    "Probability",
    "RandomBoards",
    "Rating",
    "Review",
    "Step",
    "Study",
    "UnsoundRule",
    "audit",
    "campaign",
    "clue",
    "compare",
    "constraint_graph",
    "convert",
    "encode",
    "explain",
    "forced",
    "from_graph",
    "from_record",
    "generate",
    "grade",
    "grade_board",
    "grade_order",
    "groups",
    "interval",
    "parse",
    "probability",
    "rate",
    "read",
    "review",
    "rule",
    "sample",
    "separate",
    "steps",
    "study",
    "to_graph",
    "to_html",
    "to_record",
    "with_start",
]

_HOMES = {
    "auditor.audit": ["Audit", "audit"],
    "formats.graphs": ["from_graph", "to_graph"],
    "formats.reading": ["parse", "read"],
    "formats.record": ["from_record", "to_record"],
    "generation.effort": ["Effort"],
    "generation.generate": ["generate"],
    "model.board": ["Board"],
    "model.errors": ["GenerationError", "InputError", "NogcpError", "NogcpWarning", "UnsoundRule"],
    "model.position": ["Position"],
    "rules.registry": ["rule"],
    "analysis.separate": ["separate"],
    "model.limits": ["Budget"],
    "model.random_boards": ["RandomBoards"],
    "play.sampler": ["sample"],
    "analysis.encode": ["encode"],
    "analysis.forced": ["Forced", "forced"],
    "play.grade": ["Grade", "grade_board"],
    "analysis.graph": ["constraint_graph", "groups"],
    "analysis.probability": ["Probability", "probability"],
    "analysis.start": ["with_start"],
    "analysis.explain": ["explain"],
    "analysis.review": ["Review", "review"],
    "analysis.explanation": ["Explanation", "Step"],
    "render.convert": ["convert"],
    "render.pages": ["to_html"],
    "generation.clue": ["clue"],
    "studies.campaign": ["campaign"],
    "studies.steps": ["steps"],
    "studies.compare": ["Comparison", "compare"],
    "studies.dataset": ["grade", "grade_order"],
    "studies.rate": ["Rating", "rate"],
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
