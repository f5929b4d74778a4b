"""What all compiled code shares: the decorators, the visible arrays and random numbers."""
