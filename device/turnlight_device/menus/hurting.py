"""HURT and TAG: three inputs on the default target, five on another."""

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Dialling, Listing, People
from turnlight_device.inputs import Key
from turnlight_display.screen import Body, Dial, Item, Labels
from turnlight_rules.corrections import AddTag, Heal, Hurt, RemoveTag
from turnlight_rules.errors import Refused
from turnlight_rules.state import AnyCombatant, Until
from turnlight_rules.tags import find_tag

OTHER, HEAL, KIND, DURATION = "\0other", "\0heal", "\0kind", "\0duration"
MOST_DAMAGE = 9999
MARKERS = ("marked", "hindered", "helped")  # For what no rule names: a knob can't type.


class _Damage(Dialling):
    """Turning below zero heals."""

    def labels(self) -> Labels:
        verb = "Cancel" if not self.value else "Hurt" if self.value > 0 else "Heal"
        a, b, c, _ = super().labels()
        return a, b, c, verb

    def body(self) -> Body:
        if self.value < 0:
            return Dial(f"heal {-self.value}", self.caption)
        return Dial(str(self.value), f"{self.caption} · below 0 heals")


def default_target(desk: Desk) -> AnyCombatant:
    """Whoever a card has named, else was last struck, else is the likeliest to be struck now."""
    view = desk.view
    if not view.combatants:
        raise Refused("there is nobody in the fight")
    active = view.system.active(view.fight)
    actor = next((who for who in view.combatants if who.turn == active), view.combatants[0])
    struck = view.fight.scene.struck

    def unlikeliness(who: AnyCombatant) -> tuple[bool, ...]:
        fallen_foe = view.system.is_out(who) and not who.pc
        likely = who.id != struck, who.id != actor.target, who.side == actor.side
        return who.id != desk.aimed, fallen_foe, *likely

    return min(view.combatants, key=unlikeliness)


async def hurt(desk: Desk) -> None:
    who = default_target(desk)
    kinds = list(desk.view.system.damage_kinds)
    page = _Damage("", 0, -MOST_DAMAGE, MOST_DAMAGE)
    while True:
        page.title = who.name
        page.question = f"{kinds[0].capitalize()} damage" if len(kinds) > 1 else "Damage"
        page.caption = f"Now {desk.view.health(who)}"
        page.keys = {"a": ("Who…", OTHER)}
        if len(kinds) > 1:
            page.keys["b"] = (kinds[1].capitalize(), KIND)
        chosen = await page
        if chosen == KIND:
            kinds.append(kinds.pop(0))
            continue
        if chosen == OTHER:
            deed = "heals" if page.value < 0 else "takes"
            question = f"Who {deed} {abs(page.value)}?" if page.value else "Who is hurt?"
            other = await desk.someone(question, start=who.id)
            who = other or who
            if not (other and page.value):
                continue
        if page.value:
            change = Hurt if page.value > 0 else Heal
            desk.game.correct(change([who.id], abs(page.value), kinds[0] if kinds else ""))
        return


async def tag(desk: Desk) -> None:
    who = default_target(desk)
    keys: dict[Key, tuple[str, str | None]]
    keys = {"b": ("Who…", OTHER), "c": ("Until…", DURATION), "done": ("Back", None)}
    name: str | None = None
    while True:
        entries = [(Item(one, checked=bool(find_tag(who, one))), one) for one in _tags(desk, who)]
        page = Listing("", entries, keys, title=who.name, start=name)
        page.about = who.id
        chosen = await page
        name = page.focus()
        if chosen is None or name is None:
            return None
        if chosen == DURATION:
            if timed := await _timed(desk, who, name):
                return desk.game.correct(timed)
            continue
        if chosen == OTHER:
            other = await _wearer(desk, name, who)
            if other is None:
                continue
            who, settled = other
            if not settled:
                continue
        change = RemoveTag if find_tag(who, name) else AddTag
        return desk.game.correct(change([who.id], name))


async def _wearer(desk: Desk, name: str, who: AnyCombatant) -> tuple[AnyCombatant, bool] | None:
    """Someone else, and whether the tag is simply to be switched on them."""
    everyone = {one.id: one for one in desk.view.combatants}
    entries = [
        (Item(one.name, "", one.number, one.pc, bool(find_tag(one, name))), one.id)
        for one in everyone.values()
    ]
    keys: dict[Key, tuple[str, int | None]] = {"b": ("Their tags", 0), "done": ("Back", None)}
    page = People(f"Who is {name}?", entries, keys, title="Tag", start=who.id)
    chosen = await page
    return None if chosen is None else (everyone[page.focus() or who.id], bool(chosen))


def _tags(desk: Desk, who: AnyCombatant) -> list[str]:
    """The system's own stay in their places; what else is in use follows."""
    view = desk.view
    worn = (worn.name for one in (who, *view.combatants) for worn in one.tags)
    return list(dict.fromkeys((*view.system.tags, *worn, *MARKERS, *view.system.out_tags)))


async def _timed(desk: Desk, who: AnyCombatant, name: str) -> AddTag | None:
    unit = desk.view.system.duration_unit
    entries = [
        (f"For some {unit}s", "for"),
        ("Until someone's turn starts", "start"),
        ("Until someone's turn ends", "end"),
    ]
    how = await Listing(f"{name.capitalize()} for how long?", entries, title=who.name)
    if how == "for":
        question = f"{name.capitalize()} for how many {unit}s?"
        count = await Dialling(question, 1, 1, 999, title=who.name)
        return AddTag([who.id], name, count) if isinstance(count, int) else None
    if how and (owner := await desk.someone(f"Until the {how} of whose turn?", start=who.id)):
        return AddTag([who.id], name, until=Until(owner.turn, "start" if how == "start" else "end"))
    return None
