"""Classic's turn, and how it answers the GM."""

from collections.abc import Sequence
from math import inf
from typing import Any

from msgspec.structs import replace

from turnlight_rules import limits
from turnlight_rules.dice import read_dice
from turnlight_rules.hitpoints import (
    ASK_HP,
    DOWN,
    CountsHitPoints,
    arrive,
    ask_hp,
    mend,
    reconcile,
)
from turnlight_rules.order import Rank
from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.rounds import RoundSystem
from turnlight_rules.rows import with_targets
from turnlight_rules.state import SUMMONED, SURPRISED, Condition
from turnlight_rules.summary import Headline, Pips, Row
from turnlight_rules.system import REACT
from turnlight_rules.systems.classic import attack, counters, dying, initiative, orders, turn
from turnlight_rules.systems.classic.routine import ClassicRoutine
from turnlight_rules.systems.classic.sheet import Combatant, Fight, House, Sheet, State, Table
from turnlight_rules.tags import find_tag, untag

_HOUR, _NIGHT = 60, 8 * 60
_EVENTS_INITIATIVE = 20
_UNTYPED = "untyped"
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
    has_events = True
    keeps = ("hp", "max_hp", "damage_taken", "counters")
    tactics = "Everyone makes their usual attacks: on their last target, else on a foe at random."

    def rank(self, who: Combatant) -> Rank | None:
        sheet = who.sheet
        tie = -limits.NUMBER if who.event else sheet.initiative_bonus
        return None if sheet.initiative is None else [sheet.initiative, tie]

    async def rate(self, table: Table, who: Combatant) -> None:
        await initiative.roll_initiative(table, who)

    async def step(self, table: Table) -> None:
        fight, rounds = table.fight, table.state
        for one in () if rounds.round else fight.combatants:
            _roll_hit_points(table, one)
        if rounds.round and rounds.active is None:
            if who := orders.unrated(fight):
                await self.rate(table, who)
                return super().edited(table, who, "initiative")
            places = (place for place in rounds.places if not place.acted)
            waiting = [able[0] for place in places if (able := self.able(fight, place.turn))]
            if rounds.passes and waiting:
                return await orders.pass_the_turn(table, waiting)
        return await super().step(table)

    async def act(self, table: Table, who: Combatant) -> None:
        boss = table.fight.get(table.state.stands_for.get(who.id))
        if who.event and not boss:
            await turn.happen(table, who)
            self.end_turn(table)
            if who.sheet.rounds and table.state.round >= max(who.sheet.rounds):
                table.fight.combatants.remove(who)
        elif await turn.take_turn(table, boss or who):
            self.end_turn(table)

    def able(self, fight: Fight, turn: int | None) -> list[Combatant]:
        return [who for who in super().able(fight, turn) if self._comes_up(fight, who)]

    def _comes_up(self, fight: Fight, who: Combatant) -> bool:
        if who.id not in fight.state.stands_for:
            return not who.event or orders.is_due(fight, who)
        boss = fight.get(fight.state.stands_for[who.id])
        return bool(boss and not self.is_out(boss) and not boss.has(SURPRISED))

    def coming(self, fight: Fight) -> list[int]:
        idle = {who.turn for who in fight.combatants if not self._comes_up(fight, who)}
        return sorted(super().coming(fight), key=idle.__contains__)

    def turn_began(self, table: Table, who: Combatant) -> None:
        table.state.swings, table.state.blasted, table.state.cut_in = 0, [], []
        counters.refill(table, who, "turn", "recharge")
        for id, boss in table.state.stands_for.items():
            if (further := table.fight.get(id)) and (owner := table.fight.get(boss)):
                further.hidden = owner.hidden

    def turn_ended(self, table: Table, who: Combatant) -> None:
        if table.house.order == "popcorn":
            table.state.passes = who.id

    def round_began(self, table: Table) -> None:
        for who in table.fight.combatants:
            counters.refill(table, who, "round")
        orders.round_began(table)

    def joined(self, table: Table, who: Combatant) -> None:
        summons = find_tag(who, SUMMONED)
        owner = table.fight.get(summons.needs.who) if summons and summons.needs else None
        follows = owner and who.sheet.initiative is None and owner.sheet.initiative is not None
        if owner and follows:
            who.sheet.initiative, who.sheet.initiative_bonus = (
                owner.sheet.initiative,
                owner.sheet.initiative_bonus,
            )
        if table.state.round:  # The rest roll as the fight begins, so each simulated one differs.
            _roll_hit_points(table, who)
        super().joined(table, who)
        if who.id == who.turn:
            orders.add_further_turns(table, who)
        orders.group_sides(table)

    def left(self, table: Table, who: Combatant) -> None:
        super().left(table, who)
        for id, boss in list(table.state.stands_for.items()):
            if boss == who.id and (further := table.fight.get(id)):
                table.fight.combatants.remove(further)
                super().left(table, further)

    async def errand(self, table: Table, name: str, who: Combatant | None) -> None:
        if who and name == ASK_HP:
            await ask_hp(table, who)
        elif who and name == REACT:
            await turn.react(table, who)
        elif name == _TEMPORARY:
            await self._give_temporary(table)
        else:
            await super().errand(table, name, who)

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
            table.say(
                who.private(f"{text}: {who.sheet.temp_hp}", f"{who} has temporary hit points")
            )

    def prepare(self, who: Combatant, house: House) -> None:
        arrive(who)
        counters.settle(who)
        if who.event and who.sheet.initiative is None:
            who.sheet.initiative = _EVENTS_INITIATIVE

    def edited(self, table: Table, who: Combatant, field: str) -> None:
        if field in ("hp", "max_hp"):
            reconcile(table, who, field)
            dying.recovered(table, who)
        elif field == "counters":
            counters.settle(who)
        elif field in ("initiative", "initiative_bonus"):
            super().edited(table, who, field)

    def hurt(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} takes {amount}")
        dying.take(table, who, amount)

    def heal(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} heals {amount}")
        mend(table, who, amount)
        dying.recovered(table, who)

    def conditions(self, fight: Fight) -> Sequence[Condition]:
        return game.condition if (game := fight.house.played) else ()

    def kinds(self, fight: Fight) -> Sequence[str]:
        game = fight.house.played
        return (_UNTYPED, *game.damage_types) if game and game.damage_types else ()

    def resisted(self, who: Combatant, amount: int, kind: str) -> int:
        return attack.resisted(who, amount, "" if kind == _UNTYPED else kind)

    def poised(self, fight: Fight) -> list[Combatant]:
        rounds = fight.state
        own = (rounds.active, rounds.stands_for.get(rounds.active or 0))
        return [
            who
            for who in fight.combatants
            if any(counter.left for counter in counters.off_turn(who))
            and not (who.turn in own or who.id in rounds.cut_in or self.is_out(who))
            and not (who.has(SURPRISED) or rounds.active is None)
        ]

    def stats(self, who: Combatant, sheet: dict[str, Any], gm: bool) -> dict[str, Any]:
        """Notes are the GM's, even those about a player."""
        return {name: value for name, value in sheet.items() if gm or name != "notes"}

    def rest(self, table: Table, who: Combatant, minutes: int) -> None:
        sheet = who.sheet
        for counter in sheet.counters:
            needs = {"short rest": _HOUR, "rest": _NIGHT, "never": inf}.get(counter.refill, 1)
            counter.left = counter.max if minutes >= needs else counter.left
        if minutes >= _NIGHT and not who.has("dead"):
            sheet.regain((sheet.max_hp or 0) + sheet.damage_taken)
            untag(who, DOWN)
            untag(who, dying.STABLE)
            table.say(f"{who} wakes at full hit points")

    def is_out(self, who: Combatant) -> bool:
        """An event is nobody's target, and keeps no side in the fight."""
        return who.event or super().is_out(who)

    def takes_turns(self, who: Combatant) -> bool:
        """A PC who is down keeps the turn, for whatever saves their game allows."""
        return not (who.has("dead") or who.has("fled") or (who.has(DOWN) and not who.pc))

    def headline(
        self, fight: Fight, who: Combatant | None, prompt: Prompt | None, plain: Headline
    ) -> Headline:
        uses = (
            Pips(one.left or 0, one.max, one.name) for one in (who.sheet.counters if who else ())
        )
        poised = (f"Knob: {one.name} acts" for one in self.poised(fight) if not one.hidden)
        between = prompt is not None and prompt.kind == "turn"
        return replace(plain, pips=tuple(uses), facts=(*plain.facts, *(poised if between else ())))

    def rows(
        self, fight: Fight, rows: list[Row], prompt: Prompt | None, focus: str, gm: bool
    ) -> list[Row]:
        bosses = ((id, fight.get(boss)) for id, boss in fight.state.stands_for.items())
        lost = {id for id, boss in bosses if boss and self.is_out(boss)}
        rows = [replace(row, out=True) if row.who in lost else row for row in rows]
        rows = with_targets(fight, rows, gm)
        shown = (who for who in fight.combatants if who.sheet.temp_hp and (gm or who.pc))
        notes = {who.id: f"+{who.sheet.temp_hp}" for who in shown}
        return [replace(row, note=notes[row.who]) if row.who in notes else row for row in rows]

    def unused(self, who: Combatant) -> list[str]:
        attacks = attack.attacks_of(who)
        usual = [attacks[key] for key in attack.usual_attacks(who)]
        return [one.name for one in who.sheet.attacks if one.uses and one not in usual]

    def tactic(self, table: Table, prompt: Prompt) -> Value:
        who = table.fight.get(prompt.who)
        if who and prompt.id == "turn":
            routine = attack.usual_attacks(who)
            key = routine[table.state.swings % len(routine)]
            able = (option := prompt.option(key)) and not option.blocked
            return key if able and who.id not in table.state.finished else DONE
        if prompt.id in ("caught", "saved"):  # It catches the first foe, who fails the save.
            return (
                DONE if prompt.id == "saved" or prompt.options[0].checked else prompt.options[0].key
            )
        return super().tactic(table, prompt)


def _roll_hit_points(table: Table, who: Combatant) -> None:
    """Once, and never for one who comes wounded."""
    sheet = who.sheet
    if table.house.roll_hp and sheet.hit_dice and not who.pc and sheet.hp == sheet.max_hp:
        dice, sheet.hit_dice = read_dice(sheet.hit_dice), None
        sheet.hp = sheet.max_hp = max(1, sum(table.dice(dice.number, dice.sides)) + dice.bonus)
