"""`nogcp generate`."""

import hashlib
import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

from nogcp.cli import options as o
from nogcp.cli.groups import Logic, LongWork, Random
from nogcp.cli.output import check_output, destination, on_terminal, progress_bar
from nogcp.model.errors import InputError, quote
from nogcp.rules.table import LINE_NAMES

if TYPE_CHECKING:
    from nogcp.generation.stream import Stream
    from nogcp.model.board import Board
    from nogcp.model.random_boards import RandomBoards

EXAMPLE = "nogcp generate --preset expert -n 100 --needs pair --seed 1 --out pack.jsonl"


def command(
    out: o.Out = None,
    n: Annotated[
        int | None, o.option(o.RANDOM, "-n", "How many boards; 1 by default.", "N")
    ] = None,
    line: Annotated[
        str | None, o.option(o.LOGIC, "--line", f"{LINE_NAMES}; by default whatif:1.", "LINE")
    ] = None,
    method: Annotated[
        str, o.option(o.PACK, "--method", "rejection (uniform), repair (dense) or thin.", "NAME")
    ] = "rejection",
    repair: Annotated[
        str | None, o.option(o.PACK, "--repair", "move a mine (default), or open a cell.", "HOW")
    ] = None,
    needs: Annotated[str | None, o.option(o.PACK, "--needs", "Exactly this grade.", "RULE")] = None,
    mix: Annotated[
        str | None, o.option(o.PACK, "--mix", "Such as count=9,subset+pair=7,whatif:1=3.", "MIX")
    ] = None,
    difficulty: Annotated[
        str | None,
        o.option(o.PACK, "--difficulty", "Only this range; an end may be left out.", "LOW:HIGH"),
    ] = None,
    max_zeros: o.MaxZeros = None,
    unique: o.Unique = False,
    exclude: Annotated[
        list[str] | None, o.option(o.PACK, "--exclude", "No layout from here; may repeat.", "FILE")
    ] = None,
    as_json: Annotated[
        bool, o.option(None, "--json", "Accepted; records are JSON anyway.")
    ] = False,
    max_attempts: Annotated[
        int | None, o.option(o.WORK, "--max-attempts", "Layouts to try for each board.", "N")
    ] = None,
    plain: o.Plain = False,
    *,
    logic: Logic,
    random: Random,
    work: LongWork,
) -> None:
    """Write records of boards that are proved no-guess on a line."""
    setting = random.setting(logic)
    order: dict[str, Any] = {
        "seed": random.seed,
        "line": line,
        "method": method,
        "repair": repair,
        "needs": needs,
        "mix": None if mix is None else _parse_mix(mix),
        "max_zeros": max_zeros,
        "unique": unique,
        "budget": work.budget(attempts=max_attempts),
        "difficulty": None if difficulty is None else _parse_range(difficulty),
    }

    from nogcp.batch.files import is_replaceable
    from nogcp.cli.resuming import resumable
    from nogcp.formats.native.record import from_json
    from nogcp.generation.generate import generate

    digest = hashlib.sha256()
    excluded = _hashing(exclude or [], digest.update)
    boards = generate(setting, n, exclude=excluded, shortcuts=not plain, **order, **work.team)
    stream = cast("Stream", boards)
    if out is None or str(out) == "-" or not is_replaceable(out):
        with destination(out, "json") as file:
            _write(stream, file.write, out)
        return
    check_output(out, "json")
    with resumable(out, _identity(setting, n, order, digest.hexdigest())) as journal:
        stream.go_on_from(map(from_json, journal.lines()))
        _write(stream, journal.add, out)


def _hashing(files: list[str], add_to_hash: Callable[[bytes], None]) -> Iterator["Board"]:
    """The boards of files that may be readable only once."""
    from nogcp.formats.native.record import write
    from nogcp.formats.reading import read

    for board in chain.from_iterable(map(read, files)):
        add_to_hash(write(board))
        yield board


def _write(stream: "Stream", add: Callable[[bytes], object], out: Path | None) -> None:
    made = 0
    with progress_bar("boards", not on_terminal(out)) as report:
        for block in stream.records():
            add(block)
            made += block.count(b"\n")
            report(stream.skipped + made, stream.request.count)


def _identity(setting: "RandomBoards", n: int | None, order: object, excluded: str) -> str:
    from nogcp.model.version import GENERATOR_VERSION
    from nogcp.rules.registry import registered, source_hashes

    rules = source_hashes(registered().values())
    from_template = 0 if setting.template is None else setting.stem
    boards = [setting, setting.shape, from_template]
    if setting.shape.fingerprint:
        boards.append(setting.shape.fingerprint)
    return ascii([GENERATOR_VERSION, *boards, n, order, excluded, rules])


def _parse_mix(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for part in text.split(","):
        match = re.fullmatch(r"\s*([^=]+?)\s*=\s*([0-9]{1,18})\s*", part)
        if not match or match[1] in counts:
            raise InputError(
                f"--mix takes each grade once, as in count=9,subset+pair=7, not {quote(part)}"
            )
        counts[match[1]] = int(match[2])
    return counts


def _parse_range(text: str) -> list[float | None]:
    number = r"\s*([0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15})?\s*"
    if not (match := re.fullmatch(f"{number}:{number}", text)):
        raise InputError(f"--difficulty takes LOW:HIGH, such as 20:30.5, not {quote(text)}")
    return [float(end) if end else None for end in match.groups()]
