"""A snapshot for one player's phone: what the table sees, and what is theirs alone."""

from turnlight_device.outputs import DARK, SeatScreen
from turnlight_device.web.board import Snapshot
from turnlight_device.web.views import Json, worded_items, worded_rows
from turnlight_rules.report import combatant_report
from turnlight_rules.state import AnyCombatant
from turnlight_rules.view import View

_NOTHING = SeatScreen("", DARK, ("", "", "", ""))


def for_a_seat(seat: int, snapshot: Snapshot) -> Json:
    screen = snapshot.seats.get(seat, _NOTHING)
    shown = screen._asdict() | {"seat": seat, "entries": worded_items(screen.entries)}
    if snapshot.moment is None:
        return shown | {"fight": None}
    view = View(snapshot.moment)
    own = [who for who in view.fight.combatants if who.seat == seat and who.pc]
    prompt = next(iter(view.moment.frame.prompts), None)
    fight = {
        "over": view.fight.scene.over,
        "winner": view.winner(),
        "corner": snapshot.screen.headline.corner,
        "card": snapshot.screen.headline.card,
        "waits_for": prompt and ("the others" if prompt.kind == "sealed" else view.asked(prompt)),
        "news": view.news(),
        "rows": worded_rows(snapshot.screen.roster.rows, ids=False),
        "own": [_sheet(View(view.moment, peeker=who.id), who) for who in own],
    }
    return shown | {"fight": fight}


def _sheet(view: View, who: AnyCombatant) -> Json:
    hand = view.system.hand(view.fight, who)
    return combatant_report(view, who) | {"health": view.health(who), "hand": hand}
