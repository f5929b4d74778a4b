"""The version of the package, and of the files that it stores."""

__version__ = "1.0.0"

#: The format of records, datasets and run folders.
FORMAT_VERSION = 1
