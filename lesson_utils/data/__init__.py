"""Points, the lines fitted to them, and the files that they come from."""
