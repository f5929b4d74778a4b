"""`clues:K`: each cell that some K clues or fewer force together."""

from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.fewest import FewestClues
from nogcp.rules.reasoner import Reasoner
from nogcp.rules.rule import Rule
from nogcp.rules.supports import deductions, prove_with_support

__all__ = ["apply", "deductions"]


def apply(reasoner: Reasoner, rule: Rule) -> bool:
    """A few clues can force only what all the clues do, so only those cells are tried."""
    answer = reasoner.whole_answer()
    candidates = answer.impossible + answer.unknown
    if not candidates:
        return True
    if FewestClues not in reasoner.notes:  # The next size on the ladder goes on with this search.
        total, conflicts = reasoner.shape.total_clue, reasoner.budget.conflicts
        search = FewestClues(reasoner.clue_system(), total, conflicts, reasoner.spend)
        reasoner.notes[FewestClues] = search
    search = reasoner.notes[FewestClues]
    calls = search.calls
    try:
        for value in candidates:
            if (clues := search.ruling_out(value, rule.size)) is not None:
                prove_with_support(reasoner, value, clues)
    except BudgetSpentError:
        return False
    finally:
        reasoner.solver_calls += search.calls - calls
    return True
