import csv
import datetime as dt
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lesson_utils.data import sizes
from lesson_utils.data.loading import load, points_from
from lesson_utils.data.table import read_table
from lesson_utils.errors import InputError
from lesson_utils.fitting.least_squares import fit

FILES = Path(__file__).parent / "files"
AMBIGUOUS = ["int-x-thousands-points.csv", "int-x-3-decimals-comma.csv"]


def read(text, *columns, **options):
    content = text if isinstance(text, bytes) else text.encode()
    return points_from(read_table(content, "a.csv", wanted=columns), *columns, **options)


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("name", sorted({f.name for f in FILES.iterdir()} - {*AMBIGUOUS}))
def test_saved_files_give_the_clean_fit(name):
    best = fit(load(FILES / name, " Length", "MASS"))
    assert best.slope == pytest.approx(87.2862468 * (-1 if "minus" in name else 1), abs=1e-7)
    assert best.n == 12
    assert ("a total or an average: row 14" in repr(best)) == ("total" in name)


@pytest.mark.parametrize(
    ("name", "slope"), [(AMBIGUOUS[0], 88.7820513), (AMBIGUOUS[1], 0.0887820513)]
)
def test_an_ambiguous_mark_must_be_chosen(name, slope):
    with pytest.raises(InputError, match=r'row 2 is ambiguous.*decimal=","'):
        load(FILES / name, "length", "mass")
    assert fit(load(FILES / name, "length", "mass", decimal=",")).slope == pytest.approx(slope)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\r1.5,2000\r-3,4.25",
        "1.5,2000\n-3,4.25\n",
        "1,5;2000\n-3;4,25\n",
        "sep=;\nx;y\n1,5;2.000\n−3;4,25\n;\n",
        "x\ty\n1,5\t2\u202f000\n-3\t4,25\n",
        "x;y\n1.5;2'000\n-3;4.25\n",
        'x, y\n1.5, "2,000"\n-3, 4.25\n',
        'x,y\n"1,5",2000\n-3,"4,25"\n',
        'x,y\n１.５,"$2,000"\n-3e0,$4.25\n',
        "length, cm;mass, g\n1,5;2000\n-3;4,25\n",
        "Results, spring\nAuthor,Ann\nDate,2024-01-05\n\nx,y\n(cm),(g)\n1.5,2000\n\n-3,4.25\n",
        "x,y\n1.5,2000\n# lunch, resumed\nx,y\n-3,4.25\nSource: the lab\n",
        "x,y\n#N/A,1\n1.5,2000\n2,#DIV/0!\n-3,4.25\n5,n/a\n7\n",
        "x,y\n1.5,2000,weighed twice\n-3,4.25,\n",
        'x,y,note\n1.5,2000,"one, two\nthree"\n-3,4.25,run 3 of 5 on day 7\n',
        ",x,y\n0,1.5,2000\n1,-3,4.25\n",
        "y,x\n2000,1.5\n4.25,-3\n",
        "place,2019,2020\nA,1.5,2000\nB,-3,4.25\n",
        "# x y\n1.5 2.0e+03\n-3 4.25\n",
        "My data, 2024\nlength (cm)   mass (g)\n  1,5   2000\n   -3   4,25\n",
        "# a, b\nx  y  name\n1,5  2000  Ré, Zoë\n-3  4,25  a; b\n",
        "Exported 2024-01-05 at 12 30 45 123456\nx,y\n1.5,2000\n-3,4.25\n",
        "| x | y |\n|---|---|\n| 1.5 | 2000 |\n| -3 | 4.25 |\n",
        "name,x,y\nMax,1.5,2000\nAnn,-3,4.25\nGrand total:,-1.5,2004.25\nAverage,-0.75,1002\n",
        "x,y\n1.5,2000\n-3,4.25\nAverage,1002\n",
        "x,y,rating\n1.5,2000,average\n,,good\n-3,4.25,average\n",
        workbook(
            Notes=[["Read me"]], Data=[[], [None, "x", "y"], [None, 1.5, "2 000"], [None, -3, 4.25]]
        ),
        workbook(Data=[["x", "y"], [1.5, 2000], [2, "#N/A"], [-3, 4.25], ["Total", 2004.25]]),
    ],
    ids=lambda text: text[:30] if isinstance(text, str) else "xlsx",
)
def test_one_table_written_in_many_ways(text):
    assert read(text).exact() == [(1.5, 2000), (-3, 4.25)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("x,y\n", "no rows"),
        ("x\n1\n2\n", "two or more columns"),
        ("a,b,c\n1,2,3\n4,5,6\n", "Say which.*'a', 'b', 'c'"),
        ("x,y\n1,2\n3,about 4\n5,6\n", "'about 4' in row 3 is not a number"),
        ("x,y\n1 cm,2 g\n3,4\n5,6\n", "'1 cm' in row 2"),
        ("x,y\n1,2\n3,10²\n", "'10²' in row 3"),
        ("x,y\n1,2\n3,1e999\n", "row 3 is too large"),
        ("x,y\n1,2\n3,4\n\na,b\n5,6\n", "'a' in row 5"),
        ("x;y\n1;2,5\n3;4.5\n", "'4.5' in row 3 does not agree with '2,5' in row 2"),
        ("x,y\n1,50%\n2,0.7\n", "different units"),
        ('x,y\n1,"3,750"\n2,950\n', "ambiguous"),
        ("x\ty\n1\t3.750\n2\t950\n", "ambiguous"),
        ("x,y\n1,2\n3,4,500\n5,6\n", "Row 3 .* has 3 cells"),
        ("x,y,name\n1,2,a\n3,5,4,b\n5,6,c\n", "Row 3 .* has 4 cells"),
        ("x,y,note\n1,2,\n3,5,4,\n5,6,\n", "Row 3 .* has 4 cells"),
        ("x y z\n1 2 3\n4   6\n7 8 9\n", "Row 3 .* has 2 cells"),
        ('x,y,note\n1,2,"\n3,4,a\n5,6,"\n7,8,b\n', "quotation mark in row 2"),
        ("x,y,k\n1,2,a\n1,2,Subtotal\n3,4,b\n", 'Row 3 .*totals="drop"'),
        ("x,y,k\n1,2,a\n3,6,a\n2,4,Average\n5,5,b\n5,5,Average\n", "Row 4 .*'Average'.*like row 6"),
        ("x,y,k\n1,2,Ann\n3,4,Bo\n2,9,Max\n", 'Row 4 .*totals="keep"'),
        ("x,y\n1,5\n2,3\n4,4\n7,1\n14,13\n", "Row 6 .* a total"),
        ("x,y\n03/04/2024,1\n05/04/2024,2\n", 'dates="dmy" to read it as 2024-04-03'),
        ("x,y\n24/01/15,1\n24/01/16,2\n", 'dates="ymd"'),
        ("x,y\n13/04/2024,1\n04/14/2024,2\n", "does not agree"),
        ("x,y\n2024-02-28,1\n2024-02-30,2\n", "'2024-02-30' in row 3 is not a date"),
        ("x,y\n1 Jan 65,1\n1 Jan 75,2\n", "no century"),
        ("x,y\n2024-01-01T10:00Z,1\n2024-01-02T10:00,2\n", "time zone"),
        ("x,y\n1,2\n".encode("utf-16-le"), "encoding="),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
        (b"\xd0\xcf\x11\xe0 locked", "no password"),
        (workbook(Data=[["x", "y"], [1, 2], [2, True], [3, 4]]), "True in row 3"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_what_cannot_be_read_safely_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_options_settle_what_was_refused():
    text = "x,y,k\n1,2,a\n1,2,Subtotal\n3,4,b\n"
    assert [len(read(text, totals=choice)) for choice in ("drop", "keep")] == [2, 3]
    text = "x,y\n03/04/2024,1\n05/04/2024,2\n"
    assert [read(text, dates=order).x[1] for order in ("dmy", "mdy")] == [2, 61]
    table = read_table("длина;масса\n1;2\n".encode("cp1251"), "a.csv", encoding="windows-1251")
    assert table.columns == ("длина", "масса")
    with pytest.raises(InputError, match="Give 'dmy' or"):
        read(text, dates="day first")


def test_three_decimals_need_no_choice_between_commas_or_in_a_workbook():
    for content in "x,y\n1,3.751\n2,4.125\n", workbook(Data=[["x", "y"], [1, 3.751], [2, 4.125]]):
        assert read(content).y.tolist() == [3.751, 4.125]


@pytest.mark.parametrize(
    "written",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%d-%b-%y", "%Y%m%d"),
        *("%A, %B %d, %Y", "%m/%d/%Y %I:%M %p", "%Y-%m-%dT01:00:00+01:00"),
    ],
)
def test_dates(written):
    first, second = (dt.datetime(2024, *day).strftime(written) for day in ((1, 2), (2, 13)))
    points = read(f"date;y\n{first};1\n{second};2\n")
    assert (points.x.tolist(), points.x_axis_name) == ([0, 42], "date (days since 2024-01-02)")


def test_months_serial_numbers_and_workbook_dates():
    rows = [["date", "y"], [dt.date(2024, 1, 1), 1], ["1 Feb 2024", 2]]
    for content in "date,y\n2024-01,1\nFeb 2024,2", "date,y\n45292,1\n45323,2", workbook(Data=rows):
        points = read(content)
        assert points.x[1] == 31 and "since 2024-01-01" in points.x_axis_name


@pytest.mark.parametrize("n", [3, 600])
@pytest.mark.parametrize("written", ["1700000000.{:04}", "1700000000000000{:04}"])
def test_no_digit_of_a_file_is_lost(written, n):
    best = fit(read("x,y\n" + "".join(f"{written.format(k)},{k}\n" for k in range(n))))
    assert (best.slope, best.s) == (10000 if "." in written else 1, 0)


def test_rows_left_out_are_numbered_as_in_a_spreadsheet():
    assert read("Title\nx,y\n\n1,\n2,3\n#N/A,4\n5,6\nThe end\n").notes == (
        "Row 2 names the columns; the rows above it were not used.",
        "1 row was left out because it holds text, not data: row 8.",
        "2 rows were left out because x or y is missing: rows 4, 6.",
        "Read as missing: '#N/A'.",
    )


def test_column_names_and_where():
    with pytest.raises(InputError, match=r"no column called 'mas'.*'length', 'name'"):
        load(FILES / "sample.csv", "length", "mas")
    with pytest.raises(InputError, match=r"several columns.*'b \(column 3\)'"):
        read("a,b,b\n1,2,3\n4,5,6\n", "a", "b")
    with pytest.raises(InputError, match="Choose from 'Adelie', 'Chinstrap', 'Gentoo'"):
        load("penguins", where={"species": "Emperor"})
    text = "k,year,x,y\nA.,2007,1,2\n a,2007.0,3,4\nA,2008,5,6\nB,2007,7,8\n"
    assert read(text, where={"k": "A", "year": 2007}).x.tolist() == [1, 3]


def test_sheets():
    content = workbook(One=[["a", "b"], [1, 2]], Two=[["x", "y"], [3, 4]])
    assert read(content).notes == ("Read from the sheet 'One', not 'Two'.",)
    assert read(content, "x", "y").x[0] == 3
    assert read_table(content, "a.xlsx", sheet="two").columns == ("x", "y")
    with pytest.raises(InputError, match="Choose from 'One', 'Two'"):
        read_table(content, "a.xlsx", sheet="Three")


def test_a_file_is_never_shadowed_by_a_bundled_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=r"no file.*penguins, galton"):
        load("penguins.csv")
    for name in "penguins", "penguins.csv":
        Path(name).write_text("x,y\n1,2\n", "utf-8")
    assert [len(load(path)) for path in ("penguins.csv", "./penguins", Path("penguins"))] == [1] * 3
    with pytest.raises(InputError, match="both a bundled set and a file"):
        load("penguins")


