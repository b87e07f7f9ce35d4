"""Pasted text and text files."""

import subprocess
import sys
from pathlib import Path

import pytest

from webapp.data.reading import Choices, Problem
from webapp.data.reading.columns import offered
from webapp.data.reading.reader import Reading, read

HEIGHTS = [1.72, 1.8, 1.65]


def read_text(text: str, **choices) -> Reading:
    return read(text.encode(), Choices(**choices))


def columns(reading: Reading) -> tuple[str, ...]:
    return tuple(offered(reading.table))


def values(text: str, **choices) -> list[float]:
    reading = read_text(text, **choices)
    assert reading.problem is None
    return reading.values.tolist()


def problem(text: str, **choices) -> Problem:
    reading = read_text(text, **choices)
    assert reading.problem is not None
    assert reading.values.size == 0
    return reading.problem


@pytest.mark.parametrize(
    "text",
    [
        "1.72\n1.80\n1.65",
        "1,72\n1,80\n1,65\n",
        "Wing length\n1,72\n1,8\n1,65\n",
        "Wing length of 3 midges\n1.72\n1.8\n1.65\n",
        "1.72\t1.80\t1.65\n",
        "height\t1,72\t1,80\t1,65\n",
        "1.72, 1.80, 1.65",
        "1.72, 1.80, 1.65.",
        "1.72, 1.80, and 1.65.",
        "Lengths: 1.72 1.80 and 1.65",
        "1,72; 1,80 and\n1,65.\n",
        "1.72,1.80,1.65",
        "1,72; 1,80; 1,65",
        "1,72 1,80 1,65",
        "1,72, 1,80, 1,65",
        "  1.72   1.80 1.65  ",
        "1.72\u00a01.80\u00a01.65",
        "1.72, 1.80,\n1.65",
        "1.72 1.80\n1.65",
        "heights\n1.72, 1.80, 1.65",
        "Heights: 1.72, 1.80, 1.65",
        "```\n1.72\n1.80\n１．６５\n```",
        "# height\n1.72e+00\n1.80e+00\n1.65e+00\n",
        "c(1.72, 1.80, 1.65)",
        "x <- c(1.72, 1.80,  # two\n       1.65)\n",
        "[1] 1.72 1.80\n[3] 1.65\n",
        "> x\n[1] 1.72 1.80 1.65\n",
        "[1.72, 1.8, 1.65]",
        "y = np.array([1.72, 1.8, 1.65,])",
        "[1.72 1.8  1.65]",
        '"x"\n"1" 1.72\n"2" 1.8\n"3" 1.65\n',
        '"","x"\n"1",1.72\n"2",1.8\n"3",1.65\n',
        ",0\n0,1.72\n1,1.8\n2,1.65\n",
        "Ann,1.72\nBob,1.8\nMax,1.65\n",
        "Ann 1,72\nBob 1,8\nCy 1,65\n",
        "name,2020\nAnn,1.72\nBob,1.8\nCy,1.65\n",
        "1.72\n1.80\n1.65\n\nSource: class survey, 2020\n",
    ],
)
def test_a_lone_run_of_numbers_needs_no_choices(text):
    assert values(text) == HEIGHTS


TABLE = "id,name,height\n1,Ann,1.72\n2,Bob,1.80\n3,Cy,1.65\n"


