"""Two groups side by side, or under labels that are written once."""

import re
from html import unescape
from itertools import zip_longest

import pytest

from webapp.data.preview import preview

A = [12.4, 13.1, 11.8, 14.2, 12.9, 13.6, 12.2, 13.9, 13.3, 12.7]  # mean 13.01, sd 0.76
B = [10.9, 11.7, 12.3, 10.4, 11.1]  # mean 11.28, sd 0.74
RIGHT = [10, 13.01, 0, 5, 11.28, 0]


def beside(*columns, names="drug,placebo"):
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join([names, *(",".join(map(str, row)) for row in rows)])


def pressed(text, *labels, **choices):
    """The dialog, after the button with each label, if it is there."""
    shown = preview(text.encode(), choices)
    for label in labels:
        html = shown["parts"]["picks"] + shown["parts"]["result"]
        if found := re.search(rf'value="([^"]*)" data-choice="(\w+)"[^>]*>{label}', html):
            earlier = choices.get("fill", []) if found[2] == "fill" and "data-adds" in html else []
            choices[found[2]] = [*earlier, unescape(found[1])]
            shown = preview(text.encode(), choices)
    return shown


def groups(shown):
    """Each one's n, mean and number of missing values."""
    data = shown["data"]
    _, _, second, missing = data["groups"]
    return pytest.approx([*data["sample"][:2], data["missing"], *second[:2], missing])


@pytest.mark.parametrize(
    "text",
    [
        beside(A, B),
        beside(range(1, 11), A, B, names="plant,drug,placebo"),
        beside(A, B, names='"drug, 5 mg","placebo, 0 mg"'),
        beside([*A, "", 13.01, 0.76], [*B, *[""] * 6, 11.28, 0.74]),
        beside(A, [*B, "", 11.28]),
        beside([*A, 13.01, 0.76], [*B, 11.28, 0.74]),
        beside(A, [*B, "", 11.28, 0.74], names='"drug, 5 mg","placebo, 0 mg"'),
        f"drug,{str(A)[1:-1]}\nplacebo,{str(B)[1:-1]},,,,,".replace(" ", ""),
    ],
)
def test_two_columns_are_two_groups_and_one_loses_no_row_to_the_others_mean(text):
    shown = pressed(text, "Compare drug", "Leave", "Leave")
    assert groups(shown) == RIGHT
    assert [name.split(",")[0] for name in shown["data"]["groups"][:2]] == ["drug", "placebo"]
    assert "columns=" not in re.sub("<[^>]*>", "", shown["parts"]["picks"])
    assert "pair" not in shown["parts"]["result"]


def test_a_gap_within_a_column_is_missing_and_columns_of_one_length_may_be_pairs():
    shown = pressed(beside([1.5, "", 2.5, 5], [4.5, 2, 2.5, "NA"]), "Compare drug")
    assert groups(shown) == [3, 3, 1, 3, 3, 1]
    assert "If each row is a pair" in shown["parts"]["result"]


def test_where_words_name_the_groups_columns_are_not_offered():
    text = beside("aaaaabbbbb", A, A[::-1], names="arm,height,weight")
    assert "columns=" not in pressed(text)["parts"]["picks"]


@pytest.mark.parametrize(
    ("by", "cause"),
    [("columns=drug,1", "the same column"), ("columns=drug,dummy", "no column")],
)
def test_a_wrong_pair_is_named(by, cause):
    assert cause in pressed(beside(A, B), by=[by])["parts"]["result"]


@pytest.mark.parametrize("means", [None, ("", ""), ("a", "b"), ("Mean", "Mean")])
def test_a_label_written_once_heads_its_group_and_a_mean_under_it_is_no_value(means):
    rows = ["group,y"]
    for k, (label, values, mean) in enumerate([("a", A, 13.01), ("b", B, 11.28)]):
        rows += [f"{'' if i else label},{y}" for i, y in enumerate(values)]
        rows += [f"{means[k]},{mean}"] if means else []
    shown = pressed("\n".join(rows), "Leave", "Each label", "Leave", by=["group=a,b"])
    assert groups(shown) == RIGHT


def test_a_unit_in_brackets_under_a_name_joins_it():
    text = beside(["", *range(1, 11)], ["(cm)", *A], names="id,height")
    assert pressed(text)["data"]["column"] == "height (cm)"


@pytest.mark.parametrize("text", ["", "x 1 2 3", "c(1, 2)", "g,y\n,1\n,2", "g,y\na,1\n2"])
def test_filling_a_column_of_anything_else_gives_a_message(text):
    assert 'role="alert"' in pressed(text, fill=["1"], by=["1"])["parts"]["result"]


def test_two_columns_of_labels_are_both_filled():
    text = "site,arm,y\nLeeds,a,5\n,,6\n,b,4\n,,3\nYork,a,7.5\n,,9.5\n,b,2.5\n,,1.5"
    shown = pressed(text, "Each label", "Each label", by=["arm"], where=["site=York"])
    assert groups(shown) == [2, 8.5, 0, 2, 2, 0]


def test_rows_in_neither_group_are_struck_through():
    shown = pressed("arm,y\na,5.1\na,6.3\na,5.9\nb,4.2\nb,4.6\n,3.9", by=["arm"])
    assert shown["parts"]["table"].count("in neither group") == 1


def test_two_columns_that_may_be_counts_are_asked_about():
    text = beside(range(1, 6), [3, 5, 8, 2, 1], [1, 4, 9, 6, 2], names="score,boys,girls")
    assert pressed(text, "Compare boys")["data"] is None
    assert groups(pressed(text, "Compare boys", "They do")) == [19, 50 / 19, 0, 22, 70 / 22, 0]
    assert groups(pressed(text, "Compare boys", "Each cell")) == [5, 3.8, 0, 5, 4.4, 0]


def test_two_columns_share_their_unit_or_are_refused():
    same, other = (beside(["(cm)", *A], [unit, *B]) for unit in ("(cm)", "(m)"))
    assert pressed(same, "Compare drug")["data"]["column"] == "y (cm)"
    assert "different units" in pressed(other, "Compare drug")["parts"]["result"]


@pytest.mark.parametrize("columns", [(A, [*B, "", 11.28]), ([*B, "", 11.28], A)])
def test_a_cell_that_one_column_leaves_out_is_struck_through_alone(columns):
    table = pressed(beside(*columns), "Compare drug", "Leave")["parts"]["table"]
    assert re.findall("<s>(.*?)</s>", table) == ["11.28"]
    assert table.count(" checked") == len(A)


def test_asking_for_one_groups_rows_ends_the_comparison():
    text = beside("aaaaabbbbb", A, names="arm,y")
    shown = pressed(text, by=["arm=a,b"], where=["arm=b"])
    assert shown["data"]["sample"][:2] == pytest.approx([5, 13.14])
    assert "arm=a,b" not in shown["parts"]["picks"]
