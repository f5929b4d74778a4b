"""Random layouts under laws."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from helpers import cells_of
from scipy.stats import chisquare
from variant_boards import obeys

import nogcp
from nogcp import Board, InputError, NogcpWarning, RandomBoards
from nogcp.play.lawful import choosing
from nogcp.play.lawful.drawing import BY_REJECTION, BY_TABLE
from nogcp.play.sampler import Sampler

SMALL = {
    "quad": 5,
    "no_triplet": 8,
    "dual": 4,
    "balance": 4,
    "in_triplet": 5,
    "connected": 4,
    "outside": 3,
    "snake": 5,
    "quad no_triplet": 6,
    "connected outside": 4,
}


@pytest.mark.parametrize("way", [BY_REJECTION, BY_TABLE])
@pytest.mark.parametrize("names", SMALL)
def test_every_legal_layout_is_equally_likely(names, way, monkeypatch):
    family = RandomBoards(4, 4, SMALL[names], laws=names.split(), first_click="safe")
    empty, ways = Board(4, 4), choosing._ways
    layouts = combinations([cell for cell in cells_of(empty) if cell != family.start], family.mines)
    legal = [m for m in layouts if all(obeys(empty, x, set(m), len(m)) for x in family.laws)]
    monkeypatch.setattr(choosing, "_ways", lambda *own: (w for w in ways(*own) if w[0] == way))
    monkeypatch.setattr(choosing, "_first_to_serve", choosing._first_to_serve.__wrapped__)
    sampler, seen = Sampler(family, seed=1), Counter()
    for index in range(max(10 * len(legal), 1_000)):
        layout, _ = sampler.draw(index).layout_and_roles()
        seen[family.shape.cells_at(layout.nonzero()[0].tolist())] += 1
    assert sampler.sampling.lawful.method["way"] == way
    assert seen.keys() <= set(legal) and len(legal) > 10
    assert chisquare([seen[layout] for layout in legal]).pvalue > 0.001


@pytest.mark.parametrize(("law", "mines"), [("quad", 250), ("no_triplet", 250), ("dual", 194)])
def test_repair_finds_a_layout_where_uniform_draws_are_out_of_reach(law, mines):
    family = RandomBoards(25, 25, mines, laws=[law])
    (board,) = nogcp.generate(family, method="repair", line="pair")
    assert len(board.mines) == mines and obeys(board, law, set(board.mines), mines)


def test_what_promises_uniform_boards_is_refused_there_with_a_way_on(cli):
    said = cli("study", "--size", "25x25", "--mines", 250, "--law", "quad", "--out", "s", status=2)
    assert "uniformly" in said.stderr and "--method repair" in said.stderr


def test_a_total_that_no_layout_has_is_refused_with_those_that_some_have():
    with pytest.raises(InputError, match=r"no layout .* have 0 to 4 mines"):
        nogcp.sample(RandomBoards(3, 3, 6, laws=["dual"], first_click="safe"), 1)
    nogcp.law("never")(lambda cell: cell.mine(0, 0) and not cell.mine(0, 1))
    with pytest.raises(InputError, match="nor does any with another number"):
        nogcp.sample(RandomBoards(6, 6, 18, laws=["never"]), 1)


def test_open_cells_are_safe_and_drawn_uniformly():
    boards = list(nogcp.sample(RandomBoards(4, 4, 3, first_click="safe", open=2), 2_000))
    opened = Counter(clue[:2] for board in boards for clue in replace(board).clues)
    assert opened.total() == 4_000 and len(opened) == 15
    assert chisquare(list(opened.values())).pvalue > 0.001
    assert boards[0].id != next(nogcp.sample(RandomBoards(4, 4, 3, first_click="safe"), 1)).id


def test_a_run_with_no_board_that_needs_no_guess_names_the_way_on():
    family = RandomBoards(7, 7, 20, laws=["quad"])
    with pytest.warns(NogcpWarning, match="none of the 20 boards .* open"):
        nogcp.compare(family, ["pair"], 20)
    with pytest.warns(NogcpWarning, match="none of the 20 boards .* open"):
        nogcp.study(family, 20)
    assert nogcp.compare(replace(family, open=20), ["exact"], 20).lines.finished[0] > 5
