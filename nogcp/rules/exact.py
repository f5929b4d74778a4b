"""`exact`: every cell that the visible clues force."""

from nogcp.rules.cores import deductions
from nogcp.rules.reasoner import Reasoner, opposites
from nogcp.rules.rule import Rule

__all__ = ["apply", "deductions"]


def apply(reasoner: Reasoner, rule: Rule) -> bool:
    answer = reasoner.whole_answer()
    reasoner.prove(opposites(answer.impossible))
    return not answer.unknown
