"""Points, and the lines fitted to them."""