@pytest.mark.parametrize("column", ["height", " HEIGHT ", "3"])
@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace(",", ";").replace(".", ","),
        TABLE.replace(",", " | "),
        TABLE.replace(",", "   "),
        TABLE.replace("\n", "\r"),
        TABLE.replace("\n", ",\r\n\r\n"),
        TABLE.replace("Bob", '"Bob, ""B""\nJr"'),
        TABLE.replace("1.72", '"=""1.72"""'),
        TABLE.replace("height\n", "height\n,,(m)\n"),
        TABLE.replace("height\n", "height\n-,-,-\n"),
        "sep=;\n" + TABLE.replace(",", ";"),
        "Class of 2020\nMeasured by: Dr Lee\n\n" + TABLE,
        "# " + TABLE.replace(",", " "),
        "Year,2020\n" + TABLE,
        "# made 2020-01-01, by hand, twice\n" + TABLE,
        TABLE + "Total,,5.17\n",
        TABLE + ",Mean,1.72\n,SD,0.07\n,Max,1.8\n",
        TABLE + "\nLegend\n* rounded\nSource: survey,3,2020\n",
        TABLE.replace(",", " ") + "Measured in May 2020 by the class\n",
        "id  first name  height\n1   Ann Lee     1.72\n2   Bob         1.80\n3   Cy          1.65",
    ],
)
def test_a_table_saved_in_other_ways(text, column):
    assert values(text, column=column) == HEIGHTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    reading = read("Größe;n\n1\u00a0234,5;1\n2;2\n".encode(encoding), Choices(column="Gro\u0308ße"))
    assert reading.values.tolist() == [1234.5, 2]
    assert columns(reading) == ("Größe", "n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("13.357\n14.928\n", [13.357, 14.928]),
        ("−1.5\n+2\n1e3\n.5\n", [-1.5, 2, 1000, 0.5]),
        ("1,234.5\n987\n2,000\n", [1234.5, 987, 2000]),
        ("1.234,5\n987\n2.000\n", [1234.5, 987, 2000]),
        ("1,720\n1,8\n", [1.72, 1.8]),
        ("0,720\n1,800\n", [0.72, 1.8]),
        ("1'234.5\n1\u202f000\n", [1234.5, 1000]),
        ("12%\n13.5 %\n", [12, 13.5]),
        ("c(1,720)", [1, 720]),
        ("1 200, 1 350 and 1 410.", [1200, 1350, 1410]),
        ("12%, 15%, and 14%.", [12, 15, 14]),
        ("c(1L, NA, 3L)", [1, 3]),
        ("170,165,180", [170, 165, 180]),
        ("1 2 3 4\n5 6 7\n8 9 10 11\n", list(range(1, 12))),
        ("7", [7]),
    ],
)
def test_spellings(text, expected):
    assert values(text) == expected


def test_other_columns_settle_the_decimal_mark():
    assert values("a;b\n1.720;1,5\n2.100;2,5\n", column="a") == [1720, 2100]
    assert values("a\tb\n1,720\t1.5\n2,100\t2.5\n", column="a") == [1720, 2100]


def test_an_ambiguous_comma_asks():
    text = "1,720\n1,800\n"
    assert problem(text).choice == "decimal"
    assert '"1,720" in row 1 could be 1.72 or 1720' in problem(text).message
    assert values(text, decimal="comma") == [1.72, 1.8]
    assert values(text, decimal="point") == [1720, 1800]
    assert values(text, separator="comma", column="2") == [720, 800]


@pytest.mark.parametrize(
    ("text", "choice", "words"),
    [
        ("1.5\n1,7\n1.8\n", "decimal", 'row 2 has "1,7"'),
        ("Height, m\n1,72\n1,80\n", "separator", "one number or two"),
        ("980\n1.204\n", "decimal", '"1.204" in row 2'),
        ("1 234\n987\n2 345\n", "separator", "thousands"),
        ("id,x\n1,1,72\n2,1,80\n", "decimal", "one cell more than the names"),
        ("a b\nx 2\nz\ny 8\n", "rows", "Row 3 has 1 cell"),
        ("a,b\n1,2\n3,4\n", "column", '"a", "b"'),
        ('x,y\n1,"a\n2,b\n3,c\n', None, "Row 2 has an unclosed quote"),
        ("", None, "No numbers"),
        ("\x88NG\0\0", None, "binary data"),
    ],
)
def test_problems(text, choice, words):
    assert problem(text).choice == choice
    assert words in problem(text).message


@pytest.mark.parametrize(
    "cell", ["abc", "1.7o", "<5", "inf", "1e999", "TRUE", "2020-01-02", "12:30", "1_0", "#DIV/0!"]
)
@pytest.mark.parametrize("row", [2, 3, 4])
def test_a_cell_that_is_not_a_number_is_named(cell, row):
    cells = ["x", "1.5", "2.5", "3.5"]
    cells[row - 1] = cell
    text = "\n".join(f"{'abcd'[i]},{value}" for i, value in enumerate(cells))
    assert problem(text)[:2] == (f'"{cell}" in row {row} is not a number.', "missing")
    settled = read_text(text, missing=(cell,))
    assert (settled.values.size, settled.missing) == (2, 1)


def test_a_first_cell_is_never_dropped_in_silence():
    assert problem("1.7o\n1.8\n1.65\n").answers[0].value == "1.7o"
    assert problem("height\n1.7o\n1.8\n").answers[0].value == "1.7o"
    assert read_text("abc\n1.8\n1.65\n").notes == ['Row 1 holds the column name, "abc".']
    assert problem("abc\n1.8\n1.65\n", header=0).answers[0].value == "abc"
    assert values("2020\n1.8\n1.65\n", header=1) == [1.8, 1.65]


