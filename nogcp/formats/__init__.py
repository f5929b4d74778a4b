"""The file formats, a module each. `table` lists them; `reading` picks one by content."""
