"""The type of each column of nogcp's tables."""

from collections.abc import Iterable

_TEXT = "id kind grade board rule position layout_key split safe verdict action player"
_FRACTIONS = "decided difficulty probability seconds rating low high median_seconds"
_TYPES = dict.fromkeys(_TEXT.split(), "string")
_TYPES |= dict.fromkeys(_FRACTIONS.split(), "float64")
_TYPES |= dict.fromkeys(["needs_total", "uses_total", "complete", "leap"], "boolean")


def column_types(names: Iterable[str]) -> dict[str, str]:
    """pandas types in which an empty cell is missing, and turns no count into a float."""
    types = {name: _TYPES.get(name, "Int64") for name in names}
    return types | ({"mines": "string"} if "safe" in types else {})  # There it lists cells.
