"""The ``%%answer`` magic, and feedback in place of the errors that would stop Run All."""

import ast
from typing import Any

import lesson_utils
from lesson_utils.notebook.answer_cells import answer_cell, exercises_named_in
from lesson_utils.notebook.files import own_metadata
from lesson_utils.notebook.shell import running_cell, tell


def enable_answer_cells(kernel: Any) -> None:
    """Register ``%%answer``. Nothing heavy is imported until a cell uses it."""
    transforms = kernel.input_transformer_manager.cleanup_transforms
    if _as_magic_call not in transforms:
        transforms.insert(0, _as_magic_call)
        kernel.input_transformers_post.append(_without_syntax_error)
        kernel.register_magic_function(answer, "cell")
        kernel.events.register("post_run_cell", _explain_missing_first_line)


def answer(line: str, cell: str) -> None:
    """Check the rest of this cell as the answer to the exercise that is named after %%answer."""
    lesson_utils.check(line, cell.strip())


def _as_magic_call(lines: list[str]) -> list[str]:
    """Turn an answer cell into a call of the magic, and leave any other cell as it is.

    IPython's own transform refuses a cell magic that has no body, or a comment above it.
    """
    if (found := answer_cell("".join(lines))) is None:
        return lines
    body = found.text + "\n"
    return [f"get_ipython().run_cell_magic('answer', {found.exercise!r}, {body!r})\n"]


def _without_syntax_error(lines: list[str]) -> list[str]:
    """Turn a slip in an exercise's Python into feedback, since an error would stop Run All."""
    if exercises_named_in(source := "".join(lines)):
        try:
            ast.parse(source)
        except SyntaxError as error:
            found = (error.lineno, (error.text or "").strip(), error.msg)
            return [f"__import__('importlib').import_module({__name__!r}).cannot_read{found!r}\n"]
    return lines


def cannot_read(number: int, line: str, reason: str) -> None:
    """Show where Python stopped reading a cell."""
    message = "**Not checked yet.** Python cannot read line <>, <>: <>. Mend it, and run it again."
    tell(message, str(number), line, reason)


def _explain_missing_first_line(result: Any) -> None:
    """Explain why Python has read an answer, after the cell's first line was deleted."""
    cell = running_cell()
    key = own_metadata(cell).get("exercise")
    if key and result and not result.success and not exercises_named_in(cell["source"]):
        tell("To have this checked as an answer, make <> the cell's first line.", f"%%answer {key}")
