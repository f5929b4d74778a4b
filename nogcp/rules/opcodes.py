"""The rules that the compiled loop can apply without returning to Python."""

COUNT, SUBSET, PAIR, ENUM, WHATIF, CHAIN = range(6)
