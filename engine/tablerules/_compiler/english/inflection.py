"""English inflection: plurals, articles, agreement and punctuation. `inflex` is imported on first use."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Literal

from tablerules._base.disk_memo import memoized_on_disk
from tablerules._base.text import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def label(name: str) -> str:
    """A ruleset's name as words, without the prefix that makes it private."""
    return re.sub(r"[-_]+", " ", name.rpartition(".")[2]).strip()


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capital(with_full_stop(text))


def with_full_stop(text: str) -> str:
    """The text with a full stop, unless it is empty or ends in punctuation already."""
    text = text.strip()
    return text if not text or re.search(r"[.!?:…][\"”')]*$", text) else f"{text}."


def continuing(text: str) -> str:
    """A sentence with its first capital lowered, where that is safe, so that it can follow a comma."""
    return text[0].lower() + text[1:] if re.match(r"[A-Z](?:[a-z]| [a-z\d])", text) else text


@lru_cache(maxsize=4096)
@memoized_on_disk()
def _inflected(word: str, form: Literal["plural", "singular", "indefinite", "verb"]) -> str:
    from inflex import Noun, Verb

    return Verb(word).singular() if form == "verb" else getattr(Noun(word), form)()


def plural(noun: str) -> str:
    """A noun's plural: `penalties`, `dice`, `drawn cards`. One that is plural already, or in quotes, is unchanged."""
    start, space, last = noun.rpartition(" ")
    return start + space + _inflected(last, "plural") if last.isalpha() else noun


def singular(noun: str) -> str:
    start, space, last = noun.rpartition(" ")
    return start + space + _inflected(last, "singular") if last else noun


def indefinite(noun: str) -> str:
    """A noun with its indefinite article: `an eight`, `a king`."""
    return _inflected(noun, "indefinite")


def in_letters(number: object) -> str:
    """A whole number up to twelve as a word, with "no" for 0. Anything else is given as it prints."""
    return _NUMBERS[number] if type(number) is int and 0 <= number < len(_NUMBERS) else str(number)


def has_number(text: str, number: int) -> bool:
    """Whether a text has this number, in figures or in letters."""
    return bool(re.search(rf"\b(?:{abs(number)}|{in_letters(number)})\b", text.lower().replace(",", "")))


def counted(number: object, noun: str) -> str:
    """A number with a noun that agrees with it: `1 die`, `3 dice`, `one card`."""
    return f"{number} {noun if str(number) in ('1', 'one') else plural(noun)}"


def is_plural(phrase: str) -> bool:
    """Whether a noun phrase takes a plural verb, judged by its head noun."""
    head = re.split(r" (?:of|in|for|on|to|who|whose|where|from|that) | \(|, ", phrase)[0]
    last = head.rpartition(" ")[2]
    return phrase == "you" or " and " in head or (last.isalpha() and last.islower() and singular(last) != last)


def has_plural(phrase: str) -> bool:
    """Whether either of the first two words after an article is a plural: "your turns taken", "the kept dice"."""
    return any(word.isalpha() and singular(word) != word for word in phrase.split()[1:3])


def be(phrase: str) -> str:
    """A subject followed by "is" or "are", whichever agrees."""
    return f"{phrase} {'are' if is_plural(phrase) else 'is'}"


def does(phrase: str, verb: str) -> str:
    """A subject followed by the form of a verb that agrees with it."""
    return f"{phrase} {verb if is_plural(phrase) else _inflected(verb, 'verb')}"


def possessive(phrase: str, what: str) -> str:
    """A possessive: `your hand`, `the dealer's hand`, or `the hand of ...` for a long owner."""
    if phrase == "you":
        return f"your {what}"
    if phrase.count(" ") > 2:
        return f"the {what} of {phrase}"
    return f"{phrase}' {what}" if phrase.endswith("s") else f"{phrase}'s {what}"


def needs_noun(name: str) -> bool:
    """Whether a name can't stand alone as a noun, as `banked`, `won` and `a` can't."""
    irregular = "laid|won|kept|held|aside|taken|shut|open|spent|drawn|left|lost|some|mine|theirs|extra|up|down"
    return bool(re.search(rf"[^e]ed$|^(?:{irregular}|.)$", name))


def spans(numbers: Iterable[Any], word: str = "and") -> str:
    """Numbers as a list in words, with each run of three or more as `1 to 6`. Words may be among them."""
    runs: list[list[Any]] = []
    for number in numbers:
        if runs and isinstance(number, int) and number - 1 == runs[-1][-1]:
            runs[-1].append(number)
        else:
            runs.append([number])
    return listed([x for run in runs for x in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))], word)
