"""A plain checker of boards. It is written to be read, and shares no solving code with the rest."""
