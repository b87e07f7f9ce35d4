"""The edition with no server: its numbers, its loading, and where it can be put."""

import html
import io
import itertools
import json
import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlencode

import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.rig import static_host
from tests.recording import links
from tests.support import USE_DATA
from webapp.data.preview import preview
from webapp.data.reading import ENCODINGS
from webapp.page.opening import first_reply
from webapp.page.request import ON_A_LAPTOP
from webapp.standalone import calls

pytestmark = pytest.mark.only("site")
STATES = min(200 * int(os.environ.get("ROUNDS", 1)), 4000)
OPEN = """async (queries) => {
    const { call } = await (await ours("transport.js")).python;
    return Promise.all(queries.map((query) => call("open_link", { query, sizes: {} })));
}"""

EXPORT = """async (wanted) => {
    const { call } = await (await ours("transport.js")).python;
    return Promise.all(wanted.map((one) => call("export", one)));
}"""


def printed(reply):
    """All that can be read: text, descriptions, LaTeX and boxes, but no drawing's coordinates."""
    texts = {
        name: re.findall(r'aria-label="([^"]*)"|>([^<]+)', f">{html}")
        for name, html in reply["parts"].items()
    }
    return texts | {"boxes": reply["state"]["link"], "to copy": reply["to_copy"]}


@pytest.mark.timeout(0)
@pytest.mark.sweep
def test_every_printed_number_is_the_servers(visit):
    queries = [urlencode(link) for link in itertools.islice(links(), STATES)]
    replies = map(json.loads, visit().page.evaluate(OPEN, queries))
    differing = {
        (query, name): (there, here[name])
        for query, reply in zip(queries, replies, strict=True)
        for here in [printed(first_reply(query, ON_A_LAPTOP))]
        for name, there in printed(reply).items()
        if there != here[name]
    }
    assert not differing


@pytest.mark.timeout(0)
@pytest.mark.sweep
def test_every_state_exports_as_on_the_server(visit):
    """Any of them may call for a module that the build did not see in use."""
    states = (first_reply(urlencode(link), ON_A_LAPTOP)["state"] for link in links())
    wanted = [
        {"request": {"state": state}, "kind": kind}
        for state in itertools.islice(states, STATES // 2)
        for kind in ("csv", "py", "R", "svg")
    ]
    for one, text in zip(wanted, visit().page.evaluate(EXPORT, wanted), strict=True):
        there, here = json.loads(text), json.loads(calls.export(json.dumps(one)))
        assert there == here if one["kind"] in ("py", "R") else there.keys() == here.keys()


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("when", "Größe"), *((pd.Timestamp("2020-01-01"), y) for y in (1.5, 2.5, 4))]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.sweep
def test_files_are_read_as_the_server_reads_them(visit):
    table = "Größe;x\n−1,5;a\n2,5;b\nNA;c\n"
    files = [
        table.replace("−", "-").encode("cp1252"),
        table.encode("utf-16"),
        table.encode("utf-8-sig"),
    ]
    files += [workbook(), (Path(__file__).parents[1] / "reading/heights.xls").read_bytes()]
    files += [b"1.2500000000000\n3.0000000000000\n" * 100_000]  # enough for a Python of its own
    lab = visit()
    for k, content in enumerate(files):
        lab.upload(f"file {k}", content)
        parts = preview(content, {})["parts"]
        for name in ("result", "table"):
            words = " ".join(html.unescape(re.sub("<[^>]*>", "", parts[name])).split())
            expect(lab.page.locator(f"[data-shows={name}]")).to_have_text(words, timeout=90_000)
    for encoding in ENCODINGS:
        name = "".join(letter for letter in "éłжωşאع高한" if letter.encode(encoding, "ignore"))
        lab.upload(encoding, f"{name}\n1\n2\n".encode(encoding))
        lab.other_way("Encoding").select_option(encoding)
        expect(lab.page.locator("th.column")).to_have_text(name)


def test_files_that_it_cannot_read_are_named_with_what_to_do(visit):
    lab, stata = visit(), io.BytesIO()
    pd.DataFrame({"y": [1.0, 2.0]}).to_stata(stata)
    for content, advice in [
        (stata.getvalue(), "Save it from Stata as CSV"),
        (b"$FL2" + bytes(200), "Save it from SPSS as CSV"),
        (b"RDX3\nX\n" + bytes(50), "write.csv"),
        (b"PK\x03\x04" + bytes(50), "damaged"),
    ]:
        lab.upload("data", content)
        expect(lab.alert).to_contain_text(advice)


def held_back(lab, site, query):
    held = []
    lab.page.route("**/*-python-*.bin", lambda route: held.append(route))
    lab.page.goto(f"{site.url}{query}")
    expect(lab.notice).to_contain_text(re.compile(r"Loading: [1-9] of \d MB"))
    return held[0]


def test_while_it_loads_the_page_is_drawn_and_keeps_each_move(visit, site):
    lab = visit(wait=False)
    part = held_back(lab, site, "")
    expect(lab.headline).to_contain_text("mean 7.26")
    lab.type("sigma", "2")
    lab.slider("n").press("End")
    expect(lab.notice).to_contain_text("out of date")
    part.continue_()
    assert (lab.link()["sigma"], lab.link()["n"], lab.numbers()[0]) == ("2", "1000", 6.622)


