"""`whatif:D`: assume a value, and prove the opposite if that leads to a contradiction."""

from collections.abc import Iterable, Iterator

from nogcp.model.cells import Literal
from nogcp.model.trace import Deduction, premises
from nogcp.rules.cores import still_undecided
from nogcp.rules.reasoner import Reasoner, opposites
from nogcp.rules.refutation import Refutation, links_of, refute
from nogcp.rules.rule import Rule
from nogcp.tiers.whatif import apply_whatif

#: Where one of several cells may come next, the chains of so many are compared for the shortest.
CHAINS_TRIED = 12


def apply(reasoner: Reasoner, rule: Rule) -> bool:
    """While deductions are recorded, a single what-if keeps each chain as it finds it. Nested ones
    make far too many assumptions for that, so `deductions` lays out only the chains that it
    needs."""
    if reasoner.records and rule.size == 1:
        _apply_keeping_chains(reasoner)
    else:
        work = reasoner.work
        apply_whatif(work.visible, work.frontier, work.stack, rule.size)
    return reasoner.within_budget


def _apply_keeping_chains(reasoner: Reasoner) -> None:
    far: dict[int, Refutation | None] = {}  # By value: one far cell stands for them all.
    refuted = []
    for cell, value in reasoner.suspects():
        is_far = reasoner.is_far(cell)
        if is_far and value in far:
            found = far[value]
        elif reasoner.spend(1):
            found = reasoner.notes[cell, value] = refute(reasoner, (cell, value), 1)
            far |= {value: found} if is_far else {}
        else:
            break
        refuted += [(cell, value)] if found else []
    reasoner.prove(opposites(refuted))


def deductions(reasoner: Reasoner, rule: Rule, proved: Iterable[Literal]) -> Iterator[Deduction]:
    for literals in still_undecided(reasoner, proved):
        far = [literal for literal in literals if reasoner.is_far(literal[0])]
        tried = [each for each in literals[:CHAINS_TRIED] if each not in far[1:CHAINS_TRIED]]
        found = (_by_chain(reasoner, rule, far if each in far[:1] else [each]) for each in tried)
        yield min(found, key=lambda deduction: (len(deduction.clues), len(deduction.chain)))


def _by_chain(reasoner: Reasoner, rule: Rule, literals: list[Literal]) -> Deduction:
    """The what-if on the first of some cells that are all alike."""
    (assumed,) = opposites(literals[:1])
    refutation = reasoner.notes.get(assumed) or refute(reasoner, assumed, rule.size)
    assert refutation, "a what-if did not reach the contradiction that its round found"
    reasons = set(refutation.reasons())
    return Deduction(
        literals,
        list({clue for reason in reasons for clue in reason.clues}),
        {premise for reason in reasons for premise in premises(reasoner.shape, reason)},
        chain=list(links_of(reasoner, refutation, {})),
    )
