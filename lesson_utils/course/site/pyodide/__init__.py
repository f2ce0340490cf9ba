"""Modules that run inside Pyodide, before the course is there. They import nothing of it."""
