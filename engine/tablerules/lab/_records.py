"""Writing out each game as it is played."""

from __future__ import annotations

import csv
import json
from fractions import Fraction
from typing import TextIO

from tablerules._base.text import printable
from tablerules.lab._results import Result, seed_text


def write_json_line(file: TextIO, record: Result) -> None:
    file.write(json.dumps(record, ensure_ascii=False) + "\n")


class CsvWriter:
    """Writes a CSV row for each game. It is for a spreadsheet, so seats count from 1, and fractions are decimals."""

    def __init__(self, file: TextIO) -> None:
        self._writer, self._has_heading = csv.writer(file), False

    def __call__(self, record: Result) -> None:
        winners, starter = record["winners"], record["starter"]
        row = {
            "game": _inert(record["game"]),
            "seed": record["seed"],
            "finished": int(record["finished"]),
            "moves": record["moves"],
            "starter": "" if starter is None else starter + 1,
        }
        for seat, (bot, score) in enumerate(zip(record["bots"], record["scores"], strict=True)):
            share = 0 if seat not in winners else 1 if len(winners) == 1 else 1 / len(winners)
            row[f"bot_{seat + 1}"] = _inert(bot)
            row[f"score_{seat + 1}"] = float(Fraction(score)) if isinstance(score, str) else score
            row[f"win_{seat + 1}"] = share if record["finished"] else ""
        row["seed_text"] = _inert(seed_text(record["seed"]))
        if not self._has_heading:
            self._writer.writerow(row)
            self._has_heading = True
        self._writer.writerow(row.values())


def _inert(text: str) -> str:
    """Escape text against injection: terminals obey escape codes, and spreadsheets run what starts like a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
