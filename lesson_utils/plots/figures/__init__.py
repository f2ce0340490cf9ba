"""The static figures. Each takes a ``description`` for readers who cannot see it."""