def test_files_past_a_limit():
    with pytest.raises(InputError, match=r"too large.*rows"):
        read_table(b"1,2\n" * (sizes.MOST_ROWS + 1), "a.csv")
    with pytest.raises(InputError, match="farthest entry"):
        read(workbook(Data=[["x", "y"], *[[]] * 2000, {"XFD": 1}]))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.infolist()[0].file_size = sizes.MOST_UNPACKED_BYTES + 1
    with pytest.raises(InputError, match="when unpacked"):
        read(packed.getvalue())


@pytest.mark.parametrize(
    ("encoding", "delimiter"),
    [("utf-8", ","), ("utf-8-sig", ","), ("utf-16", "\t"), ("cp1252", ";")],
)
@pytest.mark.parametrize(
    "rows",
    [
        [["Student", "ID", "Quiz (7)"], ["   Points Possible", "", "10"], ["Ré, Zoë", "007", ""]],
        [["Username", "Name", "Score"], ["zr", "Zoë Ré", "Needs Grading"], ["al", "Al Bo", "B"]],
    ],
)
def test_a_gradebook_can_be_written_back_unchanged(rows, encoding, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    table = read_table(text.getvalue().encode(encoding), "grades.xls")
    assert (table.rows, table.header_row, table.delimiter) == (rows, 0, delimiter)
    assert (table.newline, table.bom) == ("\r\n", encoding in ("utf-8-sig", "utf-16"))
    assert "ë".encode(table.encoding) in "ë".encode(encoding)


PIECES = [*',,,;\t \n\n\n"#-.', "x", "1", "25", "3.750", "1/2/2024", "Total", "Max", "NA", "é"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["", "x,y\n", "x,y,z\n1,2,a\n"]), st.lists(st.sampled_from(PIECES)))
def test_any_text_gives_points_or_a_message(start, pieces):
    try:
        assert len(read(start + "".join(pieces))) > 0
    except InputError as error:
        assert str(error).endswith(".")
