"""The course as static files that run in a browser. Start reading at `publishing.py`."""
