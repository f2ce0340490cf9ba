"""A file is read as its author meant, or a question names the cell and its answer settles it."""

import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lesson_utils import InputError, fit, load
from lesson_utils.data.ambiguity import AmbiguityError

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases.json").read_text("utf-8"))  # Model-labelled.
ANSWERS = {
    "code-999.csv": {"missing": -999},
    "code-declared.csv": {"missing": -99.99},
    "year-month.csv": {"dates": "ymd"},
    "totals-by-year.csv": {"totals": "drop"},
    "thousands-points.csv": {"decimal": ","},
    "clock-column.csv": {"decimal": ","},
    "hidden-row.xlsx": {"hidden": "drop"},
    "percent-mixed.xlsx": {"missing": "6%"},
}


@pytest.fixture
def read(tmp_path):
    def read(text, *columns, **options):
        (tmp_path / "a.csv").write_text(text, "utf-8")
        return load(tmp_path / "a.csv", *columns, **options)

    return read


def asked(call, *columns, **options):
    with pytest.raises(AmbiguityError) as error:
        call(*columns, **options)
    return error.value


def column(values):
    return "x,y\n" + "".join(f"{k * k + 100},{value}\n" for k, value in enumerate(values))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_cases(case):
    path, options = HERE / "cases" / case["file"], case["load"]
    if case["slope"] is None:
        with pytest.raises(InputError, match="not a table") as error:
            load(path)
        assert str(error.value).isascii() and str(error.value).isprintable()
        return
    if answer := ANSWERS.get(case["file"]):
        question = asked(load, path, **options)
        assert case["may_ask"] and answer[question.option] in question.answers.values()
        options = options | answer
    if case["file"] == "sparse-y.csv":
        with pytest.raises(InputError, match="Say which"):
            load(path)
        options = {"x": "height", "y": "weight"}
    assert fit(load(path, **options)).slope == pytest.approx(case["slope"])


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ([0.5, 3, 12, 30, -9.99], -9.99),
        ([0, 2500, 40, -999, 900], -999),
        ([-0.3, 0.2, -99.9, 0.6], -99.9),
        ([1.2, 0.8, "99.00", 2.5], 99),
        ([10, 350, 999, 180, 40, 270, 90], 999),
        ([*range(18, 66), 99], 99),
        ([28, 25, -1, 30, 27], -1),
        ([2, -1, 6, -1, 10, 12], -1),
        ([2, -9, 6, 8, 10], -9),
        ([2, -9998, 6], -9998),
        ([0.1, 0.2, -0.99, 0.15], -0.99),
        ([-9999, -9999, -9999], -9999),
        ([12, 15, 19, 11, 1e20], 1e20),
        ([12, 15, 19, 11, -32768], -32768),
        ([354, 0, 357, 0, 360, 361], 0),
    ],
)
def test_a_code_is_asked_about(read, values, code):
    question = asked(read, column(values))
    assert question.answers == {"leave out such rows": code, "fit them": []}
    assert len(read(column(values), missing=[])) == len(values)
    if len(set(values)) > 1:
        assert read(column(values), missing=code).y.tolist() == [
            float(value) for value in values if float(value) != code
        ]


@pytest.mark.parametrize(
    "values",
    [
        [72, 75, 80, 85, 88, 99],
        [96, 97, 98, 99],
        [97, 98, 99],
        [99, 100, 101],
        [-1500, -999, -200, 400],
        [-999, -998, -997, -990],
        [-1, 0, 1, 2],
        [-1, 1, -1, 1],
        [-1, 2, 3],
        [0, 0, 1, 1, 1],
        [1, 10, 100, 1000, 10000],
        [9.99, 19.99, 14.5, 12],
        [990.2, 999.9, 1013],
        [2, 4, 6, 60, 10],
        [1.1834, 1.1902, 1.2011],
    ],
)
def test_ordinary_values_are_not_asked_about(read, values):
    assert read(column(values)).y.tolist() == values


def test_a_declared_code_is_asked_about_even_within_the_range(read):
    assert "'-99' in row 4" in str(asked(read, "# Missing: -99\n" + column([-150, -99, 30, 200])))


@pytest.mark.parametrize("text", ["No data: 0\n{}", "{}Note: 0 means missing\n"])
def test_any_number_may_be_declared_a_code(read, text):
    assert asked(read, text.format(column([2, 0, 6, 8]))).answers["leave out such rows"] == 0


def test_one_answer_does_not_hide_a_second_code_or_drop_another_columns_value(read):
    text = column([1, -999, 2, -888, 3])
    question = asked(read, text, missing=-999)
    kept = [len(read(text, missing=answer)) for answer in question.answers.values()]
    assert kept == [3, 4]
    text = "x,y\n98,1\n99,2\n100,99\n101,4\n103,3\n"
    answer = asked(read, text).answers["leave out such rows"]
    assert read(text, missing=answer).x.tolist() == [98, 99, 101, 103]


