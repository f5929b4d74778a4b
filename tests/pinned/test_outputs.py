from pathlib import Path

from pinned.outputs import digests


def test_every_command_writes_what_it_wrote(tmp_path):
    """If a change is meant, run outputs.py before and after it, and read the difference."""
    pinned = Path(__file__).with_name("digests.txt").read_text().splitlines()
    assert list(digests(tmp_path)) == pinned
