"""Work in order: a map over chunks on any executor, and files that are whole or absent."""
