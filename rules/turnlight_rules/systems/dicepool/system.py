"""The dice-pool system's round, and how it answers the GM."""

from turnlight_rules.hitpoints import ASK_HP, CountsHitPoints, ask_hp
from turnlight_rules.order import Rank
from turnlight_rules.prompts import Prompt, Value
from turnlight_rules.rounds import RoundSystem
from turnlight_rules.surprise import SURPRISE
from turnlight_rules.system import REACT
from turnlight_rules.systems.dicepool import (
    effects,
    exposure,
    initiative,
    mecha,
    reactions,
    screen,
    skills,
    statuses,
    tactics,
    wounds,
)
from turnlight_rules.systems.dicepool.grapple import loosen_holds
from turnlight_rules.systems.dicepool.house import House
from turnlight_rules.systems.dicepool.routine import DicePoolRoutine
from turnlight_rules.systems.dicepool.sheet import ACTIONS, Sheet
from turnlight_rules.systems.dicepool.state import Combatant, State, Table
from turnlight_rules.systems.dicepool.tactics import TACTICS
from turnlight_rules.systems.dicepool.turn import take_action
from turnlight_rules.tags import tag

_CALLS = {
    SURPRISE: initiative.call_surprise,
    exposure.EXPOSURE: exposure.call_exposure,
    "nerve": skills.call_nerve,
    "part": wounds.set_part,
}
_PERSONAL = {
    REACT: reactions.raised_hand,
    ASK_HP: ask_hp,
    wounds.ASK_STAMINA: wounds.ask_stamina,
    effects.HIT_EFFECT: effects.offer,
}


class DicePool(CountsHitPoints, RoundSystem[Sheet, State, House]):
    id = "dicepool"
    title = "Dice pool"
    sheet, state, house = Sheet, State, House
    tags = statuses.TAGS
    out_tags = statuses.OUT
    errands = {
        SURPRISE: "Surprise",
        exposure.EXPOSURE: "Exposure check",
        "nerve": "Nerve check",
        "part": "Mecha part",
    }
    keeps = (
        *("hp", "max_hp", "damage_taken", "field", "max_field", "weapons"),
        *("parts", "max_parts", "broken", "exposure"),
    )
    keeps_tags = (statuses.DEAD, statuses.EXHAUSTED, statuses.EXPOSED)
    fleeting = ("initiative", "lagged", "actions", "reaction", "attacks", "defences")
    routine = DicePoolRoutine()
    tactics = TACTICS

    # The round

    def rank(self, who: Combatant) -> Rank | None:
        sheet = who.sheet
        if sheet.initiative is None:
            return None
        return [int(not sheet.lagged), sheet.initiative, int(who.pc)]

    async def rate(self, table: Table, who: Combatant) -> None:
        await initiative.roll_initiative(table, who)

    def round_began(self, table: Table) -> None:
        for who in table.fight.combatants:
            who.sheet.defences = 0
            if who.sheet.lagged and not initiative.lag_counts(table.fight):
                who.sheet.lagged = False
                super().edited(table, who, "lagged")
        exposure.watch_the_clock(table)

    def turn_began(self, table: Table, who: Combatant) -> None:
        state, sheet = table.state, who.sheet
        sheet.actions, sheet.attacks, sheet.reaction = ACTIONS, 0, True
        state.situation, state.deeds, state.routine = None, [], []
        state.ambush = state.ambush or initiative.surprise_round(table.fight)

    async def act(self, table: Table, who: Combatant) -> None:
        if not await take_action(table, who):
            self.end_turn(table)
        loosen_holds(table)

    async def errand(self, table: Table, name: str, who: Combatant | None) -> None:
        if name in _CALLS:
            await _CALLS[name](table)
        elif who and name in _PERSONAL:
            await _PERSONAL[name](table, who)
        elif who and name in (mecha.LEGS_LOST, mecha.ENGINE_LOST):
            await mecha.judge(table, who, name)
        else:
            await super().errand(table, name, who)
        loosen_holds(table)

    def tag_ended(self, table: Table, who: Combatant, tag: str) -> None:
        if tag == statuses.UNSTABLE:
            mecha.blow_up(table, who)
        elif tag in (*statuses.STANCES, statuses.SUPPRESSED):
            table.say(f"{who}: {tag} ends", detail=True)
        else:
            super().tag_ended(table, who, tag)
        if tag == statuses.AFRAID:
            statuses.follow_through(who)

    # The GM's corrections

    def prepare(self, who: Combatant, house: House) -> None:
        who.sheet.settle()
        if due := wounds.fate(who, house):
            tag(who, due)
        statuses.follow_through(who)

    def left(self, table: Table, who: Combatant) -> None:
        super().left(table, who)
        loosen_holds(table)

    def edited(self, table: Table, who: Combatant, field: str) -> None:
        sheet = who.sheet
        sheet.settle(field)
        if field in ("initiative", "lagged", "side"):
            super().edited(table, who, field)
        elif field in ("hp", "parts") or (field == "stamina" and (sheet.hp or 0) < 0):
            wounds.reconsider(table, who)
        elif field in ("max_hp", "max_parts"):
            wounds.take_stock(table, who)
        statuses.follow_through(who)
        loosen_holds(table)

    def hurt(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        """The `kind` of a wound in the log is the mecha's part that took it."""
        below_zero = (who.sheet.hp or 0) < 0
        table.say(f"{who} takes {amount}")
        wounds.wound(table, who, amount, kind)
        if amount and below_zero and table.house.hit_effects and table.scene.level != "turns":
            table.send(effects.HIT_EFFECT, who)
        loosen_holds(table)

    def heal(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        wounds.heal(table, who, amount, kind)

    def rest(self, table: Table, who: Combatant, minutes: int) -> None:
        wounds.rest(table, who, minutes)

    # Facts, the screen and simulation

    headline = staticmethod(screen.headline)
    rows = staticmethod(screen.rows)

    def tactic(self, table: Table, prompt: Prompt) -> Value:
        value = tactics.answer(table, prompt)
        return super().tactic(table, prompt) if value is None else value
