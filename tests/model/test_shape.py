import pytest
from helpers import around, cells_of, clues_of, random_position, random_shaped_board

from nogcp.model.board import shape_of
from nogcp.play.loading import set_up


@pytest.mark.parametrize("seed", range(160))
def test_the_arrays_hold_the_clues_that_the_shape_names(seed):
    board = random_shaped_board(seed, classic=False) if seed % 4 else random_position(seed)
    shape = shape_of(board)
    assert all(set(shape.neighbours(cell)) == around(board, cell) for cell in cells_of(board))
    if not board.is_bare:
        session, _ = set_up(board)
        assert clues_of(board) == {
            shape.clue_name(clue): (set(shape.cells_at(shape.clue_cells(clue))), number)
            for clue, number in session.shown_numbers().items()
        }
        for clue in session.clue_system().clues:
            assert [*clue.cells] == [
                c for c in shape.clue_cells(clue.id) if not session.is_decided(c)
            ]
