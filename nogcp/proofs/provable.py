"""What a player could have proved at one moment, and by which line."""

from collections.abc import Iterator

from nogcp.model.frontier import survey
from nogcp.model.line import COUNT, EXACT, SUBSET, Line
from nogcp.model.visible import SAFE
from nogcp.oracle.backend import Literal
from nogcp.play.forced import close
from nogcp.play.game import Game
from nogcp.tiers.enumeration import apply_enum
from nogcp.tiers.pair import apply_pair

#: A rule, the cells that its line proves with their values, and whether it kept to the budget.
Reach = tuple[Line, dict[int, int], bool]


def freely(game: Game, line: Line) -> Iterator[Reach]:
    """Up the ladder, each line repeated until nothing changes."""
    mark = game.decided
    for rule in line.ladder:
        complete = close(game, rule)
        yield rule, dict(game.since(mark)), complete


def without_uncaught_mines(game: Game, line: Line) -> Iterator[Reach]:
    """The same, except that a proved mine helps no later step: the player has not caught it."""
    mark = game.decided
    for rule in line.ladder:
        while True:
            before = game.decided
            literals, complete = _one_step(game, rule)
            game.rewind(before)
            safe = [literal for literal in literals if literal[1] == SAFE]
            if not safe:
                break
            game.prove(safe)
            game.play(())
        yield rule, dict(game.since(mark)) | dict(literals), complete


def _one_step(game: Game, rule: Line) -> tuple[list[Literal], bool]:
    """All that one use of any rule of a line proves."""
    mark = game.decided
    game.rewind(mark)
    if rule == EXACT:
        complete = close(game, rule)
        return game.since(mark), complete
    if rule.family == "whatif":
        # Whatever the line below proves, this what-if would find inside its assumption anyway.
        complete = close(game, rule.ladder[-2])
        game.renew_allowance()
        game.play(rule.ladder, pause=True)
        return game.since(mark), complete and not game.is_spent
    game.play(COUNT.ladder, pause=True)
    if rule != COUNT:
        apply_pair(game.visible, rule == SUBSET)
    literals = game.since(mark)
    if rule.family != "enum":
        return literals, True
    game.rewind(mark)
    game.use(rule.ladder)
    game.renew_allowance()
    survey(game.visible, game.table.frontier)
    apply_enum(game.visible, game.table.frontier, game.table.stack, rule.size)
    return literals + game.since(mark), not game.is_spent
