"""A snapshot for one player's phone: what the table sees, and what is theirs alone."""

from turnlight_device.outputs import DARK, SeatScreen
from turnlight_device.web.board import Snapshot
from turnlight_device.web.views import Json, worded_items, worded_rows
from turnlight_rules.report import combatant_report
from turnlight_rules.state import AnyCombatant
from turnlight_rules.view import GM, View

_NOTHING = SeatScreen("", DARK, ("", "", "", ""))


def for_a_seat(seat: int, snapshot: Snapshot) -> Json:
    screen = snapshot.seats.get(seat, _NOTHING)
    shown = screen._asdict() | {"seat": seat, "entries": worded_items(screen.entries)}
    if snapshot.moment is None:
        return shown | {"fight": None}
    view = View(snapshot.moment)
    own = [who for who in view.fight.combatants if who.seat == seat and who.pc]
    fight = {
        "over": view.fight.scene.over,
        "winner": view.winner(),
        "corner": snapshot.screen.headline.corner,
        "card": snapshot.screen.headline.card,
        "waits_for": _waits_for(view, own),
        "news": view.news(),
        "rows": worded_rows(snapshot.screen.roster.rows, ids=False),
        "own": [_sheet(View(view.moment, peeker=who.id), who) for who in own],
    }
    return shown | {"fight": fight}


def _waits_for(view: View, own: list[AnyCombatant]) -> str | None:
    """For a phone that is not asked. If the question is its own, the GM has a menu over it."""
    prompts = view.moment.frame.prompts
    if not prompts:
        return None
    if {who.id for who in own} & {one.who for one in prompts}:
        return "the GM"
    name = "the others" if prompts[0].kind == "sealed" else view.asked(prompts[0])
    return "the GM" if name == GM else name


def _sheet(view: View, who: AnyCombatant) -> Json:
    hand = view.system.hand(view.fight, who)
    return combatant_report(view, who) | {"health": view.health(who), "hand": hand}
