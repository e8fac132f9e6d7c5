"""Drives one step's coroutine from question to question."""

from collections.abc import Coroutine
from typing import Any

from turnlight_rules.prompts import Prompt, Value
from turnlight_rules.state import Errand
from turnlight_rules.table import AnyTable
from turnlight_rules.upkeep import is_upkeep, upkeep


class Step:
    def __init__(self, table: AnyTable, errand: Errand | None) -> None:
        self._rule: Coroutine[Any, Any, None]
        if errand:
            table.scene.errands.remove(errand)
            play = upkeep if is_upkeep(errand.name) else table.system.errand
            self._rule = play(table, errand.name, table.fight.get(errand.who))
        else:
            self._rule = table.system.step(table)
        self._asked: list[Prompt] = []
        self._values: dict[int | None, Value] = {}
        self._resume(None)

    @property
    def prompts(self) -> list[Prompt]:
        """The questions still open. None are once the step is over."""
        return [prompt for prompt in self._asked if prompt.who not in self._values]

    def answer(self, prompt: Prompt, value: Value) -> None:
        self._values[prompt.who] = value
        if len(self._values) == len(self._asked):
            self._resume([self._values[asked.who] for asked in self._asked])

    def close(self) -> None:
        self._rule.close()

    def _resume(self, values: list[Value] | None) -> None:
        self._values = {}
        try:
            self._asked = self._rule.send(values)
        except StopIteration:
            self._asked = []


def next_errand(table: AnyTable) -> Errand | None:
    return table.scene.errands[0] if table.scene.errands else None
