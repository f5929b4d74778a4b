"""Figures with their uncertainty, and how the report words them."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

import nogcp


@dataclass(kw_only=True)
class Section:
    """One question of the report. Every number in it comes from the CSV files."""

    title: str
    #: What someone has claimed, or else what is asked.
    claim: str = ""
    question: str = ""
    figures: str
    verdict: str
    #: One line for the top of the report.
    finding: str = ""


def share(hits: int, of: int) -> dict[str, float]:
    """The columns for a share and its 95% interval."""
    low, high = nogcp.interval(hits, of)
    return {"hits": hits, "of": of, "share": hits / of if of else None, "low": low, "high": high}


def mean(values, name: str) -> dict[str, float]:
    """The columns for a mean and the half-width of its 95% interval."""
    values = pd.Series(values, dtype=float)
    margin = stats.t.ppf(0.975, len(values) - 1) * values.sem() if len(values) > 1 else math.nan
    return {name: values.mean(), f"{name}_margin": margin}


def missed(table: pd.DataFrame) -> pd.DataFrame:
    """The other side of each share."""
    hits, shares = table.of - table.hits, 1 - table.share
    return table.assign(hits=hits, share=shares, low=1 - table.high, high=1 - table.low)


def median(values, name: str) -> dict[str, float]:
    """The columns for the median of some repeats, and their least and most."""
    return {name: np.median(values), f"{name}_least": min(values), f"{name}_most": max(values)}


def correlation(first, second) -> dict[str, float]:
    """Spearman's, with Fieller's 95% interval. It is empty if either side never varies."""
    if len(first) < 4 or min(len(set(first)), len(set(second))) < 2:
        return {"spearman": math.nan, "low": math.nan, "high": math.nan}
    rho, reach = stats.spearmanr(first, second).statistic, 1.96 * math.sqrt(1.06 / (len(first) - 3))
    low, high = np.tanh(np.arctanh(np.clip(rho, -0.999999, 0.999999)) + np.array([-reach, reach]))
    return {"spearman": rho, "low": low, "high": high}


def crossing(density, curve: pd.DataFrame) -> dict[str, float]:
    """Where a falling share passes one half, by linear interpolation, and where its bounds do."""
    return {"of": 1} | {
        column: np.interp(-0.5, -np.minimum.accumulate(curve[column].to_numpy()), density)
        for column in ("share", "low", "high")
    }


def rounded(share: float, digits: int = 1) -> str:
    """A percentage without its sign. Only none is written as 0, and only all as 100."""
    while 0 < share < 1 and round(100 * share, digits) in (0, 100):
        digits += 1
    return f"{100 * share:.{digits}f}"


def percent(row, digits: int = 1) -> str:
    """A share with its interval, as the report shows it."""
    if not row["of"]:
        return "no boards"
    value, low, high = (rounded(row[key], digits) for key in ("share", "low", "high"))
    return f"{value}% ({low} to {high})"


def with_range(row, name: str, digits: int = 2) -> str:
    value, least, most = (f"{row[name + end]:,.{digits}f}" for end in ("", "_least", "_most"))
    return f"{value} [{least}, {most}]"


def spearman(row) -> str:
    if math.isnan(row["spearman"]):
        return "does not vary"
    return f"{row['spearman']:.2f} ({row['low']:.2f} to {row['high']:.2f})"


def total_in_words(total: bool) -> str:
    return "shown" if total else "hidden"


def coded(names) -> list[str]:
    return [f"`{name}`" for name in names]


def paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)


def plus_minus(row, name: str, digits: int = 1) -> str:
    return f"{row[name]:,.{digits}f} ± {row[name + '_margin']:,.{digits}f}"


def markdown(header, rows) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def one(table: pd.DataFrame, **wanted) -> pd.Series:
    """The one row with these values."""
    (place,) = table.index[(table[list(wanted)] == pd.Series(wanted)).all(axis=1)]
    return table.loc[place]


def holds(condition: bool) -> str:
    return "holds" if condition else "does not hold"
