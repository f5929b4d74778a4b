"""Fuzzes a reader with atheris (`pip install atheris`): any input is a board or an `InputError`.

    python tests/formats/fuzz.py grid -max_total_time=180 CORPUS_FOLDER tests/samples

The first argument is a format, or `any` to let the content decide.
"""

import sys
import warnings

import atheris

with atheris.instrument_imports(include=["nogcp"]):
    from nogcp.formats.reading import parse
    from nogcp.model.errors import InputError

NAME = sys.argv.pop(1)


def read_or_refuse(data):
    try:
        parse(data, format=None if NAME == "any" else NAME)
    except InputError:
        return


warnings.simplefilter("ignore")
atheris.Setup(sys.argv, read_or_refuse)
atheris.Fuzz()
