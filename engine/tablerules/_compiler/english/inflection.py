"""Small points of English. Plurals and articles come from `inflex`, which is imported when one is first wanted."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from tablerules._base.text import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def label(name: str) -> str:
    """A ruleset's name as words, without the prefix that makes it private."""
    return re.sub(r"[-_]+", " ", name.rpartition(".")[2]).strip()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capital(stopped(text))


def stopped(text: str) -> str:
    text = text.strip()
    return text if not text or re.search(r"[.!?:…][\"”')]*$", text) else f"{text}."


def continuing(text: str) -> str:
    """A sentence, made fit to follow a comma."""
    return text[0].lower() + text[1:] if re.match(r"[A-Z](?:[a-z]| [a-z\d])", text) else text


@lru_cache(maxsize=1024)
def plural(noun: str) -> str:
    """`penalties`, `dice`, `drawn cards`. A noun that is plural already, or is in quotes, stays as it is."""
    from inflex import Noun

    start, space, last = noun.rpartition(" ")
    return start + space + Noun(last).plural() if last.isalpha() else noun


@lru_cache(maxsize=1024)
def singular(noun: str) -> str:
    from inflex import Noun

    start, space, last = noun.rpartition(" ")
    return start + space + Noun(last).singular() if last else noun


def indefinite(noun: str) -> str:
    """`an eight`, `a king`."""
    from inflex import Noun

    return Noun(noun).indefinite()


def in_letters(number: object) -> str:
    return _NUMBERS[number] if type(number) is int and 0 <= number < len(_NUMBERS) else str(number)


def counted(number: object, noun: str) -> str:
    """`1 die`, `3 dice`, `one card`."""
    return f"{number} {noun if str(number) in ('1', 'one') else plural(noun)}"


def is_plural(phrase: str) -> bool:
    head = re.split(r" (?:of|in|for|on|to|who|whose|where|from|that) | \(|, ", phrase)[0]
    last = head.rpartition(" ")[2]
    return phrase == "you" or " and " in head or (last.isalpha() and last.islower() and singular(last) != last)


def be(phrase: str) -> str:
    return f"{phrase} {'are' if is_plural(phrase) else 'is'}"


def does(phrase: str, verb: str) -> str:
    """A subject with its verb."""
    from inflex import Verb

    return f"{phrase} {verb if is_plural(phrase) else Verb(verb).singular()}"


def whose(phrase: str, what: str) -> str:
    if phrase == "you":
        return f"your {what}"
    if phrase.count(" ") > 2:
        return f"the {what} of {phrase}"
    return f"{phrase}' {what}" if phrase.endswith("s") else f"{phrase}'s {what}"


def needs_noun(name: str) -> bool:
    """Whether a name can't stand alone as a noun, as `banked`, `won` and `a` can't."""
    irregular = "laid|won|kept|held|aside|taken|shut|open|spent|drawn|left|lost|some|mine|theirs|extra"
    return bool(re.search(rf"[^e]ed$|^(?:{irregular}|.)$", name))


def spans(numbers: Iterable[Any], word: str = "and") -> str:
    """Numbers, with each run of three or more as `1 to 6`. Words may be among them."""
    runs: list[list[Any]] = []
    for number in numbers:
        if runs and isinstance(number, int) and number - 1 == runs[-1][-1]:
            runs[-1].append(number)
        else:
            runs.append([number])
    return listed([x for run in runs for x in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))], word)
