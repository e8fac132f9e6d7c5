"""The exchange, step by step, and how qard answers the GM."""

from turnlight_rules.cards import DeckCard
from turnlight_rules.order import Rank
from turnlight_rules.prompts import Prompt, Value
from turnlight_rules.rounds import RoundSystem
from turnlight_rules.state import SURPRISED, Wound
from turnlight_rules.systems.qard import (
    contingent,
    declare,
    errands,
    events,
    initiative,
    narrator,
    piles,
    screen,
    tactic,
    turn,
    wounds,
)
from turnlight_rules.systems.qard.actions import OFF_BALANCE, ability
from turnlight_rules.systems.qard.deck import DECK, deck_of
from turnlight_rules.systems.qard.hands import size_hand
from turnlight_rules.systems.qard.routine import QardRoutine
from turnlight_rules.systems.qard.sheet import House, Sheet
from turnlight_rules.systems.qard.state import Combatant, Fight, State, Table, holds_cards
from turnlight_rules.tags import tag

_RESTS_TO_HEAL = 5  # An NPC regains a fifth of its Health while a PC regains a card.
_RESERVES = ("hand", "max_hand", "health", "max_health", "wounds")


class Qard(RoundSystem[Sheet, State, House]):
    id = "qard"
    title = "System 13"
    sheet, state, house = Sheet, State, House
    tags = (
        *(OFF_BALANCE, SURPRISED, "prone", "held", "stunned", "blinded", "burning"),
        *(wounds.UNCONSCIOUS, "dead", "fled"),
    )
    out_tags = (wounds.UNCONSCIOUS, "down", "dead", "fled")
    errands = errands.MENU
    stances = declare.STANCES
    keeps = _RESERVES
    duration_unit = "exchange"
    tactics = tactic.TACTICS
    routine = QardRoutine()

    # The exchange

    async def step(self, table: Table) -> None:
        state = table.state
        if piles.is_stale(table.fight):
            piles.deal(table)
        elif wounds.discard_unasked(table):
            return
        elif state.phase in ("intend", "declare"):
            await self._declarations(table)
        elif state.phase == "draw" and state.opened:
            state.phase = "primary"  # The Narrator has skipped the declarations.
        elif not self._pass_is_over(table):
            await super().step(table)
        elif state.phase == "wrap":
            await events.wrap_up(table)
            narrator.put_away(table)
            await super().step(table)
        elif not contingent.begin_pass(table):
            state.phase = "wrap"

    async def _declarations(self, table: Table) -> None:
        if table.scene.level == "turns":
            table.state.phase = "primary"
        elif table.state.phase == "intend":
            await declare.seal_intentions(table)
        else:
            await declare.declare(table)

    def _pass_is_over(self, table: Table) -> bool:
        state = table.state
        idle = state.round > 0 and state.active is None
        return idle and all(place.acted for place in state.places) and bool(table.standing())

    def round_began(self, table: Table) -> None:
        state = table.state
        state.phase, state.plans, state.opened, state.invoked = "draw", {}, False, False
        state.passes, state.regained = 0, {}
        initiative.toss(table)
        initiative.reorder(table)
        if table.scene.level != "turns":
            piles.restock(table)
            if not state.real:
                narrator.draw_from_pile(table)

    def turn_began(self, table: Table, who: Combatant) -> None:
        state = table.state
        if who.sheet.wounds:
            wounds.take_stock(table, who)
        if not state.opened:
            state.opened = True
            table.send(declare.OPEN)

    async def act(self, table: Table, who: Combatant) -> None:
        state = table.state
        plan, follow = state.plan(who), contingent.due(table, who)
        if state.phase == "contingent":
            idle = follow is None or contingent.is_moot(table, who, follow)
        else:
            idle = plan.lost
        if plan.declared and not plan.shown:
            plan.shown = True  # An NPC's plan comes out when it is carried out.
            return
        used = idle or who.id in state.finished or await turn.take_turn(table, who)
        if used:
            state.finish(who.id)
        waiting = self.able(table.fight, state.active)
        if used is None or all(one.id in state.finished for one in waiting):
            self.end_turn(table)

    def turn_ended(self, table: Table, who: Combatant) -> None:
        plan = table.state.own_plan(who)
        plan.spent = plan.spent or who.id in table.state.finished
        if table.state.phase == "contingent":
            del plan.contingents[:1]

    async def errand(self, table: Table, name: str, who: Combatant | None) -> None:
        await errands.run(table, name, who)

    # The order

    def rank(self, who: Combatant) -> Rank:
        return initiative.wits(who)

    async def rate(self, table: Table, who: Combatant) -> None:
        await ability(table, who, "intellect")

    def active(self, fight: Fight) -> int | None:
        return None if fight.state.phase in ("intend", "declare") else fight.state.active

    # The GM's corrections

    def prepare(self, who: Combatant, house: House) -> None:
        _size(who, house)
        if (wounds.reserves(who) or (1, 1))[0] == 0 and not self.is_out(who):
            tag(who, wounds.UNCONSCIOUS)

    def joined(self, table: Table, who: Combatant) -> None:
        state = table.state
        piles.fit_hands(table)
        if not holds_cards(who):
            wounds.take_stock(table, who)
        if state.round and not state.place(who.turn):
            state.enter(who.turn, initiative.rank(table.fight, who, initiative.team_rank(table)))
            if state.phase in ("contingent", "wrap") and (place := state.place(who.turn)):
                place.acted = True

    def left(self, table: Table, who: Combatant) -> None:
        super().left(table, who)
        state = table.state
        state.paid = {wound: paid for wound, paid in state.paid.items() if paid.who != who.id}
        if not table.fight.sharing(who.turn):
            state.intended.pop(who.turn, None)
        piles.fit_hands(table)

    def edited(self, table: Table, who: Combatant, field: str) -> None:
        if field in (*_RESERVES, "edge", "side"):
            _size(who, table.house, field)
            piles.fit_hands(table)
            wounds.take_stock(table, who)
            if field in ("hand", "health"):
                wounds.wake(table, who)
        if field in ("intellect", "agility", "early", "side"):
            initiative.reorder(table)

    def hurt(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        table.say(f"{who} takes {amount}")
        wounds.wound(table, who, amount)

    def heal(self, table: Table, who: Combatant, amount: int, kind: str) -> None:
        wounds.heal(table, who, amount)

    def amend(self, table: Table, who: Combatant, wound: Wound, was: int) -> bool:
        return wounds.amend(table, who, wound, was)

    def rest(self, table: Table, who: Combatant, minutes: int) -> None:
        spells = minutes // table.house.rest_minutes
        if spells and not who.has("dead"):
            most = (wounds.reserves(who) or (0, 0))[1]
            who.sheet.wounds = 0
            wounds.heal(
                table, who, spells if holds_cards(who) else -(-most * spells // _RESTS_TO_HEAL)
            )

    # Facts and the screen

    def health(self, who: Combatant) -> tuple[int, int] | None:
        return wounds.reserves(who)

    def damage_taken(self, who: Combatant) -> int:
        return who.sheet.wounds

    def hand(self, fight: Fight, who: Combatant) -> list[str]:
        held = [] if fight.state.real else fight.state.hands.get(who.id, [])
        return [card.name for card in piles.faces(fight, held)]

    def deck(self, fight: Fight | None = None) -> list[DeckCard]:
        return [
            DeckCard(
                one.id, one.name, one.face, one.suit, one.value, one.aura, one.calling, one.event
            )
            for one in (deck_of(fight) if fight else DECK)
        ]

    headline = staticmethod(screen.headline)
    rows = staticmethod(screen.rows)

    def tactic(self, table: Table, prompt: Prompt) -> Value:
        chosen = tactic.choice(table, prompt)
        return super().tactic(table, prompt) if chosen is None else chosen


def _size(who: Combatant, house: House, edited: str = "") -> None:
    if holds_cards(who):
        size_hand(who.sheet, house, edited)
    else:
        wounds.size_health(who.sheet, edited)
