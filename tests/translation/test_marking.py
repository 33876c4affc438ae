"""No sentence in the source goes past gettext, even one that no sweep brings onto a page."""

import ast
import re

import pytest
from django.template import engines
from jinja2 import nodes

from tests.processes import ROOT
from tests.translation.pseudo import KEYWORDS, Readable, is_jinja

ROOMS = sorted(
    {path.parent.name for path in ROOT.glob("ratings/*/__init__.py")} - {"management", "migrations"}
)
PROSE = re.compile(r"^\W*[A-Z][a-z]+\W*$|\b[A-Za-z][a-z]+,? (?:[a-z]+|\{\})|\{\} [a-z]{2,}\b")
# What these are given is for a program, a programmer or the server's log.
NOT_FOR_READERS = re.compile(
    r"(log|re|\w+_log)\.\w+|.*\.(execute|split|strftime)|ContextVar|TypeVar|getattr|\w+Error"
    r"|(models\.)?(ForeignKey|OneToOneField|ManyToManyField)|unchecked_link|.*(META|headers)\.\w+"
)


def unmarked_literals(path):
    source = path.read_text(encoding="utf-8")
    lines = source.splitlines()
    if "# no-translate: whole file" in lines:
        return []

    def visit(node):
        if isinstance(node, ast.Call):
            name = ast.unparse(node.func)
            if name in KEYWORDS:
                return
            if NOT_FOR_READERS.fullmatch(name) and not name.endswith("ValidationError"):
                return
        if isinstance(node, ast.JoinedStr | ast.Constant):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            text = "".join(str(getattr(x, "value", "")) if is_text(x) else "{}" for x in parts)
            is_exempt = "# no-translate" in lines[node.lineno - 1] + lines[node.end_lineno - 1]
            if PROSE.search(re.sub(r"<[^>]*>?", "", text)) and not is_exempt:
                yield f"{path.relative_to(ROOT)}:{node.lineno}: {text[:60]}"
            return
        is_docstring = isinstance(node, ast.Expr) and is_text(node.value)
        is_exempt = isinstance(node, ast.stmt) and "# no-translate" in lines[node.lineno - 1]
        is_names = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__"
        if not (is_docstring or is_exempt or is_names or isinstance(node, ast.Assert)):
            for field, value in ast.iter_fields(node):
                is_type = field in ("annotation", "returns", "bases", "slice")
                for child in [] if is_type else value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        yield from visit(child)

    return list(visit(ast.parse(source)))


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def jinja_constants(node):
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    is_gettext = isinstance(node, nodes.Call) and getattr(node.node, "name", "") in KEYWORDS
    for child in node.kwargs if is_gettext else node.iter_child_nodes():
        yield from jinja_constants(child)


def unmarked_text(path):
    source = path.read_text(encoding="utf-8")
    # A class for the layout, and a macro that writes attributes.
    source = re.sub(
        r"(?<=block layout %\})[\w ]+|(?s:\{% macro polling.*?endmacro %\})", "", source
    )
    bare = re.sub(r"(?s)\{#.*?#\}|\{%-? (trans|blocktranslate|comment)\b.*?end\1 -?%\}", "", source)
    if is_jinja(path):
        constants = list(jinja_constants(engines["jinja2"].env.parse(source)))
    else:
        tags = " ".join(re.findall(r"\{\{.*?\}\}|\{%.*?%\}", bare))
        quoted = re.findall(r"""(translate |context |_\()?(["'])(.*?)\2""", tags)
        constants = [text for mark, _, text in quoted if not mark]
    shown = Readable(re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}", " ", bare)).texts
    found = [text for text in shown if re.search("[A-Za-z]{2}", text)]
    found += [text for text in constants if PROSE.search(text)]
    return [f"{path.relative_to(ROOT)}: {' '.join(text.split())[:60]}" for text in found]


@pytest.mark.parametrize("room", [*ROOMS, "admin"])
def test_every_sentence_is_marked_for_translation(room):
    modules = ROOT.glob("ratings/*.py" if room == "admin" else f"ratings/{room}/**/*.py")
    found = [each for path in sorted(modules) for each in unmarked_literals(path)]
    for path in sorted(ROOT.glob(f"templates/{room}/**/*.html")):
        found += unmarked_text(path)
    assert not found, "\n".join(found)