@pytest.mark.parametrize(
    ("first", "second", "order", "days"),
    [
        ("188012", "188101", "ymd", 31),
        ("1871.1", "1871.11", "ymd", 31),
        ("20240131", "20240201", "ymd", 1),
        ("2023365", "2024001", "ymd", 1),
        ("2024013118", "2024020106", "ymd", 0.5),
        ("31012024", "01022024", "dmy", 1),
    ],
)
def test_dates_run_together(read, first, second, order, days):
    text = f"x,y\n{first},1\n{second},2\n"
    assert list(asked(read, text).answers.values()) == [order, "no"]
    assert read(text, dates=order).x[1] == days
    assert read(text, dates="no").x[1] == float(second)


POINTS = "name,x,y,note\na,1,2,\nb,2,4,\nc,4,7,\nd,6,8,\n"


@pytest.mark.parametrize(
    "foot",
    [
        "Összesen,13,21,\n",
        ",13,21,\n",
        "Átlag,3.25,5.25,\nSzórás,2.2,2.8,\n",
        "Mean,3.25,5.25,\n95% CI,2,3,\n",
        "Total 2024,13,20,\n",
        "Group A mean,3,5,\n",
        ",3,5,average\n",
    ],
)
def test_a_doubtful_summary_is_asked_about(read, foot):
    assert asked(read, POINTS + foot).option == "totals"
    assert len(read(POINTS + foot, totals="drop")) == 4
    assert len(read(POINTS + foot, totals="keep")) == 4 + foot.count("\n")


def test_summaries_of_each_group_and_at_the_top(read):
    group = "a,1,2\nb,2,4\nc,4,7\n"
    for summary in "Mean,2.3,4.3\nSE,0.9,1.5\n", ",7,13\n":
        assert len(read("name,x,y\n" + 2 * (group + summary), totals="drop")) == 6
    assert len(read(f"name,x,y\n{group}Q1 total,7,13\nd,5,9\n", totals="drop")) == 4
    assert "'World'" in str(asked(read, "name,x,y\nWorld,7,13\n" + group))


@pytest.mark.parametrize("note", ["above the mean", "more than the total", "below average"])
def test_a_remark_is_not_a_label(read, note):
    assert len(read(f"{POINTS}e,7,9,{note}\n")) == 5
    assert len(read(f"note,x,y\n,1,2\n,2,4\n{note},4,7\n")) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_few_letters_among_numbers_are_not_garbled(tmp_path, encoding):
    (tmp_path / "a.csv").write_text("°;µ²\n–1;2\xa0000\n", encoding)
    points = load(tmp_path / "a.csv")
    assert (points.x_name, points.y_name, points.exact()) == ("°", "µ²", [(-1, 2000)])


def test_a_unit_in_every_cell(read):
    points = read("Class 4\nheight,mass\n170 cm,60kg\n180 cm,72.5kg\n")
    assert (points.x_name, points.exact()) == ("height", [(170, 60), (180, 72.5)])
    assert read("1s\t5 m/s2\n2s\t7 m/s2\n").exact() == [(1, 5), (2, 7)]
    assert "'1.8 m' in row 3 and '170 cm'" in str(asked(read, column(["170 cm", "1.8 m"])))


# The numbers below are made up. The layouts are those of public climate and river records.
def test_a_temperature_table_with_repeated_headers_and_footnotes(read):
    header = "                 AnnMean\nYear   Jan  Feb    J-D  D-N  Year\n"
    text = (
        f"   GLOBAL index in 0.01 degrees Celsius   base period: 1951-1980\n\n{header}"
        "1880   -18  -24    -17  ***  1880\n1881   -20  -14     -9  -10  1881\n"
        f"1882    16   14    -11   -9  1882\n\n{header}1883   -29  -37    -17  -19  1883\n"
        "1884   -13 ****   ****  ***  1884\n\nDivide by 100 to get changes in degrees.\n"
        "Example      --      Table Value :      40\n"
    )
    assert read(text, "Year", "J-D").y.tolist() == [-17, -9, -11, -17]
    text = "Means\nYear,J-D,D-N\n1880,-.17,***\n1881,-.09,-.10\n1882,***,***\n"
    assert read(text, "Year", "J-D").y.tolist() == [-0.17, -0.09]


def test_a_gas_record_under_a_long_comment(read):
    text = (
        "# Monthly means, from 1983 to 2024\n# Contact: the lab, room 12\n#\n"
        "# year  month   decimal   average  average_unc\n"
        "  1983      7  1983.542   1626.06         2.41\n"
        "  1983      8  1983.625   1628.07         2.95\n"
        "  1983      9  1983.708   1638.44        -9.99\n"
    )
    assert len(read(text, "decimal", "average")) == 3
    assert len(read(text.replace("year  month", "date"), "column 3", "column 4")) == 3
    assert len(read(text, "decimal", "average_unc", missing=-9.99)) == 2
    assert asked(read, text, "decimal", "average_unc").option == "missing"


