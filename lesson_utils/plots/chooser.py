"""The control with which a learner uploads a file and chooses two of its columns."""

import html
from collections.abc import Mapping
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython

from lesson_utils.data.ambiguity import AmbiguityError
from lesson_utils.data.loading import chosen_columns, points_from
from lesson_utils.data.table import Table, read_table
from lesson_utils.errors import InputError
from lesson_utils.fitting.least_squares import fit
from lesson_utils.fitting.points import Points, as_points
from lesson_utils.fitting.wording import block
from lesson_utils.plots.kept_upload import KeptUpload
from lesson_utils.plots.upload import Upload

CODE_PAGES = {
    "Western": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Baltic": "cp1257",
    "Japanese": "cp932",
    "Korean": "cp949",
    "Simplified Chinese": "gb18030",
    "Traditional Chinese": "cp950",
    "Older Mac": "mac_roman",
}
# The menus that say where the data is, in order. Changing one starts those after it afresh.
SELECTORS: tuple[str, ...] = ("encoding", "sheet", "x", "y")
# The name under which a kernel keeps each cell's control, for when the cell is run again.
CONTROLS = "_least_squares_choosers"


def choose_data(default_points: Any) -> "Chooser":
    r"""A control to upload a CSV, TSV or xlsx file and choose its x and y columns.

    In a notebook, the file and the choices stay when the cell is run again, even after a restart.

    >>> chooser = choose_data([(0, 3), (1, 7), (2, 6)])
    >>> len(chooser.points)
    3
    >>> chooser.read("plants.csv", b"dose;height\n1;3,5\n2;4,25\n")
    >>> chooser.points.y.tolist()
    [3.5, 4.25]
    """
    default = as_points(default_points)
    shell: Any = get_ipython()
    if not hasattr(shell, "kernel"):
        return Chooser(default)
    request = getattr(shell, "parent_header", None) or {}
    key = f"{request.get('metadata', {}).get('cellId')} {default!r}"
    controls: dict[str, Chooser] = shell.user_ns.setdefault(CONTROLS, {})
    if key not in controls:
        controls[key] = Chooser(default, KeptUpload.of(key))
    return controls[key]


