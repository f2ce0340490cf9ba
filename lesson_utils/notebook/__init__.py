"""All that knows IPython or .ipynb: answer cells, reading answers, and a learner's work."""