def test_a_weather_stations_records(read):
    text = (
        '"STATION","DATE","NAME","PRCP","PRCP_ATTRIBUTES","SNOW","TMAX"\n'
        '"USW01","2020-01-01","HILL, NY US","    0",",,W,2400",,"   50"\n'
        '"USW01","2020-01-02","HILL, NY US","T","T,,W,2400",,"   94"\n'
        '"USW01","2020-01-03","HILL, NY US","   38",",,W,2400","    0",\n'
    )
    points = read(text, "date", "prcp")
    assert points.exact() == [(0, 0), (2, 38)] and "Read as missing: 'T'." in points.notes
    text = (
        "Hill\nLocation: 450900E 207200N, Lat 51.761 Lon -1.262, 63 metres\n"
        "Estimated data is marked with a * after the value.\n"
        "   yyyy  mm   tmax    rain     sun\n              degC      mm   hours\n"
        "   2022   1    8.4    62.8     ---\n   2022   2    3.2*   29.3    50.1#\n"
        "   2022   3    7.7    25.9    80.0#  Provisional\n"
    )
    assert read(text, "mm", "tmax").y.tolist() == [8.4, 3.2, 7.7]


def test_a_river_gauges_record(read):
    text = (
        "# Data for 1 site(s)\n#    TS   parameter   statistic\n#  1490   00060   00003\n#\n"
        "agency_cd\tsite_no\tdatetime\t1490_00060_00003\t1490_00060_00003_cd\n"
        "5s\t15s\t20d\t14n\t10s\n"
        "USGS\t0164\t2020-01-01\t410\tA\nUSGS\t0164\t2020-01-02\tIce\tA\n"
        "USGS\t0164\t2020-01-03\t390\tA:e\n"
    )
    assert read(text, "datetime", "1490_00060_00003").exact() == [(0, 410), (2, 390)]
    with pytest.raises(InputError, match=r"Say which.*'datetime'"):
        read(text)


def test_several_columns_stay_in_step(read):
    text = "a,kind,b,day,y\n1,u,5,2024-01-01,2\n2,v,,2024-01-02,4\n3,,7,2024-01-03,6\n"
    text += "4,<v>,9,2024-01-05,8\n"
    table = read(text, ["a", "B", "day", "kind"], "y")
    assert [table[name].tolist() for name in ("a", "B", "day")] == [[1, 4], [5, 9], [0, 4]]
    assert (table["kind"] == "u").tolist() == [True, False] and table.y.tolist() == [2, 8]
    assert "rows 3, 4" in repr(table) and "&lt;v&gt;" in table._repr_html_()
    with pytest.raises(InputError, match="'kind' holds text"):
        _ = table.x
    assert np.array_equal(read(text, ["a", "b"], "y").x, [[1, 5], [3, 7], [4, 9]])


def test_a_small_bundled_set_needs_no_large_library():
    code = "import sys, lesson_utils; points = lesson_utils.load('seedlings')\n"
    code += "repr(points), points.exact(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "charset_normalizer", "python_calamine", "flint"} & set(loaded)


@pytest.mark.parametrize("label", ["Total", "Mean", "Summe"])
def test_a_label_alone_does_not_leave_out_a_row(read, label):
    text = f"firm,x,y\nShell,10,21\nBP,8,15\nEni,5,11\n{label},9,19\n"
    assert f"Row 5 of a.csv ({label!r}" in str(asked(read, text))
    assert read(text, totals="keep").x.tolist() == [10, 8, 5, 9]


@pytest.mark.parametrize(
    "foot", ["Total,13,21", "Mean,3.25,5.25\nSD,2.22,2.75", "Total 2024,13,21"]
)
def test_a_label_whose_arithmetic_agrees_does(read, foot):
    assert read(POINTS + foot).x.tolist() == [1, 2, 4, 6]


def test_a_label_in_place_of_x_is_a_gap(read):
    assert len(read("x,y\n1,2\n2,4\n4,7\nMean (n = 3),4.3\n")) == 3


