"""Damaged input gives a board or an `InputError`, and nothing else."""

import random

import pytest
from helpers import ROOT

import nogcp
from nogcp.formats.replays.binary import KINDS
from nogcp.formats.table import READERS

SAMPLES = sorted((ROOT / "tests" / "samples").iterdir())
PIECES = [b"-1", b"9" * 30, b"\0", b"\xff", b'"', b"\n", b",", b"|", b"{", b"[", b"x", "²".encode()]

pytestmark = pytest.mark.filterwarnings("ignore::nogcp.NogcpWarning")


def damaged(data, rng):
    yield from (data[:length] for length in range(len(data)))
    for _ in range(400):
        copy = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(copy) + 1)
            piece = rng.choice(
                [b"", rng.randbytes(1), bytes([rng.choice(data)]), *rng.sample(PIECES, 2)]
            )
            copy[place : place + rng.randint(0, 2)] = piece
        yield bytes(copy)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
@pytest.mark.sampled
def test_mutated_and_truncated_samples(tmp_path, sample):
    rng, file, errors, boards = random.Random(1), tmp_path / "file", [], 0
    for data in damaged(sample.read_bytes(), rng):
        file.write_bytes(data)
        for format in None, rng.choice(sorted(READERS.keys() - KINDS)):
            for board in nogcp.read(file, format=format, on_bad=errors.append):
                assert nogcp.from_record(nogcp.to_record(board)) == board
                boards += 1
    assert boards > 0
    assert all(str(error).startswith(str(file)) for error in errors)
    assert len(errors) > 100


@pytest.mark.parametrize("data", [b"?b=2\x1c&m=0", b".in?b=2\x1c\0\0\0&m=484in"])
def test_what_the_fuzzer_found(data):
    with pytest.raises(nogcp.InputError):
        nogcp.parse(data)
