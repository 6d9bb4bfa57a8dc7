"""Judges generated text: whether it is as good as an author's, and whether a guest could follow it at all."""

from __future__ import annotations

import re

_CODE = re.compile(
    r"counting from 0|\(1 if |, for each |supposing that|“.”|\([^()]*\(| where .* where | for which .* for "
)
_STIFF = re.compile(r"[(“]|\bwhere\b|\bfor (?:each|some|every|which)\b|[Aa]gain and again|\bblank\b|the the")
_OPERATOR = re.compile(r" (?:plus|minus|times|divided by) ")


def is_readable(phrase: str) -> bool:
    """Whether the words for one value or condition are more than a formula read aloud."""
    is_short = len(phrase.split()) <= 30 and phrase.count("(") <= 2 and len(_OPERATOR.findall(phrase)) <= 3
    return is_short and phrase.count(" of ") <= 4 and not _CODE.search(phrase)


def is_plain(text: str) -> bool:
    """Whether some sentences are short and plain enough to take the place of an author's."""
    sentences = re.split(r"(?<=[.:]) ", text)
    if not text or len(sentences) > 4 or len(text.split()) > 36 or _STIFF.search(text) or _CODE.search(text):
        return False
    return all(len(s.split()) <= 24 and s.count(" of ") <= 2 and len(_OPERATOR.findall(s)) <= 2 for s in sentences)