@pytest.mark.parametrize(
    "rest",
    [
        "平均,4,7\n標準偏差,3,5\n",
        "Keskihajonta,3.21,4.97\nKeskiarvo,4.4,7.2\n",
        "Écart-type,3.21,4.97\n",
        "Yhteensä,22,7.2\n",
        "f,8,\n,30,36\n",
        "f,8,\nÁtlag,5.0,7.2\n",
    ],
)
def test_statistics_are_known_by_their_arithmetic_in_any_language(read, rest):
    text = f"name,x,y\na,1,2\nb,2,4\nc,4,7\nd,6,8\ne,9,15\n{rest}"
    assert asked(read, text).option == "totals"
    assert read(text, totals="drop").x.tolist() == [1, 2, 4, 6, 9]


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ([1200, 5400, 9999, 2800, 6100, 300], 9999),
        ([-300, 500, -999, 1200, 40], -999),
        ([12, 40, -1, 33, 7, 21], -1),
        ([1, 5, -9, 33, 70], -9),
        ([21, 35, 998, 43, 67], 998),
        ([210, 350, -6999, 430, 670], -6999),
    ],
)
def test_a_code_nearer_to_the_range_or_of_another_form(read, values, code):
    assert asked(read, column(values)).answers["leave out such rows"] == code


def test_a_month_before_its_year(read):
    months = "112023", "122023", "012024"
    assert list(asked(read, column(months)).answers.values()) == ["dmy", "no"]
    assert read(column(months), dates="dmy").y.tolist() == [0, 30, 61]


def test_one_impossible_date_does_not_turn_the_others_into_numbers(read):
    text = column([202311, 202312, 202313, 202401, 202402])
    assert asked(read, text).option == "dates"
    assert "'202313' in row 4 is not a date" in str(asked(read, text, dates="ymd"))
    assert read(text, dates="ymd", missing="202313").y.tolist() == [0, 30, 61, 92]


@pytest.mark.parametrize("cells", [("<60", "~70"), ("5ft 3", "5ft 8"), ("12:30", "13:10")])
def test_a_column_that_cannot_be_read_still_counts_as_a_choice(read, cells):
    with pytest.raises(InputError, match="Say which"):
        read("id,height,other\n1,170,{}\n2,180,{}\n".format(*cells))


@pytest.mark.parametrize("seed", range(5))
def test_any_bytes_that_are_not_text_are_refused_as_no_table(tmp_path, seed):
    (tmp_path / "a.dat").write_bytes(random.Random(seed).randbytes(5000))
    for columns in (), ("x", "y"):
        with pytest.raises(InputError, match="not a table"):
            load(tmp_path / "a.dat", *columns)


def clock_times(count, seed=0):
    minutes = random.Random(seed).sample(range(8 * 60, 17 * 60), count)
    return [f"{minute // 60}{minute % 60:02}" for minute in minutes]


@pytest.mark.parametrize(
    ("cells", "counted"),
    [
        (["2311", "2312", "2401", "2402"], "months"),
        (["11.2023", "12.2023", "01.2024", "02.2024"], "years"),
        (["202351", "202352", "202401", "202402"], "weeks"),
        (["0930", "0945", "1000", "1015"], "minutes"),
        (["8.00", "8.30", "9.00", "9.30"], "minutes"),
        (["2023.3", "2023.4", "2024.1", "2024.2"], "quarters"),
        (clock_times(40), "minutes"),
    ],
)
def test_numbers_that_join_two_fields_are_asked_about(read, cells, counted):
    assert f"end in {counted}" in str(asked(read, column(cells)))
    assert read(column(cells), dates="no").y.tolist() == list(map(float, cells))


@pytest.mark.parametrize(
    "values",
    [
        [0, 10, 20, 30, 40, 50, 100, 150],
        [1.01, 2.03, 3.02, 4.05, 5.04, 6.07],
        [round(1.02 * k, 2) for k in range(1, 21)],
        [*range(1900, 1951), *range(2000, 2021)],
        [1, 2, 3, 4, 11, 12, 13, 14],
    ],
)
def test_ordinary_numbers_are_not_taken_for_two_fields(read, values):
    assert read(column(values)).y.tolist() == values


@pytest.mark.parametrize("foot", ["Mediaani,4.5,7.25", "最大,9.1,15.3\n最小,1.2,2.05"])
def test_a_median_or_an_extreme_under_any_label(read, foot):
    points = "a,1.2,2.05\nb,2.4,4.1\nc,4.5,7.25\nd,6.3,8.4\ne,9.1,15.3\n"
    assert asked(read, f"name,x,y\n{points}{foot}").option == "totals"
    assert len(read(f"name,x,y\n{points}{foot}", totals="drop")) == 5
    assert len(read(f"name,x,y\n{points}e,9.1,15.3\n")) == 6


def test_row_numbers_are_not_taken_for_x(read):
    assert read(",dose,mass\n0,5,6\n1,7,9\n2,8,13\n").exact() == [(5, 6), (7, 9), (8, 13)]
    assert read(",mass\n0,6\n5,9\n10,13\n").x.tolist() == [0, 5, 10]
    text = '"","name","mass"\n"1","a",6\n"2","b",9\n"3","c",13\n'
    with pytest.raises(InputError, match="Say which"):
        read(text)
    assert read(text, "column 1", "mass").x.tolist() == [1, 2, 3]