@pytest.mark.parametrize("cell", ["absent", "about 1.7", "#DIV/0!", "1.7 m"])
def test_a_faulty_cell_under_a_lone_name_is_not_the_header(cell):
    assert problem(f"height\n{cell}\n1.8\n1.65\n").answers[0].value == cell


@pytest.mark.parametrize("last", ["Alien: Resurrection", "Source Code", "#3", "Max", "average"])
def test_a_last_row_that_only_resembles_a_note_is_data(last):
    assert values(f"film,minutes\naverage,90\nUp,96\n{last},109\n") == [90, 96, 109]


def test_missing_marks():
    assert read_text('x\n1\n""\n2\n').missing == 1
    reading = read_text("a,x\np,NA\nq,\nr,1\ns,n/a\nt,-999.0\nu,.\n", missing=("-999",))
    assert (reading.values.tolist(), reading.missing) == ([1], 5)
    assert read_text("NA\n1\n2\n").missing == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("g,x\na,1\nb,4\nMean weight,2.5\n", "row 4: the mean"),
        ("a,1\nb,4\n", "row 1 as data"),
        ("g,x\na,1\nb,5\nTotal,6\n", "row 4: the total"),
        ("id,x\n1,1.5\n2,4\n", 'Used the column "x"'),
        ("1\n\n4\n", "1 empty row"),
    ],
)
def test_what_was_decided_is_said(text, words):
    assert words in " ".join(read_text(text).notes)


def test_years_as_names_between_titles_and_notes():
    text = (
        'HEALTH,,,,\n"Life, years",,,,\n,,,,\n,1960,1961,,1962\nA,70.9,71.2,,71\nB,,70,e,70.5\n'
        "C,68.7,69,,69\n,,,,\nLegend,,,,\ne : Estimate,,,,\n"
    )
    reading = read_text(text, column="1960")
    assert (reading.values.tolist(), reading.missing) == ([70.9, 68.7], 1)
    assert columns(reading) == ("1960", "1961", "1962")
    assert reading.used == Choices(column="1960", decimal="point", separator="comma", header=4)
    assert read(text.encode(), reading.used).values.tolist() == [70.9, 68.7]


def test_other_numbers_as_names():
    assert values("dose,10,20\nA,5.5,6\nB,5,6\n", column="10") == [5.5, 5]
    assert values(",1,2\nA,5.5,6\nB,5,7\n", column="2") == [6, 7]


def test_column_names_are_unique():
    reading = read_text("x,x,,y\n1,2,3,4\n5,6,7,8\n")
    assert columns(reading) == ("x", "x (column 2)", "column 3", "y")


def test_a_block_of_numbers_can_be_one_sample():
    text = "5 2 3\n4 5 6\n"
    assert columns(read_text(text)) == ("column 1", "column 2", "column 3", "all columns")
    assert values(text, column="all columns") == [5, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    "choices", [{"decimal": "dot"}, {"separator": ":"}, {"header": -1}, {"header": 9}]
)
def test_bad_choices_are_named(choices):
    assert problem(TABLE, **choices).choice in choices


