"""Imports point one way, and each piece of knowledge stays in its own room."""

import ast
import re
import sys
import tomllib
from pathlib import Path

import pytest

from webapp.link.edits import EDITS
from webapp.link.keys import ATTEMPT_KEYS, INPUT_KEYS, KEYS, STATE_KEYS
from webapp.link.state import Attempt, State
from webapp.models import MODELS, Inputs
from webapp.models.notations import BY_KEY

ROOT = Path(__file__).parent.parent
LAYERS = [
    *(
        "__init__",
        "templating",
        "arithmetic",
        "fields",
        "models",
        "wording",
        "data",
        "maths",
        "practice",
    ),
    *("link", "page", "export", "standalone", "serving", "cli", "__main__"),
]


def sources(folder):
    return sorted((ROOT / folder).rglob("*.py"))


def nodes(path, kind):
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, kind)]


def imports(path):
    package = path.relative_to(ROOT).parts[:-1]
    names = [alias.name for node in nodes(path, ast.Import) for alias in node.names]
    for node in nodes(path, ast.ImportFrom):
        start = package[: len(package) + 1 - node.level] if node.level else ()
        names += [".".join(filter(None, [*start, node.module, a.name])) for a in node.names]
    return names


def libraries(paths):
    return {name.split(".")[0] for path in paths for name in imports(path)}


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("conjugate", {"numpy", "scipy"}),
        ("plots", {"conjugate", "numpy", "orjson", "pandas", "plotnine", "matplotlib"}),
    ],
)
def test_the_library_imports_nothing_of_the_app(folder, allowed):
    assert libraries(sources(folder)) - sys.stdlib_module_names - {folder} == allowed


def test_each_layer_of_the_app_imports_only_earlier_ones():
    for path in sources("webapp"):
        own = LAYERS.index(path.relative_to(ROOT).parts[1].removesuffix(".py"))
        used = [name for name in imports(path) if name.startswith("webapp.")]
        assert not [name for name in used if LAYERS.index(name.split(".")[1]) > own], path
    assert len([*(ROOT / "webapp").glob("*.py")]) <= 6


def test_only_serving_knows_of_shiny_and_one_file_of_its_private_parts():
    web = {"shiny", "starlette", "htmltools", "uvicorn"}
    assert {p.parent.name for p in sources("webapp") if libraries([p]) & web} == {"serving"}
    prying = [p.name for p in sources("webapp") if re.search(r"shiny\S*\._", " ".join(imports(p)))]
    assert prying == ["shiny_private.py"]
    assert scripts_with(r"Shiny\.shinyapp") == ["shiny-private.js"]


def scripts_with(pattern):
    scripts = sorted((ROOT / "webapp/static").glob("*.js"))
    return [path.name for path in scripts if re.search(pattern, path.read_text("utf-8"))]


def test_the_page_reaches_python_only_through_its_transport():
    talkers = scripts_with(r"Shiny\.|XMLHttpRequest|fetch\(|WebSocket|\./shiny-")
    assert all(name.startswith(("shiny-", "transport")) for name in talkers)
    assert "transport.js" in talkers


def test_scripts_know_no_key_and_name_only_edits_that_exist():
    assert not scripts_with(rf"link(\.|\[.)({'|'.join(KEYS)})\b")
    files = [*ROOT.glob("webapp/static/*.js"), *ROOT.glob("webapp/templates/**/*.html")]
    text = "".join(path.read_text("utf-8") for path in [*files, *sources("webapp/page")])
    assert set(re.findall(r'\b(?:edit|move|perform)\(\[?"(\w+)"', text)) <= EDITS.keys()
    assert not [name for name in EDITS if f'"{name}"' not in text]


def test_only_the_scene_hides_the_posterior():
    """The rest of the page can reach an analysis only through `scene.answer`."""
    for path in sources("webapp/page"):
        hides = any(node.attr == "hide" for node in nodes(path, ast.Attribute))
        used = [ast.unparse(node) for node in nodes(path, ast.Attribute)]
        analyses = any(name.endswith(("model.analysis", "Beliefs.of")) for name in used)
        assert hides == (path.name == "scene.py"), path
        assert analyses == (path.name == "scene.py"), path


def test_no_panel_or_edit_asks_for_the_models_name():
    paths = [*sources("webapp/page"), *sources("webapp/link/edits")]
    compared = [ast.unparse(node) for path in paths for node in nodes(path, ast.Compare)]
    assert compared
    assert not [text for text in compared if re.search(f"model.*'({'|'.join(MODELS)})'", text)]


def test_each_key_has_a_field_of_its_name():
    assert INPUT_KEYS.keys() - BY_KEY.keys() == {*Inputs._fields} - {"notations"}
    assert ATTEMPT_KEYS.keys() == {*Attempt._fields}
    assert {*State._fields} - {*STATE_KEYS} == {
        *("model", "inputs", "file", "b", "pins", "attempt", "kept", "scratch")
    }


def test_requirements_txt_lists_the_projects_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert (ROOT / "requirements.txt").read_text().splitlines()[1:] == project["dependencies"]


def test_every_transport_gives_all_that_the_page_calls():
    root = ROOT / "webapp"
    names = re.findall(r"^//   (\w+)", (root / "static/transport.js").read_text("utf-8"), re.M)
    assert names
    for file in ("static/shiny-parent.js", "standalone/static/transport.js"):
        exported = " ".join(re.findall("^export .*", (root / file).read_text("utf-8"), re.M))
        assert {*names} <= {*re.findall(r"\w+", exported)}
