"""The version of the package, and of the files that it stores."""

from nogcp.model.errors import InputError

__version__ = "1.3.0"
#: The last version that changed which boards an order gives. `generate` resumes no older journal.
GENERATOR_VERSION = "1.3.0"

#: The formats of records, codes and run folders. Only a board with a shape needs the second,
#: and only one with clues that are not counts, or the grid `plus`, the third.
PLAIN_FORMAT, SHAPED_FORMAT, VARIANT_FORMAT = 1, 2, 3
#: A user's own number or law needs this. So do the code of a board whose total is hidden, and a
#: run that stores such codes.
HIDDEN_TOTAL_FORMAT = LATEST_FORMAT = 4
#: Of the formula for `difficulty`, and the rules' weights in it.
DIFFICULTY_VERSION = 1


def check_format_version(found: object, what: str) -> None:
    if found not in range(PLAIN_FORMAT, LATEST_FORMAT + 1):
        raise InputError(
            f"{what} has format version {found}, but this nogcp reads only up to version "
            f"{LATEST_FORMAT}; upgrade nogcp"
        )
