"""Reading Tametsi's `.puz` levels: XML that lists a graph, its mines and its hints.

A level stores no numbers. It is a classic board with no first click, and its cells lie in one row
in the order of the file. The format is as El'endia Starman's level generator documents it.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from xml.etree.ElementTree import Element, ParseError

from nogcp.formats.graphs import Nodes, board_of_nodes
from nogcp.formats.source import Entry, LineError, Source
from nogcp.model.board import Board
from nogcp.model.errors import InputError, quote
from nogcp.model.grids import Outline, Point

#: A name, and the IDs of the nodes that it counts.
Hint = tuple[str, list[int]]
#: The names of the regions that are no colour.
UNCOLOURED, LINE, SHOWN_MINE = "uncoloured", "line", "shown mine"

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")


def recognise(source: Source) -> bool:
    return any(re.search(r"<puzzle[\s>]", line, re.IGNORECASE) for line in source.head_lines[:20])


def read(source: Source) -> Iterator[Entry]:
    yield 1, partial(_parse, source)


def _tree(source: Source) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    # The text is decoded already, so its declaration of an encoding no longer holds.
    text = _DECLARATION.sub("", "\n".join(line for _, line in source.record_lines()))
    try:
        root: Element = ElementTree.fromstring(text, forbid_dtd=True)
    except ParseError as error:
        raise LineError(error.position[0], f"invalid XML ({error})") from None
    except DefusedXmlException:
        raise InputError("a level may not declare a document type or entities") from None
    for element in root.iter():
        element.tag = element.tag.upper()
    return root


def _parse(source: Source) -> Board:
    root = _tree(source)
    nodes: dict[int, Element] = {}
    for node in root.iterfind("GRAPH/NODE"):
        ids = _integers(node, "ID")
        if len(ids) != 1 or nodes.setdefault(ids[0], node) is not node:
            raise InputError(f"each NODE needs an ID of its own, not {quote(_text(node, 'ID'))}")
    if not nodes:
        raise InputError("the level has no GRAPH/NODE")
    mines, shown, secret = (
        {id for id, node in nodes.items() if _is_set(node, tag)}
        for tag in ("HAS_MINE", "REVEALED", "SECRET")
    )
    edges = {id: _integers(node, "EDGES") for id, node in nodes.items()}
    colours = _colours(root, nodes)
    # A mine that is shown from the start tells the player what a hint of that one cell would.
    hints = [*colours, *_lines(root), *((SHOWN_MINE, [id]) for id in sorted(mines & shown))]
    described = Nodes(
        edges,
        mines,
        None,
        shown - mines,
        secret - mines,
        _named_apart(hints),
        _outlines(nodes, edges),
    )
    title = _text(root, "TITLE") or _text(root, "ID")
    return board_of_nodes(described, kind="classic", id=title)


def _text(element: Element, tag: str) -> str:
    return element.findtext(tag, "").strip()


def _parts(element: Element, tag: str) -> list[str]:
    return _text(element, tag).replace(",", " ").split()


def _integers(element: Element, tag: str) -> list[int]:
    parts = _parts(element, tag)
    if not all(re.fullmatch(r"[-+]?[0-9]{1,18}", part) for part in parts):
        raise InputError(f"{tag} holds whole numbers, not {quote(_text(element, tag))}")
    return list(map(int, parts))


def _points(element: Element, tag: str) -> list[Point]:
    try:
        numbers = list(map(float, _parts(element, tag)))
        return list(zip(numbers[::2], numbers[1::2], strict=True))
    except ValueError:
        raise InputError(
            f"{tag} holds pairs of numbers, not {quote(_text(element, tag))}"
        ) from None


def _is_set(element: Element, tag: str) -> bool:
    word = _text(element, tag).lower()
    if word not in ("true", "false", ""):
        raise InputError(f"{tag} is True or False, not {quote(_text(element, tag))}")
    return word == "true"


def _colours(root: Element, nodes: Iterable[int]) -> list[Hint]:
    """With colours, the game shows the count of the other cells too."""
    hints = [(_colour(hint), _integers(hint, "IDS")) for hint in root.iterfind("HINT_LIST/HINT")]
    coloured = {id for _, ids in hints for id in ids}
    if not coloured:
        return []
    return [*hints, (UNCOLOURED, [id for id in nodes if id not in coloured])]


def _colour(hint: Element) -> str:
    """NAME is nogcp's own tag, which the game ignores."""
    colour = _text(hint, "COLOR").lower() or "colour"
    if _is_set(hint, "IS_DARK"):
        colour = f"dark {colour}"
    return _text(hint, "NAME") or colour


def _lines(root: Element) -> Iterator[Hint]:
    for number, hint in enumerate(root.iterfind("COLUMN_HINT_LIST/COLUMN_HINT"), 1):
        yield _text(hint, "NAME") or f"{LINE} {number}", _integers(hint, "IDS")


def _named_apart(hints: list[Hint]) -> dict[str, list[int]]:
    regions: dict[str, list[int]] = {}
    seen: Counter[str] = Counter()
    for name, ids in (hint for hint in hints if hint[1]):
        own = name
        while own in regions:
            seen[name] += 1
            own = f"{name} {seen[name] + 1}"
        regions[own] = ids
    return regions


def _outlines(
    nodes: Mapping[int, Element], edges: Mapping[int, list[int]]
) -> dict[int, Outline] | None:
    """A node with no polygon is a square, as wide as the closest two neighbours are apart."""
    found = {id: _points(node, "POS") for id, node in nodes.items()}
    if any(len(points) != 1 for points in found.values()):
        return None
    centres = {id: points[0] for id, points in found.items()}
    pairs = ((id, near) for id in nodes for near in edges[id] if near in nodes)
    half = min(filter(None, (math.dist(centres[a], centres[b]) for a, b in pairs)), default=1) / 2
    square = [(-half, -half), (half, -half), (half, half), (-half, half)]
    return {
        id: tuple((x + dx, y + dy) for dx, dy in _points(nodes[id], "POLY/POINTS") or square)
        for id, (x, y) in centres.items()
    }
