"""The look that the experiments' plots share."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter, PercentFormatter

COLOURS = ["#56B4E9", "#0072B2", "#009E73", "#E69F00", "#D55E00", "#222222", "#CC79A7", "#999999"]


def panels(columns: int, rows: int = 1, width: float = 4.4, height: float = 3.7):
    figure = Figure(figsize=(width * columns, height * rows), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False).ravel()


def draw_curve(axes, x, rows: pd.DataFrame, label: str, colour: str) -> None:
    """Shares against `x`, with their intervals as a band."""
    axes.plot(x, rows.share, ".-", color=colour, label=label, lw=1.4)
    axes.fill_between(x, rows.low, rows.high, color=colour, alpha=0.18, lw=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def draw_bars(axes, table: pd.DataFrame, along: str, series: str) -> None:
    """Shares as groups of bars, with their intervals."""
    places = {name: place for place, name in enumerate(table[along].unique())}
    width = 0.8 / table[series].nunique()
    for number, (name, rows) in enumerate(table.groupby(series, sort=False)):
        x = rows[along].map(places) - 0.4 + width * (number + 0.5)
        axes.bar(
            x, rows.share.astype(float), width, label=name, color=COLOURS[number % len(COLOURS)]
        )
        axes.vlines(x, rows.low, rows.high, color="#777777", lw=1)
    axes.set_xticks(list(places.values()), list(places), fontsize=9)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def draw_small_shares(axes, x, rows: pd.DataFrame, label: str, colour: str, total=True) -> None:
    """On a log scale, and dashed if the total is hidden. A curve ends where its share is 0."""
    shown = rows.share.where(rows.hits > 0).astype(float)
    style = {"color": colour, "lw": 1.4, "ls": "-" if total else "--", "marker": "o", "ms": 4}
    axes.plot(x, shown, label=label, mfc=colour if total else "white", **style)
    axes.vlines(x, rows.low.where(rows.hits > 0), rows.high.where(rows.hits > 0), color=colour)
    axes.set_yscale("log")
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