def test_while_it_loads_no_other_links_numbers_show(visit, site):
    lab = visit(wait=False)
    part = held_back(lab, site, "?example=midge&n=oops&slide1.n=3")
    assert not re.search(r"\d", lab.page.locator(".explorer").inner_text())
    expect(lab.box("n")).to_be_hidden()
    lab.press("Present")
    assert "example=midge" in lab.page.url
    part.continue_()
    assert {"present": "1", "source": "midge", "slide1.n": "3"}.items() <= lab.link().items()
    expect(lab.alert).to_contain_text("n must be a number")


def test_a_move_and_a_reload_while_it_loads_keep_the_link(visit, site):
    lab = visit(wait=False)
    held_back(lab, site, "?example=kid-iq-mean")
    lab.press("Present")
    lab.page.unroute_all(behavior="ignoreErrors")
    lab.page.reload()
    assert (lab.numbers()[0], lab.link()["present"]) == (86.73, "1")


def test_a_part_that_cannot_be_fetched_is_named(visit, site):
    lab = visit(wait=False)
    lab.page.route("**/*-modules-*.bin", lambda route: route.fulfill(status=404))
    lab.page.reload()
    expect(lab.notice).to_contain_text(
        re.compile("could not start: .*modules.* could not be fetched")
    )


def test_a_second_visit_needs_no_network(visit, site):
    with static_host(site.root) as host:
        url = f"{host.url}course/lab/"
        lab = visit(site=url, service_workers="allow")
        lab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    lab.page.context.new_cdp_session(lab.page).send("Network.clearBrowserCache")
    lab.page.goto(f"{url}?sigma=2")
    assert lab.numbers()[0] == 2.46


@pytest.mark.parametrize("name", ["*modules*", "index.html"])
def test_a_visit_in_the_middle_of_an_upload_does_no_lasting_harm(visit, site, tmp_path, name):
    shutil.copytree(site.root / "course/lab", tmp_path / "lab")
    (part,) = (tmp_path / "lab").glob(name)
    whole = part.read_bytes()
    part.write_bytes(whole[: len(whole) // 2])
    keep = """async () => {
        const { installing } = await navigator.serviceWorker.register("keeper.js");
        while (!["redundant", "activated"].includes(installing.state))
            await new Promise((changed) => (installing.onstatechange = changed));
        return installing.state;
    }"""
    with static_host(tmp_path) as host:
        url = f"{host.url}lab/"
        lab = visit(site=f"{url}licences.txt", service_workers="allow", wait=False)
        assert lab.page.evaluate(keep) == "redundant"
        part.write_bytes(whole)
        assert lab.page.evaluate(keep) == "activated"
    lab.page.goto(f"{url}?sigma=2")
    assert lab.numbers()[0] == 2.46


def test_the_one_file_works_from_disk_and_says_why_a_link_will_not_travel(visit, site):
    lab = visit("example=midge", site=(site.root / "lab.html").as_uri(), offline=True)
    lab.paste("1 2 6")
    lab.press(USE_DATA)
    assert lab.reload().link()["ybar"] == "3"
    lab.press("Export")
    assert lab.download("PNG").startswith(b"\x89PNG")
    lab.press("Close", "Share")
    expect(lab.page.get_by_text("This link will not travel")).to_be_visible()


def test_on_a_real_host_share_gives_a_qr_code(visit, site):
    lab = visit("n=7", site=site.url.replace("127.0.0.1", "localhost."))
    lab.press("Share")
    expect(lab.page.locator("#qr")).to_be_visible()
    assert lab.page.locator("#qr").evaluate("image => image.decode().then(() => true)")


@pytest.mark.parametrize(
    ("path", "sandbox"), [("course/lab/", ""), ("lab.html", "sandbox=allow-scripts")]
)
def test_it_works_in_another_sites_frame(visit, site, path, sandbox):
    source = f"http://127.0.0.1:{site.port}/{path}?sigma=2"
    (site.root / "page.html").write_text(f'<iframe src="{source}" {sandbox} width=1200 height=700>')
    frame = visit(site=f"http://localhost:{site.port}/page.html", wait=False).page.frame_locator(
        "iframe"
    )
    expect(frame.locator(".headline")).to_contain_text("2.46", timeout=90_000)
    frame.get_by_label("Example", exact=True).select_option("mean-3")
    expect(frame.locator(".headline")).to_contain_text("0.0317")


@pytest.mark.parametrize("query", ["source=simulated", "b.n=4", "belief=1", "editing=1"])
def test_a_link_opens_at_its_top_and_leaves_a_course_page_where_it_is(visit, site, query):
    source = f"http://127.0.0.1:{site.port}/course/lab/?{query}"
    tag = f'<iframe src="{source}" width=1200 height=500 style="margin-top: 600px">'
    (site.root / "notes.html").write_text(tag)
    page = visit(site=f"http://127.0.0.1:{site.port}/notes.html", wait=False).page
    frame = page.frame_locator("iframe")
    expect(frame.locator(".headline")).to_be_visible(timeout=90_000)
    assert frame.locator(".controls").evaluate("column => column.scrollTop + scrollY") == 0
    assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "BODY"]
