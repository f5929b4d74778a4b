"""`whatif` and `chain`: assume a value, and prove the opposite if that leads to a contradiction."""

from collections.abc import Iterable, Iterator

from nogcp.model.cells import Literal
from nogcp.model.trace import Deduction, premises
from nogcp.rules.cores import still_undecided
from nogcp.rules.reasoner import Reasoner, opposites
from nogcp.rules.refutation import Refutation, links_of, refute
from nogcp.rules.rule import Reach, Rule
from nogcp.tiers.whatif import apply_whatif

#: Where one of several cells may come next, the chains of so many are compared for the shortest.
CHAINS_TRIED = 12


def apply(reasoner: Reasoner, rule: Rule) -> bool:
    """While deductions are recorded, a single what-if keeps each chain as it finds it. Nested ones
    make far too many assumptions for that, so `deductions` lays out only the chains that it
    needs."""
    work = reasoner.work
    if reasoner.records and rule.reach.depth == 1:
        _apply_keeping_chains(reasoner, rule.reach)
    else:
        apply_whatif(work.visible, work.frontier, work.stack, *rule.reach)
    return reasoner.within_budget


def _apply_keeping_chains(reasoner: Reasoner, reach: Reach) -> None:
    far: dict[int, Refutation | None] = {}  # By value: one far cell stands for them all.
    chains = reasoner.notes[Refutation] = {}
    refuted = []
    for cell, value in reasoner.suspects():
        is_far = reasoner.is_far(cell)
        if is_far and value in far:
            found = far[value]
        elif reasoner.spend(1):
            found = chains[cell, value] = refute(reasoner, (cell, value), reach)
            far |= {value: found} if is_far else {}
        else:
            break
        refuted += [(cell, value)] if found else []
    reasoner.prove(opposites(refuted))


def deductions(reasoner: Reasoner, rule: Rule, proved: Iterable[Literal]) -> Iterator[Deduction]:
    chains = reasoner.notes.get(Refutation, {}) if rule.reach.depth == 1 else {}
    for literals in still_undecided(reasoner, proved):
        far = [literal for literal in literals if reasoner.is_far(literal[0])]
        tried = [each for each in literals[:CHAINS_TRIED] if each not in far[1:CHAINS_TRIED]]
        found = (_by_chain(reasoner, rule, far if x in far[:1] else [x], chains) for x in tried)
        every = list(found)
        best = min(every, key=lambda deduction: (len(deduction.clues), len(deduction.chain)))
        near = {cell for clue in best.clues for cell in reasoner.shape.clue_cells(clue)}
        later = (x for x in literals[CHAINS_TRIED:] if x[0] in near and x not in far)
        every += [_by_chain(reasoner, rule, [literal], chains) for literal in later]
        # Assumptions from which the very same chain follows make one step.
        alike = [x for other in every if other.chain[1:] == best.chain[1:] for x in other.literals]
        yield best._replace(literals=alike)
        chains = {}  # They belong to the position before that deduction.


def _by_chain(
    reasoner: Reasoner, rule: Rule, literals: list[Literal], chains: dict[Literal, Refutation]
) -> Deduction:
    """The what-if on the first of some cells that are all alike."""
    (assumed,) = opposites(literals[:1])
    refutation = chains.get(assumed) or refute(reasoner, assumed, rule.reach)
    assert refutation, "a what-if did not reach the contradiction that its round found"
    reasons = set(refutation.reasons())
    return Deduction(
        literals,
        list({clue for reason in reasons for clue in reason.clues}),
        {premise for reason in reasons for premise in premises(reasoner.shape, reason)},
        chain=list(links_of(reasoner, refutation, {})),
    )
