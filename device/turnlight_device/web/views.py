"""A snapshot in the page's terms: once for the GM, once for the table."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from turnlight_device.menus.tagging import tags_on_offer
from turnlight_device.web.board import Snapshot
from turnlight_display.screen import Body, Dial, Item, Legend, Message, Picker, Screen
from turnlight_rules import limits
from turnlight_rules.pace.offer import offer
from turnlight_rules.prompts import Answer, Option, Prompt
from turnlight_rules.report import console_prompt
from turnlight_rules.state import AnyCombatant
from turnlight_rules.summary import Row, badge
from turnlight_rules.tags import pill
from turnlight_rules.view import View

Json = dict[str, Any]


def for_the_table(snapshot: Snapshot) -> Json:
    """Only what the table's View gives, and no ids: their gaps would count the hidden."""
    screen = _screen(snapshot.screen)
    if snapshot.moment is None:
        return {"fight": None, "screen": screen}
    view = View(snapshot.moment)
    prompt = next(iter(view.moment.frame.prompts), None)
    fight = _fight(view, prompt, snapshot.hands)
    question = None
    if prompt:
        shown = view.prompt(prompt)
        question = {
            "name": "Everyone" if prompt.kind == "sealed" else view.asked(prompt),
            "text": shown.text,
            "hint": shown.hint,
            "headline": asdict(view.headline(prompt)),
            "options": [one.label for one in shown.choices if not (one.unlisted or one.blocked)],
        }
    return {"fight": fight | {"question": question}, "screen": screen}


def _screen(screen: Screen) -> Json:
    return {
        "title": screen.title,
        "seat": screen.seat,
        "alert": screen.alert,
        "headline": screen.headline,
        "question": screen.question,
        "body": _body(screen.body),
        "tip": screen.tip,
        "buttons": screen.buttons,
        "order": {"rows": worded_rows(screen.roster.rows, ids=False), "more": screen.roster.more},
        "story": screen.account,
    }


def worded_items(items: Sequence[Item]) -> list[Json]:
    return [
        asdict(one) | {"badge": "" if one.number is None else badge(one.label, one.number)}
        for one in items
    ]


def _body(body: Body) -> Json:
    match body:
        case Picker():
            return {"kind": "picker", "items": worded_items(body.items), "cursor": body.cursor}
        case Dial():
            return {"kind": "dial", **asdict(body)}
        case Legend():
            return {"kind": "legend", "codes": body.codes}
        case Message():
            return {"kind": "message", "lines": body.lines, "qr": [list(row) for row in body.qr]}
    return {"kind": "order"}


def worded_rows(rows: Sequence[Row], ids: bool) -> list[Json]:
    brackets: dict[int, int] = {}  # Numbered afresh, since an engagement's own could be an id.
    worded = []
    for row in rows:
        fields = asdict(row) | {
            "badge": "?" if row.number is None and row.hidden else badge(row.name, row.number),
            "short": row.short,
            "pictured": row.pictured,
            "members": worded_rows(row.members, ids),
        }
        if row.bracket is not None:
            fields["bracket"] = brackets.setdefault(row.bracket, len(brackets) + 1)
        if not ids:
            del fields["who"]
        worded.append(fields)
    return worded


def for_the_gm(snapshot: Snapshot) -> Json:
    about = {"fault": snapshot.fault, "revision": snapshot.revision}
    if snapshot.moment is None:
        return about | {"fight": None}
    view = View(snapshot.moment, gm=True)
    system, scene, frame = view.system, view.fight.scene, view.moment.frame
    first = console_prompt(view)
    prompts = sorted(enumerate(frame.prompts), key=lambda one: one[1] is not first)
    fight = _fight(view, first, snapshot.hands) | {
        "id": snapshot.fight,
        "frame": snapshot.frame,
        "answers": sum(isinstance(entry, Answer) for entry in frame.record),
        "can_undo": snapshot.can_undo,
        "can_redo": snapshot.can_redo,
        "hands": [*snapshot.hands, *(who.id for who in system.poised(view.fight))],
        "prompts": [_prompt(view, at, prompt) for at, prompt in prompts],
        "combatants": [_combatant(view, who) for who in view.combatants],
        "order": system.order(view.fight),
        "system": system.id,
        "level": scene.level,
        "timer": scene.timer,
        "pace": scene.pace,
        "passed": [label for label, _ in view.moment.passed],
        "campaign": scene.campaign,
        "tags": tags_on_offer(view),
        "damage_kinds": system.kinds(view.fight),
        "duration_unit": system.duration_unit,
        "errands": system.errands,
    }
    return about | {"fight": fight}


def _fight(view: View, prompt: Prompt | None, hands: tuple[int, ...]) -> Json:
    rows = view.rows(prompt, most=limits.COMBATANTS)[0]
    rows = [replace(row, mark="hand") if row.who in hands else row for row in rows]
    scene = view.fight.scene
    return {
        "name": scene.name,
        "over": scene.over,
        "winner": view.winner(),
        "news": view.news(),
        "rows": worded_rows(rows, ids=view.gm),
    }


def _prompt(view: View, at: int, prompt: Prompt) -> Json:
    shown, who = view.prompt(prompt), view.fight.get(prompt.who)
    return {
        "index": at,
        "kind": prompt.kind,
        "name": view.asked(prompt),
        "seat": who.seat if who else None,
        "text": shown.text,
        "hint": shown.hint,
        "headline": asdict(view.headline(prompt)),
        "options": [_option(view, option) for option in shown.options],
        "done": shown.done and _option(view, shown.done),
        "start": prompt.start,
        "low": prompt.low,
        "high": prompt.high,
        "ceiling": prompt.ceiling,
        **_usual(view, prompt),
        "private": prompt.private or bool(who and who.hidden),
    }


def _usual(view: View, prompt: Prompt) -> Json:
    routine = view.moment.brisk and prompt.kind in ("turn", "choice") and not view.winner()
    if not (routine and (found := offer(view.moment, prompt))):
        return {}
    miss = found.miss and {"label": "Miss", "choice": found.miss}
    return {"usual": {"label": view.text(found.label), "choice": found.choice}, "miss": miss}


def _option(view: View, option: Option) -> Json:
    fields = asdict(option)
    if (who := view.fight.get(option.who)) and who.name == option.label:
        fields |= {"hint": option.hint or view.health(who), **_token(who)}
        fields["hidden"] = who.hidden
    return fields


def _token(who: AnyCombatant) -> Json:
    shown = "?" if who.hidden and who.number is None else badge(who.name, who.number)
    return {"number": who.number, "badge": shown, "pc": who.pc, "seat": who.seat}


def _combatant(view: View, who: AnyCombatant) -> Json:
    now = view.system.clock(view.fight)
    return {
        "id": who.id,
        "turn": who.turn,
        "name": who.name,
        "turn_name": view.turn_name(who.turn),
        **_token(who),
        "hidden": who.hidden,
        "out": view.system.is_out(who),
        "health": view.health(who),
        "tags": [[tag.name, pill(tag, now)] for tag in who.tags],
    }
