"""The migration of run folders from before format 4, whose codes could not hide a total."""

from pathlib import Path

import orjson

from nogcp.model.board import Board, has_total, relabelled
from nogcp.model.version import HIDDEN_TOTAL_FORMAT

MANIFEST = "manifest.json"


def lacks_hidden_totals(table: Path) -> bool:
    """Whether a table is from a run that hid the totals, and says so only in its manifest."""
    try:
        run = orjson.loads(table.with_name(MANIFEST).read_bytes())
        is_old = run["version"] < HIDDEN_TOTAL_FORMAT and table.name in run["files"]
        return bool(is_old and run["parameters"]["no_total"])
    except (OSError, ValueError, LookupError, TypeError):  # It is not in a finished run's folder.
        return False


def with_its_total_hidden(board: Board) -> Board:
    """Its stored id stays as it is."""
    return relabelled(board, no_total=has_total(board))
