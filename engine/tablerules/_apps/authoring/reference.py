"""Generates the verbs' entries in `rulesets/schema.json` and `docs/language.md` from their declarations.

`python -m tablerules._apps.authoring.reference`, in the repository, brings both up to date.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from pathlib import Path

from tablerules._compiler.checker.verbs import VERBS
from tablerules._syntax.parse.verbs import manual_rows, step_schemas


def with_verbs_in_schema(text: str) -> str:
    schemas, lines = step_schemas(VERBS), []
    for key, part in schemas["stepKeys"].items():
        rows = [f"        {json.dumps(n)}: {json.dumps(each)}" for n, each in part.items()] if part else []
        lines.append(f"      {json.dumps(key)}: " + ("{\n" + ",\n".join(rows) + "\n      }" if part else "false"))
    made = f'    "verb": {json.dumps(schemas["verb"])},\n    "stepKeys": {{\n' + ",\n".join(lines) + "\n    },\n"
    return re.sub(r'(?ms)^    "verb": .*?\n(?=\n)', lambda _: made, text, count=1)


def with_verbs_in_manual(text: str) -> str:
    return re.sub(r"(?m)^\| verb \|.*\n(?:\|.*\n)*", lambda _: "\n".join(manual_rows(VERBS)) + "\n", text, count=1)


COPIES: dict[str, Callable[[str], str]] = {
    "rulesets/schema.json": with_verbs_in_schema,
    "docs/language.md": with_verbs_in_manual,
}

if __name__ == "__main__":
    for name, updated in COPIES.items():
        Path(name).write_text(updated(Path(name).read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
