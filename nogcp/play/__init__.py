"""Play: deduce, open, see new clues. The only solving code that holds the layout."""
