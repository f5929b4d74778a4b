"""What the experiments share. No script imports another."""
