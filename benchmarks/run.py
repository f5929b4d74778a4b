"""Print the tables of docs/speed.md. Run it on an otherwise idle machine."""

import argparse
import tempfile
from contextlib import nullcontext
from pathlib import Path

import bounds
import difficulty
import guessing
import lines
import oracle
import proofs
import race
import replays
import variants

RACES = {
    "study": race.study_rows,
    "generation": race.generation_rows,
    "guessing": guessing.rows,
}
BOUNDS = {
    "oracle": oracle.rows,
    "start-up": bounds.start_up_rows,
    "scaling": bounds.scaling_rows,
    "dense": bounds.dense_rows,
    "explain": proofs.explain_rows,
    "certificates": proofs.certificate_rows,
    "review": proofs.review_rows,
    "replays": replays.rows,
    "lines": lines.line_rows,
    "hex": lines.hex_rows,
    "difficulty": difficulty.rows,
    "safest": guessing.safest_rows,
}
#: These compare the cost of a feature with that of a grade, so both run on the same engine.
ON_GENERAL_ENGINE = ("explain", "lines", "hex", "difficulty")
TABLES = [
    (("work", "nogcp, boards/s", "against, boards/s", "ratio", "target"), RACES),
    (variants.HEADER, {"variants": variants.rows}),
    (("what", "measured", "bound"), BOUNDS),
]


def show(cells) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", choices=[name for _, own in TABLES for name in own], action="append"
    )
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for header, parts in TABLES:
            show(header)
            show(["---"] * len(header))
            for name in (name for name in parts if name in (options.only or parts)):
                with race.general_engine() if name in ON_GENERAL_ENGINE else nullcontext():
                    for row in parts[name](Path(folder), options.repeats):
                        show(row)
            print()
