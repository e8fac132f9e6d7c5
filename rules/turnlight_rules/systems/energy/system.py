"""Energy's turn, and how it answers the GM."""

from typing import Any

from turnlight_rules.mobs import NEXT_ONE
from turnlight_rules.order import Rank
from turnlight_rules.prompts import DONE, Option, Prompt, Value
from turnlight_rules.relations import forget
from turnlight_rules.rounds import RoundSystem
from turnlight_rules.surprise import SURPRISE
from turnlight_rules.system import REACT
from turnlight_rules.systems.energy import (
    actions,
    conditions,
    declaration,
    effort,
    engagement,
    initiative,
    menu,
    rest,
    screen,
    shock,
    situation,
    styles,
    tactic,
    wounds,
)
from turnlight_rules.systems.energy.house import House, defaults
from turnlight_rules.systems.energy.routine import EnergyRoutine
from turnlight_rules.systems.energy.sheet import ABILITIES, Combatant, Sheet, State, Table
from turnlight_rules.text import for_table, secret

_DONE = Option(DONE, "Done")


class Energy(RoundSystem[Sheet, State, House]):
    id = "energy"
    title = "Energy"
    sheet, state, house = Sheet, State, House
    added_tags = (conditions.MOST_COVER, conditions.PINNED)
    tags = (
        *(
            conditions.COVER,
            conditions.KNEELING,
            conditions.PRONE,
            conditions.IMMOBILISED,
            conditions.UNAWARE,
            conditions.RUNNING,
            conditions.SPRINTING,
        ),
        *(
            conditions.FULL_COVER,
            conditions.DUCKED,
            conditions.SHIELD_UP,
            conditions.CLOSED_IN,
            conditions.UNCONSCIOUS,
            conditions.STRAINED,
        ),
        *(track.tag for track in wounds.TRACKS),
        *conditions.OUT,
        *(conditions.MOST_COVER, conditions.PINNED),
    )
    damage_kinds = wounds.ASPECTS
    wound_limits = ABILITIES
    errands = {
        "pain": "Pain",
        "fear": "Fear",
        SURPRISE: "A side is unaware",
        "notice": "Enter the fight",
        "chatter": "Time lost to talk",
        "rest": "Rest",
    }
    stances = (*declaration.STANCES, *declaration.ACTIONS)
    keeps = (*wounds.FIELDS, "physical_rest", "mental_rest", "weapons", "pain", "fear")
    fleeting = ("initiative", "physical_energy", "mental_energy", "time", "tally")
    routine = EnergyRoutine()
    tactics = tactic.TACTICS

    house_defaults = staticmethod(defaults)

    # The turn

    def rank(self, who: Combatant) -> Rank | None:
        return initiative.rank(who)

    async def rate(self, table: Table, who: Combatant) -> None:
        await initiative.rate(table, who)

    async def step(self, table: Table) -> None:
        if styles.talk_is_due(table):
            await styles.talk(table)
        else:
            await super().step(table)

    def turn_began(self, table: Table, who: Combatant) -> None:
        state = table.state
        state.taken = []
        situation.turn_passes(table)
        who.sheet.tally.last_turn = state.round
        wounds.miss_limits(table, who)

    def turn_ended(self, table: Table, who: Combatant) -> None:
        effort.refill(table, who)
        if self.is_out(who):
            engagement.tidy(table)

    async def act(self, table: Table, who: Combatant) -> None:
        state, options = table.state, menu.turn_options(table, who)
        hint = _hint(table, who) if table.watched else ""
        prompt = Prompt("turn", who.id, "", hint, options, _DONE, id="turn")
        styles.time_turn(table, prompt)
        option = prompt.option(await table.ask(prompt))
        assert option is not None
        key = option.key
        if key == styles.LATE.key:
            table.say(f"{who.turn_name} hesitates, and loses the turn")
        elif key != DONE:
            state.taken.append(f"{key} {who.id}")
            await actions.play(table, who, option)
            engagement.tidy(table)
        if key in (DONE, styles.LATE.key, *actions.ENGAGING):
            self.end_turn(table)
        elif who.mob and key in (*actions.ATTACKS, NEXT_ONE, "alone"):
            _pass_on(table, who, key)

    async def errand(self, table: Table, name: str, who: Combatant | None) -> None:
        if who and name == REACT:
            await actions.react(table, who)
        elif who and name in wounds.LIMITS:
            await wounds.ask_limit(table, who, name)
        elif who and name == shock.SHOCK:
            await shock.face_written(table, who)
        elif name in shock.FEELINGS:
            await shock.call_feeling(table, name)
        elif name in _CALLS:
            await _CALLS[name](table)
        else:
            await super().errand(table, name, who)
        engagement.tidy(table)

    # The GM's corrections

    def prepare(self, who: Combatant, house: House) -> None:
        wounds.settle(who, house)
        effort.take_written(who.sheet)
        who.sheet.tally.unaware = who.has(conditions.UNAWARE)
        who.sheet.tally.braved = shock.worst(who)

    def left(self, table: Table, who: Combatant) -> None:
        super().left(table, who)
        forget(table.state.bearings, who)
        engagement.tidy(table)

    def edited(self, table: Table, who: Combatant, field: str) -> None:
        sheet = who.sheet
        if field == "initiative":
            super().edited(table, who, field)
        elif field in ABILITIES or field in wounds.FIELDS:
            wounds.follow_edit(table, who, field)
        elif field in shock.FEELINGS and table.scene.level != "turns":
            table.send(shock.SHOCK, who)
        effort.take_written(sheet)
        self._follow_tags(table, who)

    def tag_ended(self, table: Table, who: Combatant, tag: str) -> None:
        if tag not in (conditions.RUNNING, conditions.SPRINTING):
            super().tag_ended(table, who, tag)
        self._follow_tags(table, who)

    def _follow_tags(self, table: Table, who: Combatant) -> None:
        initiative.wake(table, who)
        shock.ease(table, who)
        engagement.tidy(table)

    def hurt(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} takes {amount} {kind} damage")
        wounds.suffer(table, who, wounds.DAMAGE[kind], amount)
        wounds.miss_limits(table, who)
        engagement.tidy(table)

    def heal(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} heals {amount} {kind} damage")
        wounds.heal(table, who, wounds.DAMAGE[kind], amount)

    def rest(self, table: Table, who: Combatant, minutes: int) -> None:
        rest.rest(table, who, minutes)

    # Facts and the screen

    def takes_turns(self, who: Combatant) -> bool:
        return not (
            self.is_out(who) or who.has(conditions.UNAWARE) or who.has(conditions.UNCONSCIOUS)
        )

    def health(self, who: Combatant) -> tuple[int, int] | None:
        return wounds.health(who.sheet)

    def damage_taken(self, who: Combatant) -> int:
        return who.sheet.physical_damage + who.sheet.mental_damage

    headline = staticmethod(screen.headline)
    rows = staticmethod(screen.rows)

    def stats(self, who: Combatant, sheet: dict[str, Any], gm: bool) -> dict[str, Any]:
        return screen.stats(who, sheet)

    def tactic(self, table: Table, prompt: Prompt) -> Value:
        answer = tactic.answer(table, prompt)
        return super().tactic(table, prompt) if answer is None else answer


def _hint(table: Table, who: Combatant) -> str:
    """The screen's own, and how things stand with their target."""
    hint = screen.turn_hint(table, who)
    stands = "" if table.scene.level == "turns" else situation.reminder(table.fight, who)
    if not (hint and stands):
        return hint or stands
    both = f"{hint} · {stands}"
    return both if for_table(hint, ()) else secret(both, stands)


def _pass_on(table: Table, who: Combatant, key: str) -> None:
    """A mob goes member by member. Once the last has passed or is spent, it comes round again."""
    state = table.state
    if who.id not in state.finished:
        state.finished.append(who.id)
        state.struck = who.target if key in actions.ATTACKS else state.struck
    elif key == NEXT_ONE or menu.cannot_attack(table.fight, who):
        again = menu.able_to_go_again(table.fight, who)
        state.finished = [one for one in state.finished if one not in again]


_CALLS = {
    SURPRISE: initiative.call_surprise,
    "notice": initiative.call_notice,
    "chatter": styles.call_chatter,
    "rest": rest.call_rest,
}
