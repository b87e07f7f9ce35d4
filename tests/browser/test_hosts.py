"""The app under other servers, and with a Shiny user's own additions."""

import contextlib
import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.dragmeter import lab_hooks, take_hold
from benchmarks.rig import ROOT, Server, free_port, wait_for_port
from tests.support import USE_DATA

pytestmark = pytest.mark.only("server")


@contextlib.contextmanager
def running(command, port, given=b""):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        try:
            process.stdin.write(given)
            process.stdin.close()
            wait_for_port(port, process)
            yield
        finally:
            process.terminate()


def nginx(folder, port, site):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log {folder}/access.log; {temporary}\n{site} }}"
    )
    return running(["nginx", "-e", folder / "log", "-c", folder / "nginx.conf"], port)


def test_shiny_run_serves_the_app(visit):
    with Server("-m", "shiny", "run", "app.py") as other:
        lab = visit(site=other.url)
        lab.type("sigma", "2")
        assert lab.numbers()[0] == 2.46


OWN_OUTPUTS = """
    @render.text
    def above():
        return f"{scene().answer.posterior.probability_above(input.c()):.3f}"

    @render.text
    def clock():
        reactive.invalidate_later(0.2)
        return str(next(ticks))

    @render_page"""


def app_with(extras, reactives, folder):
    code = (
        "from shiny import render, req, ui; import asyncio, itertools; ticks = itertools.count()\n"
    )
    code += (ROOT / "app.py").read_text("utf-8").replace("\n    @render_page", reactives)
    (folder / "app.py").write_text(code.replace("lab_page(visit)", f"lab_page(visit, {extras})"))
    return Server("-m", "shiny", "run", str(folder / "app.py"))


def test_stock_inputs_and_outputs_can_be_added_to_the_graph(visit, tmp_path):
    extras = 'ui.input_numeric("c", "c", 4), ui.output_text("above"), ui.output_text("clock")'
    with app_with(extras, OWN_OUTPUTS, tmp_path) as other:
        lab = visit("n=0", site=other.url)
        expect(lab.page.locator("#above")).to_have_text("0.500")
        lab.page.locator("#c").fill("4.5")
        expect(lab.page.locator("#above")).to_have_text("0.159")
        lab.type("prior_sd", "0.25")
        expect(lab.page.locator("#above")).to_have_text("0.023")
        clock = lab.page.locator("#clock")
        expect(clock).not_to_have_text(clock.inner_text())


SLOW_EFFECT = """
    finished = reactive.value("")

    @reactive.effect
    @reactive.event(input.go)
    async def work():
        run = next(ticks)
        with ui.Progress(0, 100) as progress:
            for k in range(100):
                progress.set(k)
            await asyncio.sleep(8)
        finished.set(f"run {run}")

    @render.text
    def result():
        return finished()

    @render_page"""


def test_a_slow_effect_with_a_progress_bar_runs_once_and_the_page_catches_up(visit, tmp_path):
    extras = 'ui.input_action_button("go", "Go"), ui.output_text("result")'
    with app_with(extras, SLOW_EFFECT, tmp_path) as other:
        lab, reconnections = visit(site=other.url), []
        lab.page.on("websocket", lambda socket: reconnections.append(socket))
        lab.page.locator("#go").click()
        lab.box("sigma").fill("2")
        lab.box("sigma").press("Enter")
        expect(lab.page.locator("#result")).to_have_text("run 0", timeout=30_000)
        expect(lab.page.locator(".headline")).to_contain_text("mean 2.46")
        assert not reconnections


SLOW_OUTPUT = """
    @render.text
    def at_rest():
        req(not request().dragging, cancel_output=True)
        return f"n = {state().inputs.n}"

    @render_page"""


def test_a_slow_output_can_wait_until_the_slider_is_let_go(visit, tmp_path):
    with app_with('ui.output_text("at_rest")', SLOW_OUTPUT, tmp_path) as other:
        lab = visit("n=10", site=other.url)
        output = lab.page.locator("#at_rest")
        expect(output).to_have_text("n = 10")
        before = lab.page.locator(".headline").inner_text()
        take_hold(lab.page, lab_hooks("n"))(0.9)
        expect(lab.page.locator(".headline")).not_to_have_text(before, use_inner_text=True)
        expect(output).not_to_have_class(re.compile("recalculating"))
        expect(output).to_have_text("n = 10")
        lab.page.mouse.up()
        expect(output).to_have_text(f"n = {lab.link()['n']}")


# What Shiny Server's own proxy does: it adds a secret, and passes only its own socket's path.
HOST = """server {{
    listen 127.0.0.1:{port};
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header Shiny-Shared-Secret sesame;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection upgrade;
    location /lab/ {{ proxy_pass http://127.0.0.1:{behind}/; }}
    location /lab/websocket/ {{ return 404; }}
    location /lab/__sockjs__/ {{ proxy_pass http://127.0.0.1:{behind}/websocket/; }}
    location /lab/__assets__/ {{ return 200 ""; }}
    location /lab/__assets__/shiny-server-client.min.js {{
        return 200 "preShinyInit = () => Shiny.createSocket = () => new WebSocket('__sockjs__/')";
    }}
}}"""