def test_text_loads_no_heavy_library():
    code = (
        "import sys; from webapp.data.reading.reader import read; read(b'x\\n1\\n2');"
        "assert not {'pandas', 'pyreadstat', 'python_calamine', 'shiny'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize("top", ["Heights, class 3\nheight,weight", "height,weight\nm,kg"])
def test_two_rows_of_words_over_the_table(top):
    content = f"{top}\n1.7,60\n1.8,70".encode()
    assert columns(read(content)) == ("height", "weight")
    assert read(content, Choices(column="weight")).values.tolist() == [60, 70]


def test_a_header_with_nothing_under_it():
    assert read(b"height,weight\n").problem.message == "No numbers were found."


def test_whole_numbers_in_no_order_are_no_names():
    below = "\nb,1.5,2.5,3.5\nc,2.5,1.5,4.5"
    assert read(f"a,5,3,9{below}".encode(), Choices(column="2")).values.tolist() == [5, 1.5, 2.5]
    assert "name or a value" in str(read(f"a,3,5,9{below}".encode(), Choices(column="2")).problem)


@pytest.mark.parametrize(
    "text",
    [
        "Time,Score,Q1\n2026/10/05 9:10 AM,6 / 10,b\n2026/10/05 9:11 AM,8 / 10,b\n",
        '"When","Score"\n"2026/10/05 9:10 AM","6.00 / 10"\n"2026/10/05 9:11 AM","8.00 / 10"\n',
        "Name,Your height (in cm)?\nAnn,6\nBen,8cm\n",
        "6·0\n8·0\n",
    ],
)
def test_quiz_scores_units_in_a_question_and_raised_points(text):
    assert values(text) == [6, 8]


def test_an_id_beside_other_columns_is_not_the_data():
    assert values("ID,Hours\n1,7.5\n2,6\n4,8\n") == [7.5, 6, 8]
    assert "Bib" in problem("Bib,Time\n104,5:56\n171,4:24\n133,5:08\n").message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (f"Height\tFrequency\n{form % 150}\t2\n{form % 155}\t5\n{form % 160}\t3\n", "classes")
            for form in ("%d ≤ h < 199", "%d to under 199", "%d-", "%d-199 cm")
        ],
        ("Group 1 23.9 24.2 24.3 16.9", "part of the name"),
        ("23. 9 24. 2 24. 3 16. 9", "one number"),
        ("12 450 13 200 11 875", "one number"),
        ("name y\n1 Hal 24.2\n2 Ida 21.1\n# ℹ 10 more rows\n", "leaves out"),
        ("0 46.8\n1 46.4\n   ... \n99 47.7\nName: y, Length: 100, dtype: float64", "leaves out"),
        ("array([1.5, 2.5, 3.5, ..., 7.5, 8.5, 9.5])", "leaves out"),
        ("[1] 1.5 2.5\n [ reached 'max' / getOption(\"max.print\") -- omitted 8 ]", "leaves out"),
        ("The decimal point is at the |\n\n4 | 077\n5 | 123\n", "stem-and-leaf"),
        ("h\n170\n165\n-9\n180\n172\n", "missing value"),
    ],
)
def test_text_that_is_not_plainly_the_values_is_stopped_with_its_cause(text, cause):
    assert cause in problem(text).message


PUPILS = ["Ann,61", "Ben,48", "Cy,55", "Di,70", "Ed,52", "Max,66"]


@pytest.mark.parametrize(
    ("extra", "at"),
    [
        ("Points Possible,100", 0),
        ("Out of,100", 6),
        ("Class average,58.7", 0),
        ("Weight,0.4", 0),
        (",100", 0),
    ],
)
def test_a_mark_sheets_other_rows_are_not_taken_for_pupils(extra, at):
    text = "\n".join(["Name,Exam", *PUPILS[:at], extra, *PUPILS[at:]])
    leave_out, _ = problem(text).answers
    assert values(text, rows=leave_out.value) == [61, 48, 55, 70, 52, 66]
    assert len(values("\n".join(["Name,Exam", *PUPILS[::-1]]))) == 6


@pytest.mark.parametrize(
    "caption", ["Table 2.1 Yields of 20 plots (kg)", "Yields (kg)", "Exercise 4\nThe yields were"]
)
def test_a_caption_above_a_block_changes_nothing(caption):
    block = "23.9 24.2 24.3 16.9 25.6 23.0\n21.1 26.5 21.9 21.3 21.4 24.5\n19.5 27.2\n"
    assert values(f"{caption}\n{block}") == [*map(float, block.split())]


