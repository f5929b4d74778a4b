"""Whether this process compiles its kernels. That is settled when the first of them is loaded."""

import sys

_is_a_command = _is_asked_not_to = False


def note_command() -> None:
    """Say that this process ends with its command, so no later work would suffer from a choice."""
    global _is_a_command
    _is_a_command = True


def ask_not_to_compile() -> bool:
    """Have the kernels run as plain Python. Return False if that cannot be granted."""
    global _is_asked_not_to
    is_granted = _is_a_command and "nogcp.kernels.compiled" not in sys.modules
    _is_asked_not_to |= is_granted
    return is_granted


def is_interpreted() -> bool:
    if _is_asked_not_to:
        return True
    import numba

    return bool(numba.config.DISABLE_JIT)
