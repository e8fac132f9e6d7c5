"""A step played again from its start, by the record of its answers and corrections."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from turnlight_rules.corrections import Correction
from turnlight_rules.errors import Refused
from turnlight_rules.frame import Recorded
from turnlight_rules.prompts import Answer, Prompt, are_sealed
from turnlight_rules.state import Errand, Line
from turnlight_rules.step import Step
from turnlight_rules.table import AnyTable
from turnlight_rules.text import secret


class Replay(Step):
    def __init__(self, table: AnyTable, errand: Errand | None, record: Sequence[Recorded]) -> None:
        super().__init__(table, errand)
        self.table = table
        self.kept: list[Recorded] = []  # The entries that still hold.
        self._holding = True
        for entry in record:
            self.follow(entry)

    def follow(self, entry: Recorded) -> None:
        if isinstance(entry, Answer):
            self._take(entry)
        else:
            with suppress(Refused):
                apply(self.table, entry)
                self.kept.append(entry)

    def _take(self, answer: Answer) -> None:
        prompts = self.prompts if self._holding else []
        prompt = next(filter(answer.holds, prompts), None)
        if prompt is None:
            # Later answers fall with this one, unless it was one of several sealed choices.
            self._holding = answer.kind == "sealed" and are_sealed(prompts)
            return
        if answer.overruled:
            self._tell_of_overruling(prompt, answer)
        self.kept.append(answer)
        self.answer(prompt, answer.value)

    def _tell_of_overruling(self, prompt: Prompt, answer: Answer) -> None:
        if (option := prompt.option(answer.value)) and option.blocked:
            reason = f" ({option.blocked})"
            who = self.table.fight.get(prompt.who)
            label = secret(option.label, "it") if prompt.private else option.label
            told = f"The GM overrules the rules for {who or 'the table'}: {label}"
            self.table.say(told + (who.private(reason) if who else reason), ruling=True)


def restamped(table: AnyTable, errand: Errand | None, record: Sequence[Recorded]) -> list[Recorded]:
    """A record from before questions had ids, with today's topics.

    Its topics hold the questions' wording, which may since have changed. But from the step's
    unchanged start, the kind of question and who was asked are enough to place each answer.
    """
    replay, entries = Replay(table, errand, []), []
    for entry in record:
        if isinstance(entry, Answer):
            alike = (
                one for one in replay.prompts if (one.kind, one.who) == (entry.kind, entry.who)
            )
            entry = replace(entry, topic=next((one.topic for one in alike), entry.topic))
        replay.follow(entry)
        entries.append(entry)
    replay.close()
    return entries


def apply(table: AnyTable, correction: Correction) -> list[Line]:
    """Make a correction, and give the lines that it logged."""
    before = len(table.lines)
    correction.apply(table)
    table.lines[before:] = said = [replace(line, ruling=True) for line in table.lines[before:]]
    return said
