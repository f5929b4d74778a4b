"""Playing a board one deduction at a time, and writing each down as a step."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from nogcp.model.line import COUNT, PAIR, SUBSET, Line
from nogcp.model.visible import MINE, SAFE
from nogcp.oracle.backend import Literal
from nogcp.oracle.core import minimal_position
from nogcp.oracle.forced import Oracle
from nogcp.play.game import Game
from nogcp.play.rounds import FINISHED, PAUSED
from nogcp.proofs.chain import Reason, reasons_since, refute
from nogcp.proofs.steps import Link, Step
from nogcp.proofs.words import Words

#: Where several cells could come next, the proofs of so many are tried for the one with the
#: fewest clues. Each costs a trace or a series of SAT calls.
WHATIFS_TRIED, CORES_TRIED = 12, 4


@dataclass
class Draft:
    literals: list[Literal]
    clues: list[int]
    text: str
    #: Cells that it uses, if they are decided with these values.
    premises: list[Literal]
    chain: list[Link] = field(default_factory=list)


class Prover:
    """It takes the cheapest rule as a round does, but above `count` only that rule's simplest
    deduction, since a cheaper rule may then do the rest."""

    def __init__(self, game: Game, line: Line) -> None:
        self.game, self.line, self.words = game, line, Words(game)
        self.steps: list[Step] = []
        #: By cell: its value, and the step that decided or opened it. Given cells are absent.
        self.decided_by: dict[int, tuple[int, int]] = {}
        self.status = PAUSED

    def play(self) -> Iterator[Step]:
        """Steps until the board is finished or the line stops. `status` then says which."""
        game, ladder = self.game, self.line.ladder
        while (status := game.play(ladder, pause=True)) == PAUSED:
            rule, mark = ladder[game.table.plan["rung"]], game.decided
            proved = sorted(reasons_since(game, mark), key=lambda each: each[0][::-1])
            game.rewind(mark)
            for draft in self._drafts(rule, proved):
                finished = self._take(rule, draft)
                yield self.steps[-1]
                if finished:
                    break
        self.status = status

    def _drafts(self, rule: Line, proved: list[tuple[Literal, Reason]]) -> Iterator[Draft]:
        """`proved` has its safe cells first. Each draft is made after the last one was taken."""
        literals = [literal for literal, _ in proved]
        if rule in (COUNT, SUBSET, PAIR):
            reasons = list(dict.fromkeys(reason for _, reason in proved))
            drafts = map(self._by_clues, reasons if rule == COUNT else reasons[:1])
            yield from (draft for draft in drafts if draft.literals)
        elif rule.family == "whatif":
            tried = (self._by_whatif(x, literals, rule.size) for x in literals[:WHATIFS_TRIED])
            yield min(tried, key=lambda draft: (len(draft.clues), len(draft.chain)))
        elif rule.family == "enum":  # Its whole round is taken, because there the order matters.
            while literals := [x for x in literals if not self.game.is_decided(x[0])]:
                yield self._by_core(literals[0], literals)
        else:
            tried = (self._by_core(literal, literals) for literal in literals[:CORES_TRIED])
            yield min(tried, key=lambda draft: len(draft.clues))

    def _by_clues(self, reason: Reason) -> Draft:
        literals, why, _ = self.words.squeeze(reason, {})
        text = self.words.deduction(why, literals)
        return Draft(literals, reason.clues, text, list(reason.premises(self.game)))

    def _by_whatif(self, literal: Literal, proved: list[Literal], depth: int) -> Draft:
        game, (cell, value) = self.game, literal
        refutation = refute(game, (cell, 1 - value), depth)
        literals = [x for x in proved if game.is_far(x[0])] if game.is_far(cell) else [literal]
        reasons = set(refutation.reasons())
        return Draft(
            literals,
            list({clue for reason in reasons for clue in reason.clues}),
            f"Supposing that {self.words.facts([refutation.assumed])} leads to a contradiction. "
            + self.words.conclusion(literals),
            [premise for reason in reasons for premise in reason.premises(game)],
            list(self.words.chain(refutation, {})),
        )

    def _by_core(self, literal: Literal, proved: list[Literal]) -> Draft:
        game, budget = self.game, self.game.budget.conflicts
        core = minimal_position(game.position(), (literal[0], 1 - literal[1]), budget)
        held = set(core.undecided)
        others = [
            (cell, 1 - value) for cell, value in proved if cell in held and cell != literal[0]
        ]
        also = Oracle(core, budget).judge(others).impossible
        literals = [literal, *((cell, 1 - value) for cell, value in also)]
        clues = [clue.id for clue in core.clues] + [game.total_clue] * (core.total is not None)
        premises = [(c, v) for clue in clues for c in game.cells_of(clue) for v in (SAFE, MINE)]
        return Draft(literals, clues, self.words.by_all_solutions(clues, literals), premises)

    def _take(self, rule: Line, draft: Draft) -> bool:
        """Decide a draft's cells and record its step. Return whether that finishes the board."""
        game, mark = self.game, self.game.decided
        rests_on = self._steps_behind([*draft.premises, *((clue, SAFE) for clue in draft.clues)])
        game.prove(draft.literals)
        finished = game.play(()) == FINISHED
        decided = game.since(mark)
        self.decided_by |= {cell: (value, len(self.steps)) for cell, value in decided}
        safe, mines = game.split(draft.literals)
        opened = sorted(cell for cell, value in decided if value == SAFE and game.is_shown(cell))
        step = Step(
            rule=rule.name,
            safe=safe,
            mines=mines,
            clues=self.words.names(draft.clues),
            text=draft.text,
            chain=tuple(draft.chain),
            opened=tuple((*divmod(cell, game.width), game.number_of(cell)) for cell in opened),
            rests_on=rests_on,
        )
        self.steps.append(step)
        return finished

    def _steps_behind(self, premises: Iterable[Literal]) -> tuple[int, ...]:
        known = ((self.decided_by.get(cell), value) for cell, value in premises)
        return tuple(sorted({by[1] for by, value in known if by and by[0] == value}))
