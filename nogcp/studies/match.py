"""The pieces of `autoplay` that workers compute: each policy on the boards of a chunk."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

from nogcp.formats.native.record import write
from nogcp.model.board import Board, relabelled
from nogcp.model.limits import Budget
from nogcp.model.random_boards import RandomBoards
from nogcp.play.guessing import Ending, play_to_the_end, record_of
from nogcp.play.loading import set_up
from nogcp.play.sampler import Sampler
from nogcp.play.session import Session
from nogcp.policies.seat import Seat
from nogcp.policies.table import POLICIES, Policy
from nogcp.rules.lines import EXACT, Line

WON, LOST = "1", "0"
#: These few games take every path of every policy.
_PRACTICE, _PRACTICE_GAMES = RandomBoards(9, 9, 20), 20


@dataclass
class Showing:
    """How one policy did on a chunk."""

    guesses: int = 0
    fallbacks: int = 0
    nanoseconds: int = 0
    games: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Match:
    #: A family of random boards, or the very boards.
    boards: RandomBoards | list[Board]
    indices: range
    seed: int
    policies: tuple[Policy, ...]
    line: Line
    budget: Budget
    #: The games of the boards before this one are recorded.
    keep: int

    @property
    def name(self) -> str:
        return f"games-{self.indices[0]}-{self.indices[-1]}"

    def compute(self) -> dict[str, Any]:
        """The boards counted by which policies won them, and each policy's showing."""
        warm_up(self.policies)
        patterns: Counter[str] = Counter()
        showings = [Showing() for _ in self.policies]
        for session, seat, board in self._tables():
            pattern = ""
            for policy, showing in zip(self.policies, showings, strict=True):
                ending = self._play(session, seat, policy, showing)
                pattern += WON if ending.blast is None else LOST
                if board is not None:
                    game = record_of(board, session, ending)
                    game = relabelled(game, player=policy.name)
                    showing.games.append(write(game).decode())
            patterns[pattern] += 1
        return {"patterns": dict(patterns), "showings": [asdict(each) for each in showings]}

    def _tables(self) -> Iterator[tuple[Session, Seat, Board | None]]:
        """Each board in its session, and the board itself if its games are recorded."""
        if isinstance(self.boards, list):
            for index, board in zip(self.indices, self.boards, strict=True):
                session, _ = set_up(board, budget=self.budget)
                seat = Seat(session.shape, session.visible, self.budget, self.seed)
                seat.board_id, seat.board_name = board.id, board.place or "a board"
                yield session, seat, board if index < self.keep else None
            return
        sampler = Sampler(self.boards, self.seed, self.budget)
        seat = Seat(self.boards.shape, sampler.session.visible, self.budget, self.seed)
        for index in self.indices:
            seat.board_id = self.boards.board_id(self.seed, index)
            seat.board_name = f"board {seat.board_id}"
            yield sampler.draw(index), seat, sampler.board(index) if index < self.keep else None

    def _play(self, session: Session, seat: Seat, policy: Policy, showing: Showing) -> Ending:
        before = time.thread_time_ns()
        ending = play_to_the_end(session, seat, self.line, policy)
        showing.nanoseconds += time.thread_time_ns() - before
        showing.guesses += ending.guesses
        showing.fallbacks += ending.fallbacks
        return ending


def warm_up(policies: tuple[Policy, ...]) -> None:
    """Load the compiled code of the built-in ones, so that no game pays for that."""
    for policy in policies:
        _warm_up(policy.name if policy.users_code is None else "local")


@cache
def _warm_up(name: str) -> None:
    sampler = Sampler(_PRACTICE, 0)
    seat = Seat(_PRACTICE.shape, sampler.session.visible, sampler.budget)
    for index in range(_PRACTICE_GAMES):
        play_to_the_end(sampler.draw(index), seat, EXACT, POLICIES[name])
