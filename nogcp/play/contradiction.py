"""The message for clues that no layout fits."""

from nogcp.model.errors import InputError
from nogcp.model.meanings import number_text
from nogcp.oracle.conflict import minimal_conflict
from nogcp.play.session import Session

MOST_CLUES_NAMED = 40


def contradiction(session: Session, flagged: bool) -> InputError:
    """The session's clues are known to have no solution."""
    session.restart()
    clues, is_minimal = session.unmeetable_clues(), True
    if not clues:
        position, is_minimal = minimal_conflict(session.clue_system(), session.budget.conflicts)
        clues = [] if position.total is None else [session.shape.total_clue]
        clues += sorted(clue.id for clue in position.clues)
    names = [_named(session, clue) for clue in clues[:MOST_CLUES_NAMED]]
    if len(clues) > len(names):
        names.append(f"{len(clues) - len(names):,} more")
    what = "the clues and trusted flags" if flagged else "the clues"
    how = "each of these is needed for that" if is_minimal else "the fault is among these"
    how = "this one cannot be met" if len(clues) == 1 else how
    return InputError(f"{what} contradict each other, so no layout fits; {how}: {', '.join(names)}")


def _named(session: Session, clue: int) -> str:
    name = session.shape.clue_name(clue)
    if clue in session.shape.law_clues:
        return name
    return f"{name} ({number_text(session.number_of(clue))})"
