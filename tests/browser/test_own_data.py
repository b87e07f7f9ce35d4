import pytest
from playwright.sync_api import expect

from benchmarks.wifi import Wifi
from tests.support import INPUTS, USE_DATA

HEIGHTS = "Class list\n\nname;height;age\nAnn;1,72;20\nBo;;21\nCy;1,80;19\nDi;1,65;22\n".encode(
    "cp1252"
)


def test_from_a_messy_file_to_a_sensible_posterior_that_survives_a_reload(visit):
    lab = visit("example=kid-iq-mean")
    lab.upload("class.csv", HEIGHTS)
    lab.press("height")
    expect(lab.page.locator("#preview")).to_contain_text(
        "n = 3, ȳ = 1.7233, s = 0.07506; 1 missing"
    )
    expect(lab.other_way("Decimal mark")).to_have_value("comma")
    lab.press(USE_DATA, "Use these")
    assert lab.numbers()[0] == pytest.approx(1.72, abs=0.01)
    assert float(lab.slider("ybar").get_attribute("max")) < 3
    assert "1.65" not in lab.page.url
    lab.reload()
    expect(lab.page.locator("[data-part=source]")).to_have_text("from class.csv")
    expect(lab.panel.locator("circle")).to_have_count(3)
    expect(lab.panel.locator("[data-curve=next]")).to_have_count(1)
    lab.press("Use my own data…")
    lab.press("age")
    expect(lab.page.locator("#preview")).to_contain_text("n = 4")


def test_the_data_follow_a_change_of_model_and_a_slider_leaves_them(visit):
    lab = visit()
    lab.paste("c(1.5, 2.5, 4)")
    lab.press(USE_DATA, "Both")
    assert lab.link()["n"] == "3"
    expect(lab.page.locator("[data-part=source]")).to_have_text("from pasted data")
    lab.drag("ybar", 0.5, 0.8)
    expect(lab.page.locator("[data-part=source]")).to_be_empty()
    lab.press("Use pasted data")
    assert float(lab.link()["ybar"]) == pytest.approx(8 / 3)
    other = visit(lab.page.url.partition("?")[2])
    assert other.numbers() == lab.numbers()
    expect(other.page.locator("[data-part=source]")).to_have_text("from a file’s summary")


def test_an_ambiguous_form_asks_and_a_bad_cell_is_named(visit):
    lab = visit()
    lab.paste("1,720\n1,800\n1,650")
    expect(lab.button(USE_DATA)).to_be_disabled()
    lab.press("It is 1.72")
    expect(lab.page.locator("#preview")).to_contain_text("ȳ = 1.7233")
    lab.page.get_by_label("Paste numbers").fill("y\n1\n2\nabsent\n3")
    expect(lab.alert).to_contain_text("row 4")
    lab.press('Count "absent" as missing')
    expect(lab.page.locator("#preview")).to_contain_text("1 missing")


def test_a_failed_load_leaves_the_earlier_data(visit, tmp_path):
    lab = visit()
    lab.paste("1 2 3")
    lab.press(USE_DATA)
    before = lab.link()
    lab.press("Use my own data…")
    for content, cause in [(b"\x00\x01\x02" * 50, ""), (b"1\n" * (11 * 2**20), "20 MB")]:
        (file := tmp_path / f"bad {len(content)}.csv").write_bytes(content)
        lab.page.set_input_files("#file", file)  # far quicker than handing over its bytes
        expect(lab.alert).to_contain_text(cause)
        expect(lab.button(USE_DATA)).to_be_disabled()
    lab.press("Cancel")
    assert lab.link() == before
    expect(lab.panel.locator("circle")).to_have_count(3)


def test_names_stay_text(visit):
    name = "<img src=x onerror=alert(1)>$\\x$"
    lab = visit()
    lab.upload("<i>f.csv", f"{name}\n1\n2\n4\n".encode())
    lab.press(USE_DATA)
    expect(lab.panel.locator("svg .title")).to_have_text(name)
    expect(lab.panel).to_contain_text("<i>f.csv")
    expect(lab.page.locator("main img")).to_have_count(0)
    lab.press("Export")
    lab.page.locator("#export-plot").select_option("panel")
    assert b"<img" not in lab.download("SVG")
    assert f"variable,{name}\r\n" in lab.download("Numbers (CSV)").decode()
    for label in ("Python script", "R script"):
        assert b"onerror" not in lab.download(label)


def test_built_in_data_are_credited(visit):
    lab = visit("model=both")
    lab.press("Use my own data…", "Midge wings")
    expect(lab.panel).to_contain_text("Grogan and Wirth")
    assert lab.link()["n"] == "9"


def test_a_file_dropped_anywhere_on_the_page_is_previewed(visit):
    lab = visit()
    lab.page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["y\\n1\\n2\\n6\\n"], "dropped.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }""")
    expect(lab.page.locator("#preview")).to_contain_text("n = 3, ȳ = 3.00")


def row(lab, place):
    return lab.page.locator(
        "#data-table tr", has=lab.page.get_by_label(f"Use row {place}", exact=True)
    )


def shows(lab, facts):
    expect(lab.page.locator("#preview")).to_contain_text(facts)


