"""OpenRPG's order, and how it answers the GM."""

from turnlight_rules.hitpoints import (
    ASK_HP,
    CountsHitPoints,
    arrive,
    ask_hp,
    mend,
    reconcile,
    wound,
)
from turnlight_rules.order import Rank
from turnlight_rules.prompts import Option, Prompt, Value
from turnlight_rules.rounds import RoundSystem
from turnlight_rules.state import Wound
from turnlight_rules.surprise import SURPRISE
from turnlight_rules.systems.openrpg import (
    recovery,
    screen,
    situation,
    surprise,
    tables,
    tactics,
    ties,
)
from turnlight_rules.systems.openrpg.armour import call_sunder
from turnlight_rules.systems.openrpg.consequences import (
    AFTER_HURT,
    after_hurt,
    call_consequence,
    weigh,
    weigh_again,
)
from turnlight_rules.systems.openrpg.fatigue import ASK_STAMINA, ask_stamina, settle_stamina
from turnlight_rules.systems.openrpg.house import House
from turnlight_rules.systems.openrpg.routine import OpenRpgRoutine
from turnlight_rules.systems.openrpg.sheet import (
    IN_COVER,
    PRONE,
    Combatant,
    Sheet,
    State,
    Table,
    settle_field,
)
from turnlight_rules.systems.openrpg.situation_list import set_scene_tier
from turnlight_rules.systems.openrpg.tactics import TACTICS
from turnlight_rules.systems.openrpg.turn import take_turn

_PROCEDURES = {
    SURPRISE: surprise.assess_surprise,
    "difficulty": set_scene_tier,
    "consequence": call_consequence,
    "sunder": call_sunder,
    ties.TIE: ties.settle,
}


class OpenRpg(CountsHitPoints, RoundSystem[Sheet, State, House]):
    id = "openrpg"
    title = "OpenRPG"
    sheet, state, house = Sheet, State, House
    out_tags = ("down", "incapacitated", "dead", "fled")
    tags = (*(row.name for row in tables.consequences()), PRONE, "surprised", *out_tags, IN_COVER)
    added_tags = (IN_COVER,)
    errands = {
        SURPRISE: "Check surprise",
        "difficulty": "Set difficulty",
        "consequence": "Give a consequence",
        "sunder": "Sunder armour",
    }
    keeps = (
        *("hp", "max_hp", "damage_taken", "stamina", "max_stamina", "stamina_spent"),
        *("armour", "weapons", "wielding"),
    )
    routine = OpenRpgRoutine()
    fleeting = ()  # Initiative is read off the sheet.
    tactics = TACTICS

    def rank(self, who: Combatant) -> Rank | None:
        sheet = who.sheet
        if sheet.initiative is None:
            return None
        return [sheet.initiative, sheet.reflexes or 0, sheet.wits or 0]

    async def rate(self, table: Table, who: Combatant) -> None:
        """Initiative is read off the sheet, never rolled."""
        text = f"{who.turn_name}'s initiative?"
        listed = [Option("listed", "As listed", "All who have none go last")]
        value = await table.ask(
            Prompt("number", who.id, text, "", listed, None, 10, -99, 999, id="stat.initiative")
        )
        for other in table.fight.combatants:
            if other.sheet.initiative is None:
                if isinstance(value, str):
                    other.sheet.initiative = 0
                elif other is who or (who.kin and other.kin == who.kin):
                    other.sheet.initiative = value

    async def act(self, table: Table, who: Combatant) -> None:
        if await take_turn(table, who):
            self.end_turn(table)

    def turn_began(self, table: Table, who: Combatant) -> None:
        ties.notice(table)

    def end_turn(self, table: Table) -> None:
        situation.turn_is_over(table, self.actor(table.fight))
        super().end_turn(table)
        table.state.moved, table.state.sprinting = {}, []

    async def errand(self, table: Table, name: str, who: Combatant | None) -> None:
        if name in _PROCEDURES:
            await _PROCEDURES[name](table)
        elif who and name in AFTER_HURT:
            await after_hurt(table, who, name)
        elif who and name == ASK_HP:
            await ask_hp(table, who)
        elif who and name == ASK_STAMINA:
            await ask_stamina(table, who)
        else:
            await super().errand(table, name, who)

    def prepare(self, who: Combatant, house: House) -> None:
        for field in ("skills", "armour", "wielding"):
            settle_field(house, who.sheet, field)
        arrive(who)
        settle_stamina(who.sheet)

    def edited(self, table: Table, who: Combatant, field: str) -> None:
        settle_field(table.house, who.sheet, field)
        if field in ("hp", "max_hp"):
            reconcile(table, who, field)
        elif field in ("stamina", "max_stamina"):
            settle_stamina(who.sheet, field)
        elif field in ("initiative", "reflexes", "wits"):
            super().edited(table, who, field)

    def hurt(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} takes {amount}")
        wound(table, who, amount)
        weigh(table, who, amount)

    def amend(self, table: Table, who: Combatant, wound: Wound, was: int) -> bool:
        if not wound.healing:
            weigh_again(table, who, wound.amount, was)
        return False

    def heal(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} heals {amount}")
        mend(table, who, amount)

    def rest(self, table: Table, who: Combatant, minutes: int) -> None:
        recovery.rest(table, who, minutes)

    headline = staticmethod(screen.headline)
    rows = staticmethod(screen.rows)

    def tactic(self, table: Table, prompt: Prompt) -> Value:
        value = tactics.answer(table, prompt)
        return super().tactic(table, prompt) if value is None else value
