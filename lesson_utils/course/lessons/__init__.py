"""One Markdown source for each lesson, beside a module that holds its exercises."""
