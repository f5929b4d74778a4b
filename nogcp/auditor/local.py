"""The twins of the rules that read one clue or two, each written as its definition reads."""

from collections.abc import Iterable

from nogcp.auditor.choices import (
    Choice,
    Count,
    Value,
    as_choice,
    forced_among,
    possible_together,
    possible_values,
)
from nogcp.auditor.knowledge import (
    Clue,
    ContradictionError,
    Known,
    Verdicts,
)
from nogcp.auditor.whole import Whole, possible_under


def by_count(known: Known, names: Iterable[str]) -> Verdicts:
    verdicts: Verdicts = {}
    for name in known.clues.keys() & names:
        clue = known.clues[name]
        if isinstance(clue, Whole):
            verdicts |= forced_among(possible_under(clue, None) or set())
        elif isinstance(clue, Choice):
            verdicts |= forced_among(possible_values(clue))
        elif clue.mines in (0, len(clue.cells)):
            verdicts |= dict.fromkeys(clue.cells, clue.mines > 0)
    return verdicts


def by_two_clues(known: Known, names: Iterable[str], nested_only: bool) -> Verdicts:
    verdicts: Verdicts = {}
    for name in known.clues.keys() & names:
        for other in known.overlapping(name):
            first, second = known.clues[name], known.clues[other]
            if isinstance(first, Count) and isinstance(second, Count):
                verdicts |= _by_two_counts((first, second), nested_only)
            elif not nested_only and not _is_out_of_reach(first, second):
                possible = _possible(first, second)
                if possible is None:
                    raise ContradictionError
                verdicts |= forced_among(possible)
    return verdicts


def _possible(first: Clue, second: Clue) -> frozenset[Value] | None:
    if isinstance(first, Whole):
        return possible_under(first, second)
    if isinstance(second, Whole):
        return possible_under(second, first)
    return possible_together(as_choice(first), as_choice(second))


def _is_out_of_reach(*both: Clue) -> bool:
    """Whether a count has more mines, and more safe cells, than the other clue could take."""
    shared = len(both[0].cells & both[1].cells)
    counts = (clue for clue in both if isinstance(clue, Count))
    return any(min(mines, len(cells) - mines) > shared for cells, mines in counts)


def _by_two_counts(both: tuple[Count, Count], nested_only: bool) -> Verdicts:
    """Bound the mines in the cells that they share, and see what that leaves to each."""
    shared = both[0].cells & both[1].cells
    own = [len(clue.cells) - len(shared) for clue in both]
    if nested_only and all(own):
        return {}
    fewest = max(0, both[0].mines - own[0], both[1].mines - own[1])
    most = min(len(shared), both[0].mines, both[1].mines)
    if fewest > most:
        raise ContradictionError
    verdicts: Verdicts = {}
    for clue, size in zip(both, own, strict=True):
        if size and (clue.mines == fewest or clue.mines - most == size):
            verdicts |= dict.fromkeys(clue.cells - shared, clue.mines != fewest)
    return verdicts


def propagate(known: Known, verdicts: Verdicts, with_pair: bool) -> Verdicts:
    """Decide the verdicts, and what follows by `count` and perhaps `pair`. Return them all."""
    decided: Verdicts = {}
    not_yet_paired: set[str] = set()
    while verdicts:
        decided |= verdicts
        changed = known.decide(verdicts)
        not_yet_paired |= changed
        verdicts = by_count(known, changed)
        if with_pair and not verdicts:
            verdicts, not_yet_paired = by_two_clues(known, not_yet_paired, False), set()
    return decided
