"""The control with which a learner uploads a file and chooses two of its columns."""

import html
from typing import Any

import ipywidgets

from lesson_utils.data.excel import sheets
from lesson_utils.data.loading import points_from
from lesson_utils.data.table import Table, read_table
from lesson_utils.errors import InputError
from lesson_utils.fitting.points import Points, as_points
from lesson_utils.fitting.wording import block
from lesson_utils.plots.upload import Upload

# A menu for each argument of `load`, under the same name, since the messages use those names.
MENUS: dict[str, dict[str, str]] = {
    "x": {},
    "y": {},
    "sheet": {},
    "decimal": {"point: 3.5": ".", "comma: 3,5": ","},
    "dates": {"dmy: day first": "dmy", "mdy: month first": "mdy", "ymd: year first": "ymd"},
    "totals": {"drop": "drop", "keep": "keep"},
    "encoding": {
        "utf-8": "utf-8",
        "utf-16-le": "utf-16-le",
        "utf-16-be": "utf-16-be",
        "cp1250: Central European": "cp1250",
        "cp1251: Cyrillic": "cp1251",
        "cp1252: Western": "cp1252",
        "cp1253: Greek": "cp1253",
        "cp1254: Turkish": "cp1254",
        "cp1255: Hebrew": "cp1255",
        "cp1256: Arabic": "cp1256",
        "cp1257: Baltic": "cp1257",
        "cp932: Japanese": "cp932",
        "cp949: Korean": "cp949",
        "gb18030: Simplified Chinese": "gb18030",
        "cp950: Traditional Chinese": "cp950",
        "mac_roman: older Mac": "mac_roman",
    },
}


def choose_data(default_points: Any) -> "Chooser":
    r"""A control to upload a CSV, TSV or xlsx file and choose its x and y columns.

    >>> chooser = choose_data([(0, 3), (1, 7), (2, 6)])
    >>> len(chooser.points)
    3
    >>> chooser.read("plants.csv", b"dose;height\n1;3,5\n2;4,25\n")
    >>> chooser.points.y.tolist()
    [3.5, 4.25]
    """
    return Chooser(as_points(default_points))


class Chooser(ipywidgets.VBox):  # type: ignore[misc]
    """``points`` are the default ones until a file is chosen, and never again after that."""

    def __init__(self, default: Points) -> None:
        self._name, self._content, self._quiet = "", b"", False
        self._table: Table | None = None
        self._outcome: Points | str = default
        self.upload = Upload(on_file=self.read, on_no_file=self._forget)
        self.menus = {name: self._menu(name) for name in MENUS}
        self.status = ipywidgets.HTML()
        row = ipywidgets.HBox(list(self.menus.values()), layout={"flex_flow": "row wrap"})
        super().__init__([self.upload, row, self.status])
        self.add_class("lsq-chooser")
        self._show(default)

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

    def __repr__(self) -> str:
        return "<Upload control: run this cell in Jupyter to choose a file and its columns.>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget, with a sentence for a reader who has no kernel."""
        words = "In Jupyter, a button here uploads your own file, and menus choose its columns."
        still = {"text/plain": repr(self), "text/html": block("", [words])}
        return {**super()._repr_mimebundle_(**options), **still}

    def _menu(self, name: str) -> Any:
        menu = ipywidgets.Dropdown(description=name, options={"": None, **MENUS[name]})
        menu.observe(lambda _: self._on_choice(name), "value")
        return menu

    def _offer(self, name: str, choices: Any, chosen: str | None = None) -> None:
        """Fill a menu, without that counting as the learner's choice."""
        self._quiet = True
        self.menus[name].options = {"": None, **MENUS[name], **{one: one for one in choices}}
        self.menus[name].value = chosen
        self._quiet = False

    def _forget(self, reason: str) -> None:
        self._name, self._content, self._table = "", b"", None
        for name in MENUS:
            self._offer(name, ())
        self._show(reason)

    def _on_choice(self, name: str) -> None:
        if self._quiet:
            return
        if name in ("sheet", "encoding"):
            self._table = None
        self._update()

    def _update(self) -> None:
        """Show the points or the failure: Jupyter would hide an error raised here."""
        try:
            self._show(self._chosen_points())
        except InputError as error:
            self._show(str(error))
        except Exception as error:
            self._show(f"{type(error).__name__}: {error}")

    def _chosen_points(self) -> Points:
        table = self._table = self._table or self._read_table()
        chosen = {name: self.menus[name].value for name in ("x", "y", "decimal", "dates", "totals")}
        if chosen["x"] and chosen["x"] == chosen["y"]:
            raise InputError("x and y are the same column. Choose another for one of them.")
        points = points_from(table, **chosen)
        self._offer("x", table.columns, points.x_name)
        self._offer("y", table.columns, points.y_name)
        return points

    def _read_table(self) -> Table:
        sheet, encoding = self.menus["sheet"].value, self.menus["encoding"].value
        self._offer("x", ())
        self._offer("y", ())
        table = read_table(self._content, self._name, sheet=sheet, encoding=encoding)
        self._offer("x", table.columns)
        self._offer("y", table.columns)
        if table.sheet and table.notes:
            titles = [title for title, _, _ in sheets(self._content, self._name, None)]
            self._offer("sheet", titles, table.sheet)
        return table

    def _show(self, outcome: Points | str) -> None:
        self._outcome = outcome
        for name, menu in self.menus.items():
            menu.layout.display = None if self._needs(name) else "none"
        if isinstance(outcome, str):
            shown = block(f'<p role="alert"><b>{html.escape(outcome)}</b></p>', [])
        else:
            source = f"From {self._name}" if self._name else "Until you choose a file"
            using = f"{len(outcome):,} points of {outcome.y_name} against {outcome.x_name}"
            shown = block("", [f"{source}: {using}.", *outcome.notes])
        self.status.value = shown

    def _needs(self, name: str) -> bool:
        """Whether a menu has a use now. Most have none until a message asks for them."""
        if not MENUS[name]:
            return len(self.menus[name].options) > 1
        asked = isinstance(self._outcome, str) and f"{name}=" in self._outcome
        if name == "encoding" and self._table and self._table.encoding:
            asked |= not "".join(self._table.columns).isascii()  # Its letters may be garbled.
        return asked or self.menus[name].value is not None