class Chooser(ipywidgets.VBox):  # type: ignore[misc]
    """An upload button with menus. Its ``points`` are the default only while no file is chosen.

    ``menus`` has one menu for each argument of ``load`` that is in use, under that name. The
    control starts from what is ``kept``, and keeps each change there.
    """

    def __init__(self, default: Points, kept: KeptUpload | None = None) -> None:
        self._default, self._name, self._content = default, "", b""
        self._table: Table | None = None
        self._outcome: Points | str = default
        self._questions: list[tuple[AmbiguityError, Any]] = []  # Each with its menu.
        self.menus: dict[str, Any] = {}
        self.upload = Upload(on_file=self.read, on_no_file=self._forget)
        self.remove = ipywidgets.Button(description="Remove the file")
        self.remove.on_click(lambda _: self._remove())
        self.status, self._selectors = ipywidgets.HTML(), _row([])
        self._asked = ipywidgets.VBox()
        super().__init__(
            [_row([self.upload, self.remove]), self._selectors, self._asked, self.status]
        )
        self.add_class("lsq-chooser")
        self._forget(default)
        self._kept: KeptUpload | None = None  # Restoring must not write over what it reads.
        if kept:
            self._restore(kept)
        self._kept = kept

    @property
    def points(self) -> Points:
        """The points now chosen. If the file or the choice cannot be used, this says why."""
        if isinstance(self._outcome, str):
            raise InputError(f"The upload control has no points yet. {self._outcome}")
        return self._outcome

    def read(self, name: str, content: bytes) -> None:
        """Take a new file, and forget the choices that were made for the last one."""
        self._forget(f"Reading {name}.")
        self._name, self._content = name, content
        self._update()
        self._keep(content)

    def __repr__(self) -> str:
        return "<Upload control: run this cell in Jupyter to choose a file and its columns.>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget, with a sentence for a reader who has no kernel."""
        words = "In Jupyter, a button here uploads your own file, and menus choose its columns."
        still = {"text/plain": repr(self), "text/html": block("", [words])}
        return {**super()._repr_mimebundle_(**options), **still}

    def _restore(self, kept: KeptUpload) -> None:
        """Read the kept file, and make its choices again in turn, since one may reveal the next."""
        try:
            name, content, choices = kept.read()
        except (OSError, ValueError, LookupError, TypeError):
            self._forget("The copy of your file cannot be read. Upload it again, or remove it.")
            return
        if name:
            self.read(name, content)
        for option, label in choices.items():
            if (menu := self.menus.get(option)) and label in dict(menu.options):
                menu.label = label

    def _keep(self, new_content: bytes | None = None) -> None:
        if self._kept is None:
            return
        choices = {option: menu.label for option, menu in self.menus.items()}
        try:
            self._kept.write(self._name, new_content, choices)
        except OSError as error:
            self.status.value += block("", [f"This will not outlast a restart: {error}"])

    def _remove(self) -> None:
        self._forget(self._default)
        self._keep(b"")

    def _forget(self, outcome: Points | str) -> None:
        self._name, self._content, self._table = "", b"", None
        self.menus, self._questions = {}, []
        self._show(outcome)

    def _offer(self, name: str, choices: Mapping[str, Any], chosen: Any = None) -> Any:
        options = [("", None), *choices.items()]
        menu = ipywidgets.Dropdown(description=name, options=options, value=chosen)
        menu.observe(lambda _: self._on_choice(name, menu), "value")
        self.menus[name] = menu
        return menu

    def _on_choice(self, name: str, menu: Any) -> None:
        """Withdraw whatever followed from the menu's old value, and read the file again."""
        menus = [asked for _, asked in self._questions]
        del self._questions[menus.index(menu) + 1 if menu in menus else 0 :]
        staying = SELECTORS
        if name in ("encoding", "sheet"):
            self._table, staying = None, SELECTORS[: SELECTORS.index(name) + 1]
        self.menus = {place: self.menus[place] for place in staying if place in self.menus}
        self.menus |= {question.option: asked for question, asked in self._questions}
        self._update()
        self._keep()

    def _update(self) -> None:
        """Show the points, a question or the failure: Jupyter would hide an error raised here."""
        try:
            self._show(self._chosen_points())
        except AmbiguityError as question:
            if question.option in SELECTORS:
                self._offer(question.option, question.answers)
                self._show(question.problem)
                return
            if all(menu.value is not None for _, menu in self._questions):
                self._questions.append((question, self._offer(question.option, question.answers)))
            self._show(f"Answer the question with the menu called {question.option}.")
        except InputError as error:
            self._show(str(error))
        except Exception as error:
            self._show(f"{type(error).__name__}: {error}")

    def _chosen_points(self) -> Points:
        table = self._table = self._table or self._read_table()
        x, y = self._chosen("x"), self._chosen("y")
        if x is None or y is None:
            raise InputError("Choose the x column and the y column from the menus.")
        if x == y:
            raise InputError("x and y are the same column. Choose another for one of them.")
        answers = {q.option: menu.value for q, menu in self._questions if menu.value is not None}
        points = points_from(table, x, y, **answers)
        fit(points)  # Points that have no line are refused here, where they can be changed.
        return points

    def _chosen(self, name: str) -> Any:
        return self.menus[name].value if name in self.menus else None

    def _read_table(self) -> Table:
        sheet, encoding = self._chosen("sheet"), self._chosen("encoding")
        table = read_table(self._content, self._name, sheet=sheet, encoding=encoding)
        if table.may_be_garbled and "encoding" not in self.menus:
            self._offer("encoding", CODE_PAGES)
        if table.sheet and table.other_sheets:
            titles = table.sheet, *table.other_sheets
            self._offer("sheet", {title: title for title in titles}, table.sheet)
        for name, column in zip(
            "xy", chosen_columns(table, None, None) or (None, None), strict=True
        ):
            self._offer(name, {column: column for column in table.columns}, column)
        return table

    def _show(self, outcome: Points | str) -> None:
        self._outcome = outcome
        # Not None, which would leave the button hidden under Pyodide.
        self.remove.layout.display = "none" if outcome is self._default else ""
        self._selectors.children = [self.menus[name] for name in SELECTORS if name in self.menus]
        self._asked.children = [
            part
            for question, menu in self._questions
            for part in (ipywidgets.HTML(block("", [question.problem])), menu)
        ]
        if isinstance(outcome, str):
            shown = block(f'<p role="alert"><b>{html.escape(outcome)}</b></p>', [])
        else:
            source = f"From {self._name}" if self._name else "Until you choose a file"
            using = f"{len(outcome):,} points of {outcome.y_name} against {outcome.x_name}"
            shown = block("", [f"{source}: {using}.", *outcome.notes])
        self.status.value = shown


def _row(children: list[Any]) -> Any:
    return ipywidgets.HBox(children, layout={"flex_flow": "row wrap"})
