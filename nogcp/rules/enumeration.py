"""`enum:K`: the cells that are equal in every solution of a small group."""

from nogcp.rules.cores import deductions
from nogcp.rules.reasoner import Reasoner
from nogcp.rules.rule import Rule
from nogcp.tiers.enumeration import apply_enum

__all__ = ["apply", "deductions"]


def apply(reasoner: Reasoner, rule: Rule) -> bool:
    work = reasoner.work
    apply_enum(work.visible, work.frontier, work.stack, rule.size)
    return reasoner.within_budget
