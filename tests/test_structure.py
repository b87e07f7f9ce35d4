"""Imports point one way, and only the models know which model they are."""

import ast
import sys
from pathlib import Path

import pytest

from webapp.models import MODELS

ROOT = Path(__file__).parent.parent


def nodes(folder):
    return [
        node
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
    ]


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("conjugate", {"numpy", "scipy"}),
        ("plots", {"conjugate", "numpy", "orjson", "pandas", "plotnine", "matplotlib"}),
    ],
)
def test_imports_point_one_way(folder, allowed):
    found = nodes(folder)
    names = {alias.name for node in found if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in found if isinstance(node, ast.ImportFrom) and not node.level}
    assert {name.partition(".")[0] for name in names} - sys.stdlib_module_names == allowed


def test_no_panel_or_lesson_asks_for_the_models_name():
    compared = [
        node
        for folder in ("webapp/panels", "webapp/lessons")
        for node in nodes(folder)
        if isinstance(node, ast.Compare)
    ]
    assert compared
    assert not [
        text
        for text in map(ast.unparse, compared)
        if "model.name" in text or any(f"model == '{m}'" in text for m in MODELS)
    ]
