"""Play: deduce, open, and see new clues. It is the only solving code that holds the layout."""
