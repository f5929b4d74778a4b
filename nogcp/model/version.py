"""The version of the package, and of the files that it stores."""

from nogcp.model.errors import InputError

__version__ = "1.0.0"

#: The format of records, datasets and run folders.
FORMAT_VERSION = 1


def check_format_version(found: object, what: str) -> None:
    if found != FORMAT_VERSION:
        raise InputError(
            f"{what} has format version {found}, but this nogcp reads only version "
            f"{FORMAT_VERSION}; upgrade nogcp"
        )
