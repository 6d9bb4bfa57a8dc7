"""The words of `seen_by` are given their meaning in one module, which all the others ask."""

import ast

from tests.support.paths import ENGINE


def interprets(source):
    """Whether it reads the key's value, or holds the words together, or keeps them on an object."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr == "seen_by":
            return True
        text = ast.unparse(node) if isinstance(node, ast.Compare | ast.Dict | ast.Tuple | ast.Set | ast.List) else ""
        words = sum(f"'{word}'" in text for word in ("all", "owner", "nobody"))
        if words == 3 or (words and isinstance(node, ast.Compare) and "seen_by" in text):
            return True
    return False


def test_only_one_module_interprets_seen_by():
    sources = {path.relative_to(ENGINE).as_posix(): path.read_text(encoding="utf-8") for path in ENGINE.rglob("*.py")}
    suspects = {name: text for name, text in sources.items() if "seen_by" in text or '"nobody"' in text}
    assert [name for name, text in suspects.items() if interprets(text)] == ["_runtime/model/sight.py"]


def test_a_second_reading_would_be_noticed():
    for planted in ("thing.seen_by", 'node["seen_by"].text == "all"', '{"all": 1, "owner": 2, "nobody": 3}'):
        assert interprets(planted)
