"""The part of a round that Python drives: the rules of a line that the compiled loop leaves."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from nogcp.model.cells import Literal
from nogcp.model.trace import Deduction
from nogcp.rules.lines import ORACLE
from nogcp.rules.reasoner import Reasoner
from nogcp.rules.rule import Rule
from nogcp.rules.status import AMBIGUOUS, PAUSED, SPENT, STALLED, STUCK


class RuleCode(Protocol):
    """What a rule's module holds."""

    def apply(self, reasoner: Reasoner, rule: Rule) -> bool:
        """Prove all that the rule proves in the position as it stands, and decide nothing. Return
        whether that kept to the budget."""

    def deductions(
        self, reasoner: Reasoner, rule: Rule, proved: Iterable[Literal]
    ) -> Iterator[Deduction]:
        """Yield a deduction for some of those cells, the simplest first. The next may be asked for
        after that one's cells have been decided."""


def code_of(rule: Rule) -> RuleCode:
    return _load(rule.family.module)


@cache
def _load(module: str) -> RuleCode:
    """Some rules need a library that takes a second to load. The test of the imports reads the
    modules' names from the table."""
    return cast(RuleCode, import_module(module))


def finish_round(reasoner: Reasoner, status: int) -> tuple[int, bool]:
    """Try the rest of the line, after its compiled rules have stopped with `status`.

    Return PAUSED if a rule proved something, and `plan.rung` is then the rule's place. The second
    result says whether a budget ran out before that rule's turn.
    """
    plan, was_spent = reasoner.work.plan, status == SPENT
    # Where the order of play matters, half a round would lead to another game.
    needs_whole_round = plan["order_matters"]
    reasoner.forget_position()
    for rung in range(plan["rung"] + 1, len(reasoner.line)):
        rule = reasoner.line[rung]
        if was_spent and needs_whole_round:
            break
        if rule.family.searches and status != STUCK:
            status = reasoner.narrow_suspects(rule)
        if status == AMBIGUOUS:
            break
        if status == STUCK and rule.family.trusted:
            continue
        within_budget = code_of(rule).apply(reasoner, rule)
        if reasoner.has_proved and (within_budget or not needs_whole_round):
            plan["rung"] = rung
            return (PAUSED if within_budget else SPENT), was_spent
        if not within_budget:
            was_spent = True
        elif rule is ORACLE:
            status = STUCK
    if status not in (STUCK, AMBIGUOUS):
        status = SPENT if was_spent else STALLED
    return status, was_spent
