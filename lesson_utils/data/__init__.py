"""Points from files: the bundled sets, and files of your own."""
