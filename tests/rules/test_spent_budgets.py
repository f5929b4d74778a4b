"""A rule that is cut short must say so, or its silence would be taken for a stall."""

import pytest

import nogcp
from nogcp import Budget, RandomBoards
from nogcp.oracle.backend import BudgetSpentError
from nogcp.oracle.forced import Answer
from nogcp.play.loading import set_up
from nogcp.rules.applying import code_of
from nogcp.rules.lines import parse_line
from nogcp.rules.reasoner import Reasoner
from nogcp.rules.table import FAMILIES

#: Each rule that has a budget, with the field of `Budget` that cuts it short.
CUT_SHORT = [
    ("clues:4", "assumptions"),
    ("clues:4", "conflicts"),
    ("chain:2", "assumptions"),
    ("chain:2/count", "assumptions"),
    ("enum:30", "assumptions"),
    ("whatif:1", "assumptions"),
    ("whatif:2", "assumptions"),
    ("whatif:1/count", "assumptions"),
    ("lp", "assumptions"),
    ("exact", "conflicts"),
]
LP_POSITION = nogcp.parse("1..1\n..2.")


@pytest.fixture(scope="module")
def puzzles():
    return list(nogcp.generate(RandomBoards(6, 6, 12, kind="static"), 6, method="thin"))


def applied(board, name, budget, records=False):
    """What one call of a rule's `apply` proves where `pair` has stalled, and what it returns."""
    session, _ = set_up(board, shortcuts=False)
    session.exhaust(parse_line("pair"))
    line, reasoner, mark = parse_line(name), session._reasoner, session.decided
    reasoner.budget = budget
    reasoner.use(line, records)
    reasoner.start_afresh(mark)
    reasoner.allow(budget.assumptions)
    is_complete = code_of(line[-1]).apply(reasoner, line[-1])
    return set(session.since(mark)), is_complete


def test_every_rule_that_searches_is_cut_short_here():
    tried = {parse_line(name)[-1].family for name, _ in CUT_SHORT}
    assert tried == {family for family in FAMILIES if family.searches}


@pytest.mark.parametrize("records", [False, True], ids=["playing", "explaining"])
@pytest.mark.parametrize(("name", "field"), CUT_SHORT)
def test_a_rule_says_that_it_is_complete_only_if_it_proved_all_that_it_can(
    puzzles, name, field, records
):
    missed_something = False
    for board in puzzles:
        whole, is_complete = applied(board, name, Budget(), records)
        assert is_complete
        for amount in 1, 10, 100:
            part, is_complete = applied(board, name, Budget(**{field: amount}), records)
            assert part == whole if is_complete else part <= whole
            missed_something |= part < whole
    assert missed_something


@pytest.mark.parametrize("name", ["count", "subset", "pair"])
def test_the_local_rules_need_no_budget(puzzles, name):
    least = Budget(assumptions=1, conflicts=1)
    assert all(applied(board, name, least)[1] for board in puzzles)


def test_clues_tries_the_values_that_the_oracle_left_unknown(puzzles, monkeypatch):
    expected = [applied(board, "clues:4", Budget()) for board in puzzles]
    assert any(proved for proved, _ in expected)
    whole = Reasoner.whole_answer
    monkeypatch.setattr(Reasoner, "whole_answer", lambda r: Answer(unknown=whole(r).impossible))
    assert [applied(board, "clues:4", Budget()) for board in puzzles] == expected


def test_lp_gives_no_verdict_when_its_budget_is_spent():
    result = nogcp.forced(LP_POSITION, "lp", budget=Budget(assumptions=1))
    assert (result.safe, result.complete, result.verdict) == ((), False, "unknown")


def test_lp_gives_no_verdict_when_its_solver_cannot_tell(monkeypatch):
    def give_up(*_):
        raise BudgetSpentError

    monkeypatch.setattr("nogcp.oracle.relaxation.Relaxation.ruling_out", give_up)
    result = nogcp.forced(LP_POSITION, "lp")
    assert (result.safe, result.complete, result.verdict) == ((), False, "unknown")
