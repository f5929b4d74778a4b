"""`whatif` and `chain`: assume a value, and prove the opposite if that leads to a contradiction."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from nogcp.model.cells import Literal
from nogcp.model.trace import Chain, Deduction
from nogcp.rules.chains import chain_of
from nogcp.rules.cores import still_undecided
from nogcp.rules.reasoner import Reasoner, opposites
from nogcp.rules.refutation import Refutation, refute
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
    kept = reasoner.notes.get(Refutation, {}) if rule.reach.depth == 1 else {}
    for literals in still_undecided(reasoner, proved):
        yield _shortest(reasoner, literals, partial(_chain, reasoner, rule, kept))
        kept = {}  # They belong to the position before that deduction.


def _shortest(
    reasoner: Reasoner, literals: list[Literal], chain_for: Callable[[Literal], Chain]
) -> Deduction:
    far = [literal for literal in literals if reasoner.is_far(literal[0])]
    tried = [each for each in literals[:CHAINS_TRIED] if each not in far[1:CHAINS_TRIED]]
    chains = {literal: chain_for(literal) for literal in tried}
    best = min(chains.values(), key=lambda chain: (len(chain.clues), len(chain.links)))
    # Assumptions from which the very same chain follows make one step.
    near = {cell for clue in best.clues for cell in reasoner.shape.clue_cells(clue)}
    later = (each for each in literals[CHAINS_TRIED:] if each[0] in near and each not in far)
    chains |= {literal: chain_for(literal) for literal in later}
    alike = []
    for literal, chain in chains.items():
        if chain.links[1:] == best.links[1:]:
            alike += far if literal in far else [literal]  # One far cell stands for them all.
    return Deduction(alike, best)


def _chain(
    reasoner: Reasoner, rule: Rule, kept: dict[Literal, Refutation], proved: Literal
) -> Chain:
    (assumed,) = opposites([proved])
    refutation = kept.get(assumed) or refute(reasoner, assumed, rule.reach)
    assert refutation, "a what-if did not reach the contradiction that its round found"
    return chain_of(reasoner, refutation)