@pytest.mark.needs("nginx")
@pytest.mark.needs("SockJSAdapter.py")
def test_under_shiny_servers_adapter(visit, tmp_path):
    port, behind = free_port(), free_port()
    settings = dict.fromkeys(("logFilePath", "pandocPath", "gaTrackingId", "disableProtocols"), "")
    settings |= {"appDir": str(ROOT), "port": behind, "sharedSecret": "sesame"}
    settings |= {"reconnect": True, "sanitizeErrors": True}
    adapter = [sys.executable, shutil.which("SockJSAdapter.py")]
    with (
        running(adapter, behind, json.dumps(settings).encode()),
        nginx(tmp_path, port, HOST.format(port=port, behind=behind)),
    ):
        lab = visit("sigma=2", site=f"http://127.0.0.1:{port}/lab/")
        assert lab.numbers()[0] == 2.46
        lab.upload("y.csv", b"1\n2\n6\n")
        lab.press(USE_DATA, "Export")
        assert lab.link()["ybar"] == "3"
        assert lab.download("PDF").startswith(b"%PDF")


def documented_site(port, one, two):
    """docs/nginx.conf on loopback, beside a default site like Debian's."""
    site = (ROOT / "docs" / "nginx.conf").read_text()
    site = site.replace(":8001", f":{one.port}").replace(":8002", f":{two.port}")
    site = site.replace("listen 80", f"listen 127.0.0.1:{port}").replace("listen [::]:80;", "")
    return (
        f"server {{ listen 127.0.0.1:{port} default_server; server_name _; return 404; }}\n{site}"
    )


@pytest.mark.needs("nginx")
def test_nginx_takes_long_links_and_cookies_and_keeps_nothing(visit, server, tmp_path):
    port = free_port()
    with nginx(tmp_path, port, documented_site(port, server, server)):
        for kind in ("client_body", "proxy"):  # now any use of the disk fails its request
            (tmp_path / kind).rmdir()
            (tmp_path / kind).touch()
        lab = visit("title=secret&utm_x=" + "x" * 30_000, site=f"http://127.0.0.1:{port}/lab/")
        crumbs = [{"name": name, "value": "x" * 3000, "url": lab.page.url} for name in "abc"]
        lab.page.context.add_cookies(crumbs)
        lab.page.reload()
        lab.type("sigma", "2")
        assert lab.numbers()[0] == 2.46
        lab.upload("secret.csv", b"secret\n" + b"1\n3\n" * 100_000)
        lab.press(USE_DATA, "Export")
        assert lab.link()["n"] == "200000"
        assert lab.download("PNG").startswith(b"\x89PNG")
    for log in ("access.log", "log"):
        assert "/lab/" not in (tmp_path / log).read_text()


REWRITES_HOST = """server {{
    listen 127.0.0.1:{port};
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection upgrade;
    proxy_set_header Sec-Fetch-Site "";  # as on plain HTTP, away from localhost
    location /lab/ {{ proxy_pass http://127.0.0.1:{behind}/; }}
}}"""


@pytest.mark.needs("nginx")
def test_behind_a_proxy_that_rewrites_host(visit, server, tmp_path):
    assert not visit().page.context.cookies()
    port = free_port()
    with nginx(tmp_path, port, REWRITES_HOST.format(port=port, behind=server.port)):
        lab = visit(site=f"http://127.0.0.1:{port}/lab/")
        lab.type("sigma", "2")
        assert lab.numbers()[0] == 2.46
        lab.upload("y.csv", b"1\n2\n6\n")
        lab.press(USE_DATA)
        assert lab.link()["ybar"] == "3"


@pytest.mark.needs("nginx")
def test_behind_nginx_a_server_dies_mid_drag(visit, tmp_path):
    with Server() as one, Server() as two:
        port = free_port()
        with nginx(tmp_path, port, documented_site(port, one, two)):
            lab = visit("n=500", site=f"http://127.0.0.1:{port}/lab")
            assert re.search(r"/lab/\?.*n=500", lab.page.url)
            lab.drag("ybar", 0.5, 0.6, release=False)
            (busy,) = (
                s
                for s in (one, two)
                if lab.page.request.get(f"{s.url}health").json()["connections"]
            )
            busy.kill()
            box = lab.slider("ybar").bounding_box()
            lab.page.mouse.move(box["x"] + 0.9 * box["width"], box["y"] + 10, steps=5)
            expect(lab.headline).to_contain_text(re.compile(r"mean 8\.\d"))
            lab.page.mouse.up()
            lab.upload("big.csv", b"1\n3\n" * 400_000)
            lab.press(USE_DATA, "Export")
            assert lab.link()["n"] == "800000"
            assert lab.download("PDF").startswith(b"%PDF")
