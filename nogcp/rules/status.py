"""Why play stopped."""

(
    FINISHED,
    STALLED,  # the rules prove nothing; deeper ones might
    STUCK,  # nothing is forced, so no sound rule could prove anything
    AMBIGUOUS,  # a static board has two solutions, so no rule can finish it
    SPENT,  # a budget ran out
    CONFLICT,  # the clues contradict each other or the answer
    PAUSED,  # a round's cells are proved, and wait to be decided
) = range(7)
