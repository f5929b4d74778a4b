"""How the least size of a rule that finishes a board is tabled and drawn, for two experiments."""

import pandas as pd

from support.drawing import COLOURS, draw_small_shares
from support.families import FAMILIES
from support.figures import markdown, percent, share, total_in_words


def shares_up_to(sizes: pd.Series, names: dict, first: int, last: int) -> list[dict]:
    """For each size: the share of the boards that need no more. An empty size counts as more."""
    known = {"unknown": sizes.isna().sum(), "largest": sizes.max()}
    return [
        {**names, "size": size, **share((sizes <= size).sum(), len(sizes)), **known}
        for size in range(first, last + 1)
    ]


def draw_left(axes, table: pd.DataFrame) -> None:
    """`table` has the shares that are not finished yet."""
    for (name, total), rows in table.groupby(["boards", "total"], sort=False):
        colour, label = (
            COLOURS[1 + list(FAMILIES).index(name)],
            f"{name}, total {total_in_words(total)}",
        )
        draw_small_shares(axes, rows["size"], rows, label, colour, total)


def table_up_to(table: pd.DataFrame, rule: str, sizes: list[int]) -> str:
    rows = []
    for (name, total), part in table.groupby(["boards", "total"], sort=False):
        first, shown = part.iloc[0], part[part["size"].isin(sizes)]
        cells = (percent(row) for _, row in shown.iterrows())
        rows.append(
            [name, total_in_words(total), f"{first.of:,}", *cells, first.largest, first.unknown]
        )
    lines = (f"`{rule}:{size}`" for size in sizes)
    return markdown(["boards", "total", "n", *lines, "largest", "`unknown`"], rows)
