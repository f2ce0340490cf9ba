"""The explorers. Each is a frozen state, composed from the shared panels, and one function."""
