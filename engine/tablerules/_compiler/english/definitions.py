"""Describes moves, rules, the score and the winner in English."""

from __future__ import annotations

from dataclasses import replace

from tablerules._base.text import listed
from tablerules._base.value_types import FLAG, NONE
from tablerules._compiler.english.inflection import be, capital, counted, in_letters, label, plural, sentence
from tablerules._compiler.english.items import Headword, Item, Verbatim, with_lead_in
from tablerules._compiler.english.meanings import ME, Meaning, placeholder
from tablerules._compiler.english.step_sentences import StepWriter
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Scalar, Seq

_SIGNS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
_MODIFIERS = {"third": "divide by three", "quarter": "divide by four"}
_THEN = {"+": "add", "-": "take off", "*": "multiply by"}
_AGAIN = "You then choose again."
_CHOICES = ("one_of", "some_of", "pair_of", "matching", "arithmetic")


class DefinitionWriter(StepWriter):
    """Describes whole definitions as `Item`s, by their authors' prose where that is true, or else by generated text."""

    def move(self, node: Map, free: bool = False) -> Item:
        form, about = Verbatim(self.graph.forms[node]), self.prose.about(node)
        if node in self.told or node in self.coming:
            return Item([form, ": As above." if node in self.told else ": As below."])
        self.told.add(node)
        parts = [Item([about])] if about else []
        for name, choice in access.definitions(node, "choose"):
            parts += self._choice(name.text, choice, bool(about) and not self.full)
        parts += self._conditions(node) + self._limits(node, free and bool(about))
        done = self.covered(node.get("do"), node) if about else self.steps(node.get("do"))
        if "if_wrong" in node:
            wrong = self.covered(node["if_wrong"], node, False) if about else self.steps(node["if_wrong"])
            done = with_lead_in("" if about else "if you are right", done) + with_lead_in("if you are wrong", wrong)
        fired = self.graph.triggers.get(node, ())
        for when, lead in (("before", "first"), ("after", "then")):
            more = [item for moment, each in fired if moment == when for item in self.trigger(each, lead)]
            done = more + done if when == "before" else done + more
        parts += done + [Item([_AGAIN])] * (free and not about)
        words: list[str] = [form, ":"] if parts else [form]
        own = self.prose.changes.added.get(node)
        house: tuple[str, ...] = (own.title,) if own else ()
        if parts and not about and parts[0].is_plain:
            house += parts[0].house
        while parts and parts[0].is_plain and set(parts[0].house) <= set(house):
            first = parts.pop(0)
            words += [" ", *first.words]
            if first.closes or self.full:
                break
        choices = access.section(node, "choose").entries.values()
        return Item(words, house, parts, not about).marked(
            self.house(node, *(e for e in choices if isinstance(e, Map)))
        )

    def _limits(self, node: Map, free: bool) -> list[Item]:
        found = []
        if node in self.graph.limits:
            written, period = self.graph.limits[node]
            most = self.meaning(written)
            times = {1: "once", 2: "twice"}.get(most.number or 0) or self.writer.amount(most, "time")
            author = self.graph.ruleset.author(written)
            house = (author.title,) if author is not self.graph.ruleset.author(node) else ()
            found.append(Item([f"Each {label(period)}, you may do this at most {times}."], house))
        found += [Item([_AGAIN])] * free
        if any(node in self.graph.offers[ask] for ask in self.graph.between.values()):
            found.append(Item(["After any turn, anybody may do this, but only the first to move."]))
            found += [Item(["It counts as your turn, and play goes on from you."])] * access.flag(node, "takes_turn")
        return found + [Item(["The others are not told what you chose."])] * access.flag(node, "secret")

    def _conditions(self, move: Map) -> list[Item]:
        """A move's condition, an item for each part that it joins with `and`. A rule with prose reads as that."""
        found, ruleset = [], self.graph.ruleset
        for node, term, test in self.meanings.conjuncts(move.get("if")):
            findings = self.graph.findings(node)
            named = [findings.get((each.start, each.end, each.kind)) for each in term.walk()]
            rules = [each.definition for each in named if each and each.definition in self.graph.rules]
            rule = named[0].definition if named[0] and named[0].definition in rules else None
            author = ruleset.author(node)
            house = self.house_behind(*filter(None, rules))
            own = (author.title,) if author.kind == "variant" else ()
            is_covered = rules and set(rules) <= self.prose.covered_parts(move)
            if test.settled or (is_covered and ruleset.author(move["about"]).knows(author)):
                self.told.update(filter(None, rules))
                continue
            about = self.prose.about(rule) if rule else ""
            if rule and (whole := self.whole(rule)):
                found.append(Item([whole], self.house(rule) + own))
            else:
                made = "This is never allowed" if test.settled is False else f"Only if {self.writer.clause(test)}"
                found.append(Item([f"{about} {made}.".strip()], house + own))
            self.told.update(filter(None, [rule] if rule and (about or test.kind != "rule") else []))
            self.note_rules(*filter(None, rules if about else []))
        return found

    def whole(self, rule: Map) -> str:
        """A rule's prose if it is complete, or else "". A new case that hides an old one makes old prose untrue."""
        earlier = self.meanings.of(rule.earlier) if isinstance(rule.earlier, Map) else None
        old = [each.args[0] for each in earlier.walk() if each.kind == "choice"] if earlier else []
        tests = access.section(rule, "cases").keys.values() if old else ()
        return self.prose.whole(rule, any(self.meanings.of(test) in old for test in tests))

    def _choice(self, name: str, node: Map, is_covered: bool) -> list[Item]:
        kind, about = next(key for key in _CHOICES if key in node), self.prose.about(node)
        self.note_rules(node)
        house = self.house(*self.graph.reach([node], lambda _: False))
        if (about and not self.full) or (is_covered and kind != "arithmetic"):
            return [Item([about], house)] if about else []
        noun, source = self.writer.noun, self.meaning(node[kind])
        given = {
            key: self.meaning(node[key]) for key in ("count", "at_least", "at_most", "from", "makes") if key in node
        }
        bounds = [f"{label(key)} {noun(given[key])}" for key in ("at_least", "at_most") if key in given]
        unit = self.writer.unit(source)
        if kind == "matching":
            words = f"a card from {noun(given['from'])} for each of {noun(source)}"
        elif kind == "arithmetic":
            words = f"a sum that makes {noun(given['makes'])}, using {noun(source)}. {self._arithmetic(node, bounds)}"
        elif kind == "one_of" and source.kind == "list":
            words = listed(map(noun, source.args), "or")
        elif kind == "one_of":
            joint = "among" if unit == "player" else "from"
            words = f"{noun(Meaning('name', name)).replace('the card', 'a card')} {joint} {noun(source)}"
        else:
            number = "two" if kind == "pair_of" else "any" if "at_least" in node else "one or more"
            number = in_letters(given["count"].number or noun(given["count"])) if "count" in given else number
            words = f"{counted(number, unit)} from" if unit == "card" else f"{number} of"
            words += f" {noun(source)}" + "".join(f", {each}" for each in bounds if each != "at least 0")
            words += ", in any order that you like" * access.flag(node, "in_order")
        return [Item([f"{sentence(f'choose {words}')} {about}".strip()], house)]

    def _arithmetic(self, node: Map, bounds: list[str]) -> str:
        operators = [each.text for each in access.words(node.get("operators"), "`operators`")] or ["add"]
        mix = access.flag(node, "mix", True)
        found = [
            f"You may {listed((f'{each} ({_SIGNS[each]})' for each in operators), 'and' if mix else 'or')}"
            + ("" if mix or len(operators) < 2 else ", one kind to a sum")
            + (", and use brackets" if access.flag(node, "brackets") else ""),
            "each may be used any number of times" if access.flag(node, "reuse") else "each may be used once",
        ]
        if shows := access.text(node, "shows"):
            found.append(f"a card counts as its {'face' if shows == 'die' else label(shows)}")
        found += [f"use {' and '.join(bounds)}"] if bounds else []
        for rank, effects in access.section(node, "modifiers").entries.items():
            does = listed((_MODIFIERS.get(each.text, each.text) for each in access.words(effects, "a modifier")), "or")
            same = "" if mix else f"; {plural(self.writer.card(rank).partition(' ')[2])} in one sum all do the same"
            found.append(f"{self.writer.card(rank)} has no value and comes last, to {does} the total{same}")
        return " ".join(map(sentence, found))

    def made(self, rule: Map) -> Item:
        """A sentence generated from a rule's formula, with an item for each of its cases."""
        writer, body = self.writer, self.meanings.of(rule)
        kinds = {each.value: each.type for each in body.walk() if each.kind == "name"}
        args = [Meaning("name", each, (), kinds.get(each, NONE)) for each in rule.tag or ()]
        use = Meaning("rule", rule, (ME, *args), body.type)
        subject = writer.clause(use) if body.type == FLAG else be(writer.noun(use))
        cases: list[tuple[str, Meaning]] = []
        then_what = ""
        if body.is_("binary", *_THEN) and body.args[0].kind == "choice":
            body, then_what = body.args[0], f", and then {_THEN[body.value]} {writer.operand(body.args[1])}"
        while body.kind == "choice" and (cases or then_what or use.type == FLAG or body.args[2].kind == "choice"):
            test, then, body = body.args
            cases.append((f"if {writer.clause(test)}", then))
        if not cases:
            words = (
                f"{'when ' * (body.settled is None)}{writer.clause(body)}" if use.type == FLAG else writer.noun(body)
            )
            return Item([sentence(f"{subject} {words}")])
        lines = [*cases, ("otherwise", body)]
        if use.type == FLAG:
            told = [f"{test}: {'only if ' * (each.settled is None)}{writer.clause(each)}" for test, each in lines]
        else:
            told = [f"{test}: {writer.noun(each)}" for test, each in lines]
        subject = f"whether {subject}" if use.type == FLAG else subject.rpartition(" ")[0]
        head = sentence(f"for {subject}, take the first line that fits{then_what}:")
        return Item([head], items=[Item([sentence(each)]) for each in told])

    def rule(self, node: Map) -> Item:
        """Describe a rule, by its prose if that is complete: under its title, if generated text has used that."""
        about = self.prose.about(node)
        house = self.house(node) if about else self.house_behind(node)
        self.told.add(node)
        self.note_rules(node)
        if whole := self.whole(node):
            about = whole
            is_named = node in self.writer.mentioned or self.full
            return Item([Headword(f"{capital(self.graph.title(node))}:"), f" {about}"] if is_named else [about], house)
        item = self.made(node)
        return replace(item, words=[f"{about} " * bool(about) + item.words[0]], house=house)

    def score(self, node: Map) -> Item:
        about, house = self.prose.about(node), self.house(node)
        self.note_rules(node)
        if whole := self.whole(node):
            return Item([whole], house)
        return Item([f"Your score is {self.writer.noun(self.meaning(node))}. {about}".strip()], house)

    def winner(self, node: Map) -> Item:
        about, house, writer = self.prose.about(node), self.house(node), self.writer
        end, written = next((each for each in ("highest", "lowest") if each in node), ""), node.get("is")
        self.note_rules(node)
        if about:
            return Item([about], house)
        if end:
            ranks = self.meaning(node[end])
            first, *rest = map(writer.noun, ranks.args if isinstance(node[end], Seq) else [ranks])
            ties = f"Ties go by {', then '.join(rest)}, and are otherwise shared" if rest else "Ties share the win"
            return Item([f"Work out {first}: the {end} wins. {ties}."], house)
        first_written = [*access.layers(written)][-1] if written else None
        way = first_written.text if isinstance(first_written, Scalar) else "highest"
        if written is first_written and way in ("highest", "lowest"):
            return Item([f"The {way} score wins. Ties share the win."], house)
        test = self.meaning(written)
        if way in ("highest", "lowest"):
            test = _leading(test, way)
        return Item([f"You win if, at the end, {writer.clause(test)}."], house)

    def can_win(self) -> list[Item]:
        """Describe the `can_win` rule, unless it is constant."""
        node = access.section(self.graph.ruleset.section("rules"), "can_win")
        if node not in self.graph.rules or self.meaning(node).settled:
            return []
        self.told.add(node)
        self.note_rules(node)
        about = self.whole(node) or self.prose.about(node)
        is_whole = about and (self.whole(node) or self.meaning(node.earlier).settled)
        made = "" if is_whole else f"You can win only if {self.writer.clause(self.meaning(node))}."
        return [Item([f"{made} {about}".strip()], self.house(node))]


def _leading(test: Meaning, way: str) -> Meaning:
    """Rewrite a winner's condition that builds on `highest` or `lowest`, so that the word means "has that score"."""
    if test.is_("literal", way):
        score = Meaning("attr", "score", (ME,))
        return Meaning("compare", "==", (score, placeholder(f"the {way}", score.type)), FLAG)
    return replace(test, args=tuple(_leading(each, way) for each in test.args))
