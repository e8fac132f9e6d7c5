"""The base of every system in which a round runs down an order."""

from abc import abstractmethod

from turnlight_rules.errors import Refused
from turnlight_rules.order import R, Rank
from turnlight_rules.prompts import Option
from turnlight_rules.state import ROUND, SURPRISED, Combatant, Fight, H, S, Until
from turnlight_rules.system import System
from turnlight_rules.table import AnyTable, Table
from turnlight_rules.tags import awaited_turns, tag, turn_ends, turn_starts, untag

ENTER = "enter"


class RoundSystem(System[S, R, H]):
    @abstractmethod
    def rank(self, who: Combatant[S]) -> Rank | None:
        """Their claim to act early; None while the sheet lacks it. The first listed wins ties."""

    @abstractmethod
    async def rate(self, table: Table[S, R, H], who: Combatant[S]) -> None:
        """Roll or ask, until `rank` has an answer. A mob is rated by its first member."""

    @abstractmethod
    async def act(self, table: Table[S, R, H], who: Combatant[S]) -> None:
        """Ask the one whose turn it is for one action and play it, or call `end_turn`."""

    def turn_began(self, table: Table[S, R, H], who: Combatant[S]) -> None:
        """Called for each member of the turn who can act."""

    def turn_ended(self, table: Table[S, R, H], who: Combatant[S]) -> None:
        """Called for each member of the turn who can act."""

    def round_began(self, table: Table[S, R, H]) -> None:
        """Called before the round's first turn."""

    async def step(self, table: Table[S, R, H]) -> None:
        rounds = table.state
        if rounds.round == 0:
            await self._settle_order(table)
        elif rounds.active is None:
            await self._pass_turn(table)
        elif actor := self.actor(table.fight):
            await self.act(table, actor)
        elif fallen := [who for who in table.fight.sharing(rounds.active) if self.is_out(who)]:
            # One who falls in their own turn keeps it until DONE. If it passed on by itself,
            # a DONE pressed just then would end the next person's turn.
            await table.turn(fallen[0], [])
            self.end_turn(table)
        else:
            self.end_turn(table)

    async def errand(self, table: Table[S, R, H], name: str, who: Combatant[S] | None) -> None:
        if name != ENTER:
            await super().errand(table, name, who)
        elif who and not table.state.place(who.turn):
            if self.rank(who) is None:
                await self.rate(table, who)
            self._enter(table, who)

    def able(self, fight: Fight[S, R, H], turn: int | None) -> list[Combatant[S]]:
        """The owners of a turn who can take it."""
        return [
            who for who in fight.sharing(turn) if self.takes_turns(who) and not who.has(SURPRISED)
        ]

    def actor(self, fight: Fight[S, R, H]) -> Combatant[S] | None:
        """Who acts now. A mob goes member by member, as each is added to `finished`."""
        able = sorted(self.able(fight, fight.state.active), key=lambda who: who.hidden)
        waiting = [who for who in able if who.id not in fight.state.finished]
        return waiting[0] if waiting else able[-1] if able else None

    def end_turn(self, table: Table[S, R, H]) -> None:
        turn = table.state.active
        if turn is not None:
            for who in self.able(table.fight, turn):
                self.turn_ended(table, who)
            turn_ends(table, turn)
        table.state.active = None

    async def _settle_order(self, table: Table[S, R, H]) -> None:
        leaders = [members[0] for members in table.fight.by_turn().values()]
        if unrated := next((who for who in leaders if self.rank(who) is None), None):
            await self.rate(table, unrated)
        elif not leaders:
            await nobody_left(table)
        else:
            for who in leaders:
                self._enter(table, who)
            self._begin_round(table)

    def _enter(self, table: Table[S, R, H], who: Combatant[S]) -> None:
        table.state.enter(who.turn, [*(self.rank(who) or []), -who.turn])

    async def _pass_turn(self, table: Table[S, R, H]) -> None:
        rounds = table.state
        if not any(self.takes_turns(who) for who in table.fight.combatants):
            return await nobody_left(table)
        place = next((place for place in rounds.places if not place.acted), None)
        if place is None:
            return self._begin_round(table)
        fresh = not place.resumed
        place.acted, place.resumed = True, False
        if fresh:
            turn_starts(table, place.turn)
        for who in table.fight.sharing(place.turn):
            if who.has(SURPRISED):
                tag(who, SURPRISED, Until())
        if able := self.able(table.fight, place.turn):
            rounds.active, rounds.finished, rounds.struck = place.turn, [], None
            for who in able:
                self.turn_began(table, who)
        else:
            turn_ends(table, place.turn)
        return None

    def _begin_round(self, table: Table[S, R, H]) -> None:
        rounds = table.state
        if rounds.round == 1:
            for who in table.fight.combatants:
                untag(who, SURPRISED)
        if rounds.round:
            turn_starts(table, ROUND)
        awaited, owned = awaited_turns(table.fight), table.fight.by_turn().keys()
        for turn in awaited - owned - {ROUND, *self.order(table.fight)}:
            # They left before they had a place, so no other moment would end these tags.
            turn_starts(table, turn)
            turn_ends(table, turn)
        kept = awaited | owned
        rounds.places = [place for place in rounds.places if place.turn in kept]
        for place in rounds.places:
            place.acted = place.resumed = False
        rounds.round += 1
        table.say(f"{self.duration_unit.capitalize()} {rounds.round}", chapter=True)
        self.round_began(table)

    def joined(self, table: Table[S, R, H], who: Combatant[S]) -> None:
        if table.state.round == 0 or table.state.place(who.turn):
            return
        if self.rank(who) is None:
            table.send(ENTER, who)
        else:
            self._enter(table, who)

    def left(self, table: Table[S, R, H], who: Combatant[S]) -> None:
        """Their place stays for now: tags still end where the turn would have come."""
        if table.state.active == who.turn and not table.fight.sharing(who.turn):
            self.end_turn(table)

    def edited(self, table: Table[S, R, H], who: Combatant[S], field: str) -> None:
        place, rank = table.state.place(who.turn), self.rank(who)
        if place and rank is not None and field != "tags":
            table.state.rerate(place, [*rank, -who.turn])

    def move(self, table: Table[S, R, H], who: Combatant[S], after: Combatant[S] | None) -> None:
        rounds = table.state
        for one in (who, after):
            if one and not rounds.place(one.turn):
                raise Refused(f"{one} has no place in the order yet")
        place = rounds.place(who.turn)
        assert place is not None
        rounds.move(place, rounds.place(after.turn) if after else None)

    def active(self, fight: Fight[S, R, H]) -> int | None:
        return fight.state.active

    def order(self, fight: Fight[S, R, H]) -> list[int]:
        return [place.turn for place in fight.state.places]

    def coming(self, fight: Fight[S, R, H]) -> list[int]:
        rounds = fight.state
        surprised = {who.turn for who in fight.combatants if who.has(SURPRISED)}
        places = sorted(
            rounds.places,
            key=lambda place: (place.turn != rounds.active, place.acted or place.turn in surprised),
        )
        return [place.turn for place in places]

    def round(self, fight: Fight[S, R, H]) -> int | None:
        return max(fight.state.round, 1)


async def nobody_left(table: AnyTable) -> None:
    """Wait for the GM to bring someone in, or to end the fight."""
    await table.choose(
        None, "Nobody is left to act", [Option("end", "End fight")], id="nobody_left"
    )
    table.end()
