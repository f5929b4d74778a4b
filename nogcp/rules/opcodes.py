"""The rules that the compiled loop can apply without returning to Python."""

COUNT, SUBSET, PAIR, WHATIF, ENUM = range(5)
#: Stands for the first rule that Python must apply.
RETURN = -1