@pytest.mark.parametrize(
    "text",
    [
        "\t1\t2\t3\nA\t0.4\t0.5\t0.6\nB\t0.7\t0.8\t0.9\n",
        "     [,1] [,2] [,3]\n[1,]  0.4  0.5  0.6\n[2,]  0.7  0.8  0.9\n",
    ],
)
def test_a_plate_or_a_matrix_is_pooled_without_its_labels(text):
    assert values(text, column="all columns") == [0.4, 0.5, 0.6, 0.7, 0.8, 0.9]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("n\t20\nmean\t169.25\nsd\t8.632\n", "type its n"),
        ("n = 20, mean = 169.25, sd = 8.632", "type its n"),
        ("Sample size;Average;Standard deviation\n20;169,25;8,632\n", "type its n"),
        ("Min. 1st Qu. Median Mean 3rd Qu. Max.\n16.9 21.4 23.5 23.3 24.8 27.6\n", "type its n"),
        ("4 | 077889\n5 | 0666788\n6 | 012579\n7 | 8\n", "stem-and-leaf"),
        ("Stem | Leaf\n4 | 0 7 7 8 8 9\n5 | 0 6\n6 | 0 1 2 5\n", "stem-and-leaf"),
        ("5:56\n4:24\n5:08\n", '"5:56" is a time'),
        ("g\n9.77 ± 0.05\n9.86 ± 0.05\n9.85 ± 0.05\n", "±"),
        ("age\n45\n31\n-8\n62\n50\n", "-8 in row 4"),
        ("age\n45\n-9\n31\n-8\n62\n20\n", "-9 in row 3"),
        ("Name,Year,Score\nAnn,2,61/80\nBen,1,48/80\nCy,2,55/80\n", "only numbers"),
        ("Runner,Year,Mile\nAnn,2019,5:56\nBen,2021,6:24\nCy,2019,7:08\n", "only numbers"),
        ("age\n45\n31\n-9\n62\n50\n", "missing"),
        ("23.9, 24.2, 21.3, ..., 16.9, 25.0", "leaves out"),
        ("\ty\n0\t46.8\n1\t46.4\n...\t...\n98\t50.1\n99\t52\n", "leaves out"),
        ("Height\tPupils\n140 - < 150\t2\n150 - < 160\t5\n160 - < 170\t3\n", "classes"),
        ("Name,Score\nAnn,6 / 10\nBen,8 / 10\nCy,7 / 10\nDi,85%\n", "not a number"),
        ("0     4\n1     7\n     ..\n98    5\n99    6\nLength: 100, dtype: int64", "leaves out"),
        ("Pay\tFrequency\n1,000-1,249\t2\n1,250-1,499\t5\n", "classes"),
        ("Age\tFrequency\n[10-20)\t2\n[20-30)\t5\n", "classes"),
        ("Jan Feb Mar Apr May\n1949 112 118 132 129 121\n1950 115 126\n", "wrong columns"),
        ("Stem Leaf\n4 0 7 7 8 8\n5 0 6 6\n6 0 1\n", "stem-and-leaf"),
        ("Group 4 12 25 31 18 44", "part of the name"),
    ],
)
def test_what_would_be_read_wrongly_is_asked_about(text, cause):
    assert cause in problem(text).message


def test_values_are_not_taken_for_a_summary_or_for_leaves():
    assert values("id,y\na,1.5\nb,2.7\nc,4.2\nMean,2.8\n") == [1.5, 2.7, 4.2]
    assert values("n,mean,sd\n20,1.5,1\n30,2.7,2\n", column="mean") == [1.5, 2.7]
    assert len(values("Find the mean, median, mode and standard deviation\n3\n5\n8\n1\n9\n")) == 5
    assert values("Mean time (s)\n1.5\n2.7\n") == [1.5, 2.7]
    assert values("id | y\n1 | 12\n2 | 5\n3 | 123\n") == [12, 5, 123]


WITH_IDS = "".join(
    f"{k},{name},{mark}\n"
    for k, name, mark in zip(
        (1043, 2210, 1877, 3051, 1502),
        ("Ann", "Ben", "Cy", "Di", "Ed"),
        (61, 48, 55, 73, 58),
        strict=True,
    )
)


@pytest.mark.parametrize(
    "above",
    [
        ",Out of,100\n",
        ",,100\n",
        ",Max,100\n",
        ",National average,52\n",
        ",Out of,100\n,Class average score,50\n",
        ",SD,12\n",
        ",Date,\n,Points,100\n",
        ",Average,59\n,Highest,73\n,Lowest,48\n",
    ],
)
def test_one_press_leaves_out_all_that_opens_a_mark_sheet(above):
    text = f"ID,Name,Exam\n{above}{WITH_IDS}"
    assert values(text, rows=problem(text).answers[0].value) == [61, 48, 55, 73, 58]


@pytest.mark.parametrize("name", ["Max", "Mark", "Mean Girls", "S.D. Patel"])
def test_an_ordinary_mark_is_a_pupils_whatever_the_name(name):
    assert values(f"Name,Exam\n{name},64\nAnn,61\nBen,48\nCy,55\nDi,73\n")[0] == 64


def test_a_block_is_one_sample_at_one_press():
    text = "38.7 40.4 37.2 36.6 35.9\n34.7 37.6 35.1 37.5 35.6\n"
    assert values(text, column=problem(text).answers[0].value) == [*map(float, text.split())]
    assert not problem("1 40.4 7\n2 37.6 9\n3 35.1 8\n").answers


def test_names_over_row_names_are_no_caption():
    assert values("a b c d e\n1 7 2 3 4 5\n2 9 3 4 5 6\n3 8 1 1 2 2\n", column="a") == [7, 9, 8]


def test_a_plate_with_a_row_of_totals_is_not_pooled():
    text = "\t1\t2\t3\nA\t0.4\t0.5\t0.6\nB\t0.7\t0.8\t0.9\nTotal\t1.1\t1.3\t1.5\n"
    assert "There is no column" in problem(text, column="all columns").message
