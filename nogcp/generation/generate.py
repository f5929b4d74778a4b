"""`generate`: a stream of proved boards."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from nogcp.batch.ordered import Workers
from nogcp.formats.given import Boards, as_boards
from nogcp.generation.effort import Effort
from nogcp.generation.request import Request, difficulty_range, quotas_of
from nogcp.generation.stream import Stream
from nogcp.generation.symmetry import fingerprint
from nogcp.model.board import Board
from nogcp.model.limits import DEFAULT_BUDGET, Budget, whole_number
from nogcp.model.random_boards import RandomBoards, as_random_boards
from nogcp.rules.lines import covering_line, parse_line
from nogcp.rules.registry import source_hashes


def generate(
    boards: RandomBoards | str,
    n: int | None = None,
    *,
    seed: int = 0,
    line: str | None = None,
    no_total: bool = False,
    method: str = "rejection",
    repair: str | None = None,
    needs: str | None = None,
    mix: Mapping[str, int] | None = None,
    difficulty: tuple[float | None, float | None] | None = None,
    max_zeros: int | None = None,
    unique: bool = False,
    exclude: Boards = (),
    budget: Budget = DEFAULT_BUDGET,
    shortcuts: bool = True,
    workers: int = 1,
    scheduler: str | None = None,
    on_effort: Callable[[Effort], None] | None = None,
    done: Iterable[Board] = (),
) -> Iterator[Board]:
    """`n` boards (one by default) that are no-guess on `line`, made as they are asked for.

    `line` is `whatif:1` unless `needs` or `mix` asks for a grade beyond it. A grade there may be a
    choice, as in `subset+pair`. `difficulty` is a range, with both ends included. `on_effort` is
    told what each board cost, just before it is yielded. `done` are the first boards of an earlier
    call with the same arguments, after which this one goes on.

    An impossible request raises `InputError` at once; a hopeless one raises `GenerationError` after
    the boards that could be made.
    """
    quotas, family = quotas_of(n, needs, mix), as_random_boards(boards, no_total)
    if method == "repair" and repair is None and family.shape.is_patterned:
        repair = "open"
    wanted = [grade for grades, _ in quotas for grade in grades]
    chosen = covering_line(wanted) if line is None else parse_line(line)
    request = Request(
        family,
        quotas,
        whole_number(seed, "seed"),
        chosen,
        method,
        repair,
        None if max_zeros is None else whole_number(max_zeros, "max_zeros"),
        budget,
        shortcuts,
        difficulty_range(difficulty),
        source_hashes(chosen),
    )
    if unique:
        request.require_enough_layouts()
    taken = {fingerprint(board) for board in as_boards(exclude)}
    return Stream(request, unique, taken, on_effort, Workers(workers, scheduler), done)
