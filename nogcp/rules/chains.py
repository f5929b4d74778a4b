"""A refutation as a chain to read, which ends at the first clue that it breaks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from nogcp.kernels.view import View
from nogcp.model.cells import NONE, Literal
from nogcp.model.trace import Chain, ChainLink, CluePair, Core, Squeeze
from nogcp.rules.local import as_it_stood, squeezed
from nogcp.rules.refutation import Inference, Refutation


def chain_of(view: View, refutation: Refutation) -> Chain:
    """The view must stand where the assumption was made."""
    short = _ended_early(view, refutation, {})
    return Chain(list(_links(view, short, {}, 1)), frozenset(short.reasons()))


def _ended_early(view: View, refutation: Refutation, outer: dict[int, int]) -> Refutation:
    """The solver decides many cells before it looks for a contradiction, and a reader does not.
    `outer` has the values of the assumptions around it."""
    supposed, kept = outer | dict([refutation.assumed]), list[Inference]()
    rounds: dict[int, dict[int, int]] = {}
    conflict = _first_broken(view, [refutation.assumed], supposed)
    for literals, because in refutation.inferences:
        if conflict is not None:
            break
        if isinstance(because, Refutation):
            before_its_round = rounds.setdefault(because.base, dict(supposed))
            kept.append(Inference(literals, _ended_early(view, because, before_its_round)))
        elif isinstance(because, CluePair) and squeezed(view, because, supposed)[1].is_broken:
            conflict = because  # The solver made two clashing deductions side by side.
            break
        else:
            kept.append(Inference(literals, because))
        supposed |= dict(literals)
        conflict = _first_broken(view, literals, supposed)
    if conflict is None or (conflict, kept) == (refutation.conflict, refutation.inferences):
        return replace(refutation, inferences=kept)
    return replace(refutation, conflict=conflict, inferences=_needed_for(view, conflict, kept))


def _first_broken(
    view: View, latest: Iterable[Literal], supposed: Mapping[int, int]
) -> CluePair | Core | None:
    holders = sorted({clue for cell, _ in latest for clue in view.clues_of(cell)})
    for index in holders:
        clue = view.clue(index)
        if clue.allows(supposed):
            continue
        if clue.allowed is not None:
            return Core((index,))
        return CluePair(index, NONE) if clue.reduced(supposed).need > 0 else CluePair(NONE, index)
    return None


def _needed_for(
    view: View, conflict: CluePair | Core, inferences: list[Inference]
) -> list[Inference]:
    needed, kept = set(conflict.premises(view.shape)), []
    for literals, because in reversed(inferences):
        if used := [literal for literal in literals if literal in needed]:
            kept.append(Inference(used, because))
            for reason in because.reasons() if isinstance(because, Refutation) else [because]:
                needed.update(reason.premises(view.shape))
    return kept[::-1]


def _links(
    view: View, refutation: Refutation, outer: dict[int, int], depth: int
) -> Iterator[ChainLink]:
    yield ChainLink(depth, [refutation.assumed], assumes=True)
    supposed = outer | dict([refutation.assumed])
    rounds: dict[int, dict[int, int]] = {}
    for literals, because in refutation.inferences:
        if isinstance(because, Refutation):
            before_its_round = rounds.setdefault(because.base, dict(supposed))
            yield from _links(view, because, before_its_round, depth + 1)
            yield ChainLink(depth, literals)
        else:
            yield ChainLink(depth, literals, _in_place(view, because, supposed))
        supposed |= dict(literals)
    yield ChainLink(depth, [], _in_place(view, refutation.conflict, supposed))


def _in_place(view: View, reason: CluePair | Core, supposed: Mapping[int, int]) -> Squeeze | Core:
    if isinstance(reason, Core):
        return as_it_stood(view, reason, supposed)
    return squeezed(view, reason, supposed)[1]
