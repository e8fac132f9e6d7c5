"""Classic's turn, and how it answers the GM."""

from msgspec.structs import replace

from turnlight_rules.hitpoints import (
    ASK_HP,
    DOWN,
    CountsHitPoints,
    arrive,
    ask_hp,
    mend,
    reconcile,
    wound,
)
from turnlight_rules.mobs import AGAIN, mobs_target, same_again
from turnlight_rules.order import Rank
from turnlight_rules.prompts import DONE, Option, Prompt, Value
from turnlight_rules.rounds import RoundSystem
from turnlight_rules.summary import Row
from turnlight_rules.system import REACT
from turnlight_rules.systems.classic import initiative
from turnlight_rules.systems.classic.attack import attack
from turnlight_rules.systems.classic.initiative import DELAYING, READY
from turnlight_rules.systems.classic.routine import ClassicRoutine
from turnlight_rules.systems.classic.sheet import Combatant, Fight, House, Sheet, State, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import untag

_NIGHT = 8 * 60
_TEMPORARY = "temporary"


class Classic(CountsHitPoints, RoundSystem[Sheet, State, House]):
    id = "classic"
    title = "Classic"
    sheet, state, house = Sheet, State, House
    tags = (
        *("prone", "stunned", "blinded", "poisoned", "frightened", "restrained", "grappled"),
        *("charmed", "invisible", "concentrating", "blessed", "surprised", "down", "dead", "fled"),
    )
    errands = {_TEMPORARY: "Temporary hit points"}
    routine = ClassicRoutine()
    keeps = ("hp", "max_hp", "damage_taken")
    tactics = "Everyone attacks once a turn: their last target, else a foe at random."

    def rank(self, who: Combatant) -> Rank | None:
        sheet = who.sheet
        return None if sheet.initiative is None else [sheet.initiative, sheet.initiative_bonus]

    async def rate(self, table: Table, who: Combatant) -> None:
        await initiative.roll_initiative(table, who)

    async def act(self, table: Table, who: Combatant) -> None:
        state = table.state
        last = mobs_target(table, who)
        down = "down" if who.has(DOWN) else ""
        options = [Option("delay", "Delay"), Option("ready", "Ready", blocked=down)]
        if state.finished:  # Whoever has acted can't also put the turn off.
            options = [same_again(who, last)] if last else []
        if table.scene.level != "turns":
            options.insert(0, Option("attack", "Attack", blocked=down))
        key = await table.turn(who, options)
        if key == DONE:
            self.end_turn(table)
        elif key == "delay":
            initiative.delay(table, who)
        elif key == "ready":
            initiative.ready(table, who)
            self.end_turn(table)
        else:
            target = last if last and key == AGAIN else await table.target(who, "Attack whom?")
            await attack(table, who, target)
            who.target = state.struck = target.id
            state.finish(who.id)

    async def errand(self, table: Table, name: str, who: Combatant | None) -> None:
        if who and name == ASK_HP:
            await ask_hp(table, who)
        elif who and name == REACT:
            await self._react(table, who)
        elif name == _TEMPORARY:
            await self._give_temporary(table)
        else:
            await super().errand(table, name, who)

    async def _react(self, table: Table, who: Combatant) -> None:
        if who.has(DELAYING) and table.state.place(who.turn) and who.turn != table.state.active:
            return initiative.step_in(table, who)
        key = "other"
        if table.scene.level != "turns":
            options = [Option("attack", "Attack"), Option("other", "Other")]
            key = await table.choose(who, "Your reaction", options, done=BACK_OUT, id="reaction")
        table.say(f"{who} takes the readied action" if untag(who, READY) else f"{who} reacts")
        if key == "attack":
            await attack(table, who, await table.target(who, "Attack whom?"))
        return None

    async def _give_temporary(self, table: Table) -> None:
        actor = self.actor(table.fight)
        start = actor.id if actor else None
        who = await table.someone(
            None, "Who gains them?", table.fight.combatants, start=start, id="temp_hp_who"
        )
        if who:
            text = f"{who}'s temporary hit points"
            who.sheet.temp_hp = await table.number(
                None, text, 0, 999, 5, cancel="Cancel", id="temp_hp", about=who
            )
            table.say(f"{text}: {who.sheet.temp_hp}")

    def prepare(self, who: Combatant, house: House) -> None:
        arrive(who)

    def edited(self, table: Table, who: Combatant, field: str) -> None:
        if field in ("hp", "max_hp"):
            reconcile(table, who, field)
        elif field in ("initiative", "initiative_bonus"):
            super().edited(table, who, field)

    def hurt(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} takes {amount}")
        wound(table, who, amount)

    def heal(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} heals {amount}")
        mend(table, who, amount)

    def rest(self, table: Table, who: Combatant, minutes: int) -> None:
        sheet = who.sheet
        if minutes >= _NIGHT and not who.has("dead"):
            sheet.regain((sheet.max_hp or 0) + sheet.damage_taken)
            untag(who, DOWN)
            table.say(f"{who} wakes at full hit points")

    def takes_turns(self, who: Combatant) -> bool:
        """A PC who is down keeps the turn, for whatever saves their game allows."""
        return not (who.has("dead") or who.has("fled") or (who.has(DOWN) and not who.pc))

    def rows(
        self, fight: Fight, rows: list[Row], prompt: Prompt | None, focus: str, gm: bool
    ) -> list[Row]:
        shown = (who for who in fight.combatants if who.sheet.temp_hp and (gm or who.pc))
        notes = {who.id: f"+{who.sheet.temp_hp}" for who in shown}
        return [replace(row, note=notes[row.who]) if row.who in notes else row for row in rows]

    def tactic(self, table: Table, prompt: Prompt) -> Value:
        if prompt.kind == "turn" and prompt.who in table.state.finished:
            return DONE
        return super().tactic(table, prompt)
