"""`nogcp audit`."""

from functools import partial
from typing import Annotated, Any

from nogcp.cli import options as o
from nogcp.cli.inputs import Solving
from nogcp.cli.output import destination, is_closed_pipe, say
from nogcp.model.errors import InputError, NogcpError
from nogcp.model.text import printable

EXAMPLE = "nogcp audit pack.jsonl --max-zeros 3 --unique"


def command(
    as_json: o.Json = False,
    line: Annotated[
        str | None,
        o.option(o.LOGIC, "--line", "By default each record's line, else exact.", "LINE"),
    ] = None,
    max_zeros: o.MaxZeros = None,
    unique: o.Unique = False,
    *,
    inputs: Solving,
) -> None:
    """Replay boards with separate code, and check what their records promise."""
    from nogcp.auditor.audit import Checker, note_repeats
    from nogcp.formats.native.record import json_line

    checker = Checker(line, max_zeros, unique, inputs.budget())
    results = inputs.each(
        partial(_naming_conflicts, checker), solves=False, on_wrong_answer=checker
    )
    checked = failed = unknown = 0
    try:
        with destination(inputs.out, "json" if as_json else "text", "--json") as stream:
            for finding in note_repeats(results):
                checked += 1
                failed += bool(finding.reasons) and not finding.unknown
                unknown += finding.unknown
                if as_json:
                    stream.write(json_line({**finding._asdict(), "passed": not finding.reasons}))
                elif finding.reasons:
                    text = f"{finding.id or 'a board'}: {'; '.join(finding.reasons)}"
                    stream.write(f"{printable(text)}\n".encode())
            summary = f"{checked} checked, {failed} failed, {unknown} unknown"
            if as_json or inputs.out:
                say(summary)
            if not as_json:
                stream.write(f"{summary}\n".encode())
    except OSError as error:  # A reader that leaves early must not turn a failure into a pass.
        if not (is_closed_pipe(error) and failed + unknown):
            raise
    if failed + unknown:
        raise NogcpError("the audit did not pass")


def _naming_conflicts(checker: Any, board: Any) -> Any:
    """The auditor only notices that clues conflict. The solver can say which."""
    try:
        return checker(board)
    except InputError:
        from nogcp.play.loading import set_up

        set_up(board, budget=checker.budget)
        raise
