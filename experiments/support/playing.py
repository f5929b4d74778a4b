"""Playing a classic game from outside, through `forced`."""

import nogcp


def next_position(board: nogcp.Board, opened: set, flags, cells) -> nogcp.Board:
    """Open `cells` of a classic board, adding them and their floods to `opened`, and return what a
    player then sees."""
    mines, waiting = set(board.mines), list(cells)
    while waiting:
        row, col = waiting.pop()
        around = [(r, c) for r in (row - 1, row, row + 1) for c in (col - 1, col, col + 1)]
        clue = row, col, len(mines.intersection(around))
        if 0 <= row < board.height and 0 <= col < board.width and clue not in opened:
            opened.add(clue)
            waiting += [] if clue[2] else around
    return nogcp.Board(board.width, board.height, clues=opened, flags=flags, total=len(mines))


def play(board: nogcp.Board, line: str, choose=lambda safe: safe) -> nogcp.Board:
    """The position in which a player stops who proves all that a line can, flags the mines, and
    opens the safe cells that `choose` picks."""
    opened, flags, safe, picked = set(), set(), set(), [board.start]
    while picked:
        position = next_position(board, opened, flags, picked)
        proved = nogcp.forced(position, line, trust_flags=True)
        flags.update(proved.mines)
        safe = safe.union(proved.safe) - {clue[:2] for clue in opened}
        picked = choose(sorted(safe)) if safe else []
    return next_position(board, opened, flags, [])