def offer(lab, name):
    lab.upload(name, (INPUTS / name).read_bytes())


@pytest.mark.parametrize("phone", [False, True])
def test_rows_are_struck_with_their_reasons_and_a_press_changes_that(visit, phone):
    lab = visit(phone=phone)
    offer(lab, "mean-sd-se.csv")
    shows(lab, "n = 10, ȳ = 172.51, s = 8.956")
    expect(lab.page.locator("th.column")).to_have_text("Height")
    expect(lab.page.locator(".dots circle")).to_have_count(10)
    expect(row(lab, 14).locator("s")).to_have_text(["SD", "8.956"])
    expect(row(lab, 14)).to_contain_text("the sd of the rows above")
    cell = row(lab, 2).locator(".column")
    cell.tap() if phone else cell.dblclick()
    shows(lab, "n = 9")
    expect(row(lab, 2)).to_contain_text("left out by you")
    lab.page.get_by_label("Use row 13").press("Space")
    shows(lab, "n = 10")
    expect(lab.page.get_by_label("Use row 13")).to_be_focused()
    lab.other_way("Also missing").fill("190.1; 159.9")
    lab.page.keyboard.press("Enter")
    lab.press("Use these 8 values")
    assert float(lab.link()["ybar"]) == pytest.approx((1725.1 - 172.5 + 172.51 - 350) / 8)
    lab.reload().press("Use my own data…")
    shows(lab, "2 missing")


def test_a_group_a_difference_counts_a_range_and_a_row(visit):
    lab = visit()
    offer(lab, "two-arms.csv")
    lab.press("before")
    lab.page.get_by_role("combobox", name="Rows").select_option(label="arm is drug")
    lab.other_way("Subtract a column").select_option("after")
    shows(lab, "n = 3, ȳ = 12.00, s = 3.000")
    expect(row(lab, 3)).to_contain_text("arm is not drug")
    lab.other_way("Only these rows").fill("2:4")
    lab.page.keyboard.press("Tab")
    shows(lab, "n = 2, ȳ = 10.50")
    offer(lab, "frequency-table.csv")
    lab.press("score", "It does")
    shows(lab, "n = 20, ȳ = 3.400")
    offer(lab, "series-in-rows.csv")
    lab.other_way("The data run").select_option("apples")
    shows(lab, "n = 4, ȳ = 12.900")
    offer(lab, "year-and-total-rows.csv")
    lab.press("english", "Leave them out", "Use these 4 values")
    assert lab.link()["ybar"] == "5"


def test_pasted_text_can_be_edited_after_a_reload(visit):
    lab = visit()
    lab.paste("1\n2\n6")
    lab.press(USE_DATA)
    lab.reload().press("Use my own data…")
    expect(text := lab.page.get_by_label("Paste numbers")).to_have_value("1\n2\n6")
    text.press("Control+End")
    text.press_sequentially("0", delay=300)
    shows(lab, "n = 3, ȳ = 21.0")
    lab.reload().press("Use my own data…")
    shows(lab, "n = 3, ȳ = 21.0")


@pytest.mark.only("server")
def test_quick_presses_on_a_slow_network_all_count_and_the_file_goes_once(visit, server):
    with Wifi(server.port, round_trip=0.4) as wifi:
        lab, sent = visit(site=wifi.url), []
        lab.page.on("request", lambda r: r.url.endswith("/read") and sent.append(r.headers))
        lab.upload("f", b"a,b\n" + b"".join(b"%d.5,%d\n" % (k, k * k) for k in range(40)))
        lab.press("b")
        for place in (2, 3, 4):
            row(lab, place).click()
        lab.press("Use these 37 values")
        assert sum("reading-ticket" not in headers for headers in sent) == 1 < len(sent)
        assert float(lab.link()["ybar"]) == pytest.approx((20540 - 5) / 37)


def test_a_question_about_series_in_rows_offers_each_row(visit):
    lab = visit()
    lab.upload("fruit.csv", (INPUTS / "series-in-rows.csv").read_bytes())
    lab.press("Across apples")
    expect(lab.page.locator("#preview")).to_contain_text("n = 4, ȳ = 12.9")


@pytest.mark.parametrize("phone", [False, True])
def test_every_column_of_a_wide_table_with_long_notes_can_be_pressed(visit, phone):
    years = range(1960, 1990)
    rows = [["country", *years], *([name, *(k / 2 for k in range(30))] for name in ("A", "B"))]
    note = "\n\nSource: a long note, which must not make the first column any wider"
    lab = visit(phone=phone)
    lab.upload("f", ("\n".join(";".join(map(str, cells)) for cells in rows) + note).encode())
    for year in (1971, 1989, 1960):
        lab.press(str(year))
        expect(lab.page.locator("th.column")).to_have_text(str(year))


def test_two_pasted_columns_open_with_the_offer_of_a_prior_in_view(visit):
    lab = visit("example=sleep", phone=True)
    lab.paste("fed\tcontrol\n12.4\t10.9\n13.1\t11.7\n11.8\t12.3\n14.2\t")
    lab.press("Compare fed with control", "Use these two groups")
    assert (lab.link()["n"], lab.link()["b.n"]) == ("4", "3")
    expect(lab.button("Use these")).to_be_in_viewport(ratio=1)
