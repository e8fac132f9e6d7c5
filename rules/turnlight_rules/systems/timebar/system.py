"""Timebar as the engine sees it, and how it answers the GM."""

from turnlight_rules.hitpoints import ASK_HP, CountsHitPoints, ask_hp
from turnlight_rules.prompts import Prompt, Value
from turnlight_rules.state import SURPRISED, Until, Wound
from turnlight_rules.surprise import SURPRISE
from turnlight_rules.system import REACT, System
from turnlight_rules.systems.timebar import (
    awareness,
    bars,
    offense,
    ranges,
    saves,
    screen,
    shooting,
    situation,
    turn,
    waves,
    wounds,
)
from turnlight_rules.systems.timebar import state as conditions
from turnlight_rules.systems.timebar.house import House
from turnlight_rules.systems.timebar.routine import TimebarRoutine
from turnlight_rules.systems.timebar.sheet import Sheet
from turnlight_rules.systems.timebar.state import Combatant, Fight, State, Table, Track
from turnlight_rules.systems.timebar.tactics import TACTICS, favourite


class Timebar(CountsHitPoints, System[Sheet, State, House]):
    id = "timebar"
    title = "Virtually Real"
    sheet, state, house = Sheet, State, House
    tags = (
        *(
            "bleeding",
            conditions.GRAPPLED,
            conditions.IN_COVER,
            conditions.UNAWARE,
            conditions.DOWN,
            conditions.ENTANGLED,
        ),
        *(
            "dazed",
            "burning",
            conditions.SHIELDED,
            conditions.COWERING,
            conditions.READY,
            conditions.CRITICAL,
        ),
        *(SURPRISED, conditions.DEAD, conditions.FLED),
    )
    out_tags = conditions.OUT
    damage_kinds = (wounds.LETHAL, wounds.NON_LETHAL)
    errands = {SURPRISE: "Surprise check", "morale": "Morale check"}
    keeps = ("hp", "max_hp", "damage_taken", "non_lethal", "endurance", "max_endurance", "weapons")
    fleeting = ("time", "maneuver_penalties", "aim_dice", "adrenaline", "thrown")
    duration_unit = "second"
    tactics = TACTICS
    routine = TimebarRoutine()

    async def step(self, table: Table) -> None:
        if who := offense.actor(table.fight):
            await turn.take(table, who)
        else:
            await offense.pass_on(table)

    async def errand(self, table: Table, name: str, who: Combatant | None) -> None:
        if who and name == ASK_HP:
            await ask_hp(table, who, 12)
        elif who and name == REACT:
            await turn.react(table, who)
        elif who and name == ranges.WON_STEP:
            await ranges.offer_step(table, who)
        elif name == SURPRISE:
            await awareness.check_surprise(table)
        elif name == "morale":
            await saves.call_morale(table)

    def prepare(self, who: Combatant, house: House) -> None:
        who.sheet.settle()

    def joined(self, table: Table, who: Combatant) -> None:
        table.state.tracks[who.id] = Track()
        if who.sheet.time is None:
            bars.catch_up(table, who)
        wounds.take_stock(table, who)
        waves.settle_endurance(table, who)

    def left(self, table: Table, who: Combatant) -> None:
        state = table.state
        ranges.leave(table, who)
        situation.forget(table, who)
        del state.tracks[who.id]
        shooting.lose_sight_of(table, who)
        # One who leaves in their own offense would next have acted after a delay at least.
        delay = who.sheet.fast_action if who.turn == state.active else 0
        state.gone[who.turn] = bars.time_of(who) + delay

    def edited(self, table: Table, who: Combatant, field: str) -> None:
        sheet = who.sheet
        if field in ("hp", "max_hp", "non_lethal"):
            sheet.settle(field)
            wounds.take_stock(table, who)
        elif field in ("endurance", "max_endurance"):
            if field == "max_endurance" and sheet.max_endurance is not None and sheet.endurance:
                sheet.endurance = min(sheet.endurance, sheet.max_endurance)
            waves.settle_endurance(table, who)
        elif field == "time":
            sheet.time = table.state.now if sheet.time is None else bars.exact(sheet.time)
        elif field == "tags":
            bars.catch_up(table, who)
            if who.has(conditions.IN_COVER):
                shooting.lose_sight_of(table, who)

    def move(self, table: Table, who: Combatant, after: Combatant | None) -> None:
        bars.move(table.fight, who, after)
        if (after is None) != (who.turn == table.state.active):  # The offense changes hands.
            offense.end(table)

    def hurt(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        news = f"{who} takes {amount}{' non-lethal' if kind == wounds.NON_LETHAL else ''}"
        wounds.wound(table, who, amount, kind, news)

    def amend(self, table: Table, who: Combatant, wound: Wound, was: int) -> bool:
        wounds.amend_save(table, who, wound, was)
        return False

    def heal(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        wounds.heal(table, who, amount, lethal=kind != wounds.NON_LETHAL)

    def rest(self, table: Table, who: Combatant, minutes: int) -> None:
        wounds.rest(table, who, minutes)
        waves.settle_endurance(table, who)

    def lasting(self, fight: Fight, count: int) -> Until:
        return Until(clock=bars.exact(fight.state.now + count), counted=True)

    def tag_ended(self, table: Table, who: Combatant, tag: str) -> None:
        super().tag_ended(table, who, tag)
        bars.catch_up(table, who)

    def active(self, fight: Fight) -> int | None:
        return fight.state.active

    def order(self, fight: Fight) -> list[int]:
        return bars.order(fight)

    def taking(self, fight: Fight, turn: int) -> list[Combatant]:
        """Each member of a mob has a bar of their own."""
        now, acted = fight.state.now, fight.state.acted
        members = fight.sharing(turn)
        return [
            who for who in members if not who.mob or who.id in acted or bars.time_of(who) == now
        ]

    def coming(self, fight: Fight) -> list[int]:
        """Those who hold a readied action come when it is set off, so they are listed last."""
        waiting = bars.bars(fight)
        return sorted(bars.order(fight), key=lambda one: one not in waiting)

    def round(self, fight: Fight) -> None:
        return None

    def clock(self, fight: Fight) -> float:
        return fight.state.now

    headline = staticmethod(screen.headline)
    rows = staticmethod(screen.rows)

    def tactic(self, table: Table, prompt: Prompt) -> Value:
        return favourite(table, prompt) or super().tactic(table, prompt)
