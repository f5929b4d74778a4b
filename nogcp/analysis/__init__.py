"""Questions about one board: what is forced, how likely, why, and how well it was played."""
