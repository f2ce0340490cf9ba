"""The lessons: their sources and exercises, `check`, and building the notebooks."""
