import pytest
from playwright.sync_api import expect

HEIGHTS = "Class list\n\nname;height;age\nAnn;1,72;20\nBo;;21\nCy;1,80;19\nDi;1,65;22\n".encode(
    "cp1252"
)


def test_from_a_messy_file_to_a_sensible_posterior_that_survives_a_reload(visit):
    lab = visit("example=kid-iq-mean")
    lab.upload("class.csv", HEIGHTS)
    lab.page.get_by_role("combobox", name="Column").select_option("height")
    expect(lab.page.locator("#preview")).to_contain_text(
        "n = 3, ȳ = 1.7233, s = 0.07506; 1 missing"
    )
    expect(lab.page.get_by_label("Decimal mark")).to_have_value("comma")
    lab.press("Use these data", "Use these")
    assert lab.numbers()[0] == pytest.approx(1.72, abs=0.01)
    assert float(lab.slider("ybar").get_attribute("max")) < 3
    assert "1.65" not in lab.page.url
    lab.reload()
    expect(lab.page.locator(".source")).to_have_text("from class.csv")
    expect(lab.panel.locator("circle")).to_have_count(3)
    expect(lab.panel.locator("[data-curve=next]")).to_have_count(1)
    lab.press("Use my own data…")
    lab.page.get_by_role("combobox", name="Column").select_option("age")
    expect(lab.page.locator("#preview")).to_contain_text("n = 4")


def test_the_data_follow_a_change_of_model_and_a_slider_leaves_them(visit):
    lab = visit()
    lab.paste("c(1.5, 2.5, 4)")
    lab.press("Use these data", "Both")
    assert lab.link()["n"] == "3"
    expect(lab.page.locator(".source")).to_have_text("from pasted data")
    lab.drag("ybar", 0.5, 0.8)
    expect(lab.page.locator(".source")).to_have_text("from the sliders")
    lab.press("Use pasted data")
    assert float(lab.link()["ybar"]) == pytest.approx(8 / 3)
    other = visit(lab.page.url.partition("?")[2])
    assert other.numbers() == lab.numbers()
    expect(other.page.locator(".source")).to_have_text("from a file’s summary")


def test_an_ambiguous_form_asks_and_a_bad_cell_is_named(visit):
    lab = visit()
    lab.paste("1,720\n1,800\n1,650")
    expect(lab.button("Use these data")).to_be_disabled()
    lab.page.get_by_label("Decimal mark").select_option("comma")
    expect(lab.page.locator("#preview")).to_contain_text("ȳ = 1.7233")
    lab.page.get_by_label("Paste numbers").fill("y\n1\n2\nabsent\n3")
    expect(lab.alert).to_contain_text("row 4")
    lab.press("Count “absent” as missing")
    expect(lab.page.locator("#preview")).to_contain_text("1 missing")


def test_a_failed_load_leaves_the_earlier_data(visit):
    lab = visit()
    lab.paste("1 2 3")
    lab.press("Use these data")
    before = lab.link()
    for content, cause in [(b"\x00\x01\x02" * 50, ""), (b"1\n" * (11 * 2**20), "20 MB")]:
        lab.upload("bad.csv", content)
        expect(lab.alert).to_contain_text(cause)
        expect(lab.button("Use these data")).to_be_disabled()
    lab.press("Close")
    assert lab.link() == before
    expect(lab.panel.locator("circle")).to_have_count(3)


def test_names_stay_text(visit):
    name = "<img src=x onerror=alert(1)>$\\x$"
    lab = visit()
    lab.upload("<i>f.csv", f"{name}\n1\n2\n4\n".encode())
    lab.press("Use these data")
    expect(lab.panel.locator("svg .title")).to_have_text(name)
    expect(lab.panel).to_contain_text("<i>f.csv")
    expect(lab.page.locator("main img")).to_have_count(0)
    lab.press("Export")
    lab.page.locator("#export-plot").select_option("panel")
    assert b"<img" not in lab.download("SVG")
    for label in ("Numbers (CSV)", "Python script", "R script"):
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
