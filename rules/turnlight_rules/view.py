"""The one gate between a fight and whoever looks at it: the table's view, or the GM's."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from turnlight_rules.engine import Moment, is_public
from turnlight_rules.folding import fold
from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.routine import Role
from turnlight_rules.rows import health, row_of
from turnlight_rules.state import AnyCombatant, AnyFight, Line
from turnlight_rules.summary import Headline, Pips, Row
from turnlight_rules.text import for_gm, for_table, gives_away

# A system's screen hooks may import the summary's types from here.
__all__ = ["GM", "Headline", "Pips", "Row", "View"]

GM = "GM"
ROWS = 24  # More than a TV has room for.


class View:
    """A `peeker` is a player who looks alone: they see their own hand, and themself if hidden."""

    def __init__(self, moment: Moment, *, gm: bool = False, peeker: int = 0) -> None:
        self.moment, self.system, self.fight = moment, moment.system, moment.fight
        if not gm and any(worn.hidden for who in self.fight.combatants for worn in who.tags):
            self.fight = _without_hidden_tags(self.fight)
        self.gm, self._peeker = gm, peeker
        self.hidden = set() if gm else moment.hidden - {peeker}
        self.combatants = [who for who in self.fight.combatants if who.id not in self.hidden]
        self.people = [who for who in self.combatants if not who.event]
        self._turns: dict[int, list[AnyCombatant]] = {}
        for who in self.combatants:
            self._turns.setdefault(who.turn, []).append(who)

    def text(self, marked: str) -> str:
        return for_gm(marked) if self.gm else for_table(marked, self.hidden)

    def lines(self, lines: Iterable[Line]) -> list[Line]:
        """Those that may be read, in plain text."""
        worded = (line for line in lines if line.text)
        readable = (line for line in worded if self.gm or is_public(line, self.hidden))
        return [replace(line, text=self.text(line.text)) for line in readable]

    def news(self) -> str:
        lines = self.lines(self.moment.frame.news)
        return " · ".join(line.text for line in lines if not line.detail)

    def sees_figures(self, who: AnyCombatant) -> bool:
        return self.gm or (who.pc and who.id not in self.hidden)

    # The question

    def asked(self, prompt: Prompt) -> str:
        who = self.fight.get(prompt.who)
        if who is None or who.id in self.hidden:
            return GM
        return who.kin if who.mob and prompt.kind == "turn" else who.name

    def is_closed(self, prompt: Prompt) -> bool:
        """Whether its options take a peek to see. A sealed choice's are the same for everyone."""
        if self.gm or prompt.who == self._peeker:
            return False
        return prompt.private or self._veiled(prompt) or self._asks_a_secret(prompt)

    def _asks_a_secret(self, prompt: Prompt) -> bool:
        """It is for a foe's figure, which at a steady pace is dialled in the open."""
        whose = self.fight.get(prompt.about or prompt.who)
        return self.moment.brisk and prompt.asks_a_figure and not (whose is None or whose.pc)

    def _veiled(self, prompt: Prompt) -> bool:
        """It is put to someone hidden, or to the GM about them."""
        if prompt.who is None:
            return gives_away(prompt.text, self.hidden)
        if self.moment.brisk and self.system.routine.question(prompt).role is Role.TARGET:
            return False  # Their attack is about to show them, and the list is of those in sight.
        return prompt.who in self.hidden and prompt.kind != "sealed"

    def prompt(self, prompt: Prompt) -> Prompt:
        """The prompt in plain text, less whatever this viewer may not know."""
        if self._veiled(prompt):
            done = prompt.done if prompt.kind == "turn" else None
            return Prompt("choice", None, done=done and Option(done.key, "Done"), private=True)
        closed = self.is_closed(prompt)
        who = self.fight.get(prompt.who)
        with_figures = who is None or self.sees_figures(who)
        options = [] if closed else prompt.options
        return replace(
            prompt,
            text=_capital(self.text(prompt.text)),
            hint="" if closed else _capital(self.text(prompt.hint)),
            options=[self._option(one, with_figures) for one in options if not self._unseen(one)],
            done=self._option(prompt.done, with_figures) if prompt.done else None,
            private=closed,
            about=None if prompt.about in self.hidden else prompt.about,
        )

    def _unseen(self, option: Option) -> bool:
        return option.who in self.hidden or gives_away(option.label, self.hidden)

    def _option(self, option: Option, with_figures: bool) -> Option:
        blocked = (
            self.text(option.blocked) if with_figures else option.blocked and "against the rules"
        )
        label, hint = self.text(option.label), self.text(option.hint)
        return replace(option, label=label, hint=hint, blocked=blocked)

    # The order

    def turn_name(self, turn: int | None) -> str | None:
        members = self._turns.get(turn or 0)
        return (members[0].kin if members[0].mob else members[0].name) if members else None

    def active(self) -> str | None:
        return None if self.fight.scene.over else self.turn_name(self.system.active(self.fight))

    def order(self) -> list[str]:
        playing = filter(self._plays, self.system.order(self.fight))
        return [self.turn_name(turn) or "" for turn in playing]

    def next_up(self) -> str:
        return self.turn_name(self._next_turn) or ""

    def next_seats(self) -> set[int]:
        return {who.seat for who in self._turns.get(self._next_turn or 0, ()) if who.seat}

    @cached_property
    def _next_turn(self) -> int | None:
        """Of those who can be seen."""
        if self.fight.scene.over:
            return None
        active = self.system.active(self.fight)
        coming = (turn for turn in self.system.coming(self.fight) if turn != active)
        return next(filter(self._plays, coming), None)

    def _plays(self, turn: int) -> bool:
        return any(map(self.system.takes_turns, self._turns.get(turn, ())))

    def winner(self) -> str:
        """The side that is left standing, as far as this viewer can tell."""
        sides = {who.side for who in self.combatants if not who.event}
        standing = {who.side for who in self.combatants if not self.system.is_out(who)}
        return standing.pop() if len(sides) == 2 and len(standing) == 1 else ""

    def rows(
        self,
        prompt: Prompt | None = None,
        focus: str = "",
        most: int = ROWS,
        *,
        from_top: bool = False,
    ) -> tuple[list[Row], int]:
        """The turns as they will come, the fallen last, and how many more there are.

        `from_top` lists the round from its top, so that a row keeps its place as the turn passes.
        """
        system, fight = self.system, self.fight
        timed = system.round(fight) is None  # With no rounds there is no top but the present.
        listed = system.order(fight) if from_top and not timed else system.coming(fight)
        turns = [turn for turn in dict.fromkeys((*listed, *self._turns)) if turn in self._turns]
        turns.sort(key=lambda turn: not self._plays(turn))
        active = None if fight.scene.over else system.active(fight)
        rows, more = fold([self._marked(turn, turn == active) for turn in turns], 0, most)
        rows = system.rows(fight, rows, prompt, focus, self.gm)
        # What a system says of a folded row is true only of the first in it.
        return [
            replace(r, tags=(), note="", pips=(), against="") if r.turns > 1 else r for r in rows
        ], more

    def _marked(self, turn: int, active: bool) -> Row:
        members, frame = self._turns[turn], self.moment.frame
        row = self.row(members)
        if frame.sealed and any(who.id in self._asked for who in members):
            row = replace(row, mark="waiting")
        elif active:
            each = (replace(m, mark="active") if m.who in self._asked else m for m in row.members)
            row = replace(row, mark="active", members=tuple(each))
        return replace(row, next=True) if turn == self._next_turn else row

    @cached_property
    def _asked(self) -> set[int | None]:
        """Those who are asked, or else asked about: of a mob, the one who is up."""
        prompts = self.moment.frame.prompts
        about = () if self.moment.frame.sealed else (prompt.about for prompt in prompts)
        asked, active = self.moment.asked, self.system.active(self.fight)
        own = asked is not None and asked.turn == active
        return {prompt.who for prompt in prompts} | set(() if own else about)

    def row(self, members: list[AnyCombatant]) -> Row:
        """One combatant's, or a mob's, before the system adds to it."""
        return row_of(self.system, members, self.sees_figures, self.system.clock(self.fight))

    def headline(self, prompt: Prompt | None, focus: str = "") -> Headline:
        """With a `focus`, it tells of that option alone."""
        if prompt and focus:
            prompt = replace(prompt, options=[one for one in prompt.options if one.key == focus])
        round_ = self.system.round(self.fight)
        who = self.fight.get(prompt.who) if prompt else None
        plain = Headline(f"Round {round_}" if round_ else "")
        if who and prompt and who.id not in self.hidden and prompt.kind != "sealed":
            row = self.row(self._turns[who.turn] if prompt.kind == "turn" else [who])
            plain = Headline(plain.corner, row.health, facts=row.tags)
        shown = who if who and self.sees_figures(who) else None
        return self.system.headline(self.fight, shown, prompt, plain)

    def health(self, who: AnyCombatant) -> str:
        """Figures where they may be seen, else a word."""
        return health(self.system, who, self.sees_figures(who))


def _without_hidden_tags(fight: AnyFight) -> AnyFight:
    everyone = [
        replace(who, tags=[worn for worn in who.tags if not worn.hidden])
        for who in fight.combatants
    ]
    return replace(fight, combatants=everyone)


def _capital(text: str) -> str:
    return "S" + text[1:] if text.startswith("someone") else text
