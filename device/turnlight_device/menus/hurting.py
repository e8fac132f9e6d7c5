"""HURT: three inputs on the default target, five on another."""

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.marking import Marking
from turnlight_device.controls.pages import Dialling, Listing
from turnlight_device.inputs import Key
from turnlight_display.screen import Body, Dial, Item, Labels
from turnlight_rules.corrections import Area, Heal, Hurt
from turnlight_rules.errors import Refused
from turnlight_rules.state import AnyCombatant

OTHER, KIND, SEVERAL = "\0other", "\0kind", "\0several"
MOST_DAMAGE = 9999


class _Damage(Dialling):
    """Turning below zero heals."""

    help = "Dial the damage and push the knob. Turn left, below 0, to heal."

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
    if not view.people:
        raise Refused("there is nobody in the fight")
    active = view.system.active(view.fight)
    actor = next((who for who in view.people if who.turn == active), view.people[0])
    struck = view.fight.scene.struck

    def unlikeliness(who: AnyCombatant) -> tuple[bool, ...]:
        fallen_foe = view.system.is_out(who) and not who.pc
        likely = who.id != struck, who.id != actor.target, who.side == actor.side
        return who.id != desk.aimed, fallen_foe, *likely

    return min(view.people, key=unlikeliness)


async def hurt(desk: Desk) -> None:
    who = default_target(desk)
    kinds = list(desk.view.system.kinds(desk.view.fight))
    page = _Damage("", 0, -MOST_DAMAGE, MOST_DAMAGE)
    while True:
        page.title = who.name
        page.question = f"{kinds[0].capitalize()} damage" if len(kinds) > 1 else "Damage"
        page.caption = f"Now {desk.view.health(who)}"
        page.keys = {"a": ("Who…", OTHER)}
        if len(kinds) > 1:
            page.keys["b"] = (kinds[1].capitalize() if len(kinds) == 2 else "Type…", KIND)
        if desk.game.brisk:
            page.keys["c"] = ("Several…", SEVERAL)
        chosen = await page
        if chosen == KIND:
            entries = [(kind.capitalize(), kind) for kind in kinds]
            kind = kinds[1] if len(kinds) == 2 else await Listing("Of what type?", entries)
            kinds.sort(key=lambda one: one != kind)
            continue
        if chosen == SEVERAL:
            if await _hurt_several(desk, page.value, kinds[0] if kinds else ""):
                return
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


async def _hurt_several(desk: Desk, amount: int, kind: str) -> bool:
    """Below zero heals. False if they backed out."""
    if not amount:
        desk.tell("Dial the amount first")
        return False
    healing = amount < 0
    buttons: dict[Key, tuple[str, str]]
    buttons = {"a": ("Full", "full"), "b": ("Half", "half"), "c": ("None", "")}
    verb = f"{'Heal' if healing else 'Deal'} {abs(amount)}"
    likely, others = sides(desk, party_first=healing)
    marks = await Marking(
        "", likely, others, buttons, verb, ("full", "half", "double"), f"{verb} to"
    )
    if marks:
        half, double = ([id for id in marks if marks[id] == share] for share in ("half", "double"))
        desk.game.correct(Area(list(marks), abs(amount), half, double, kind, healing))
    return bool(marks)


def sides(desk: Desk, party_first: bool = False) -> tuple[dict[int, Item], dict[int, Item]]:
    """Those likeliest to be meant, who face whoever has the turn; and everyone else."""
    view = desk.view
    active = view.system.active(view.fight)
    party = party_first or any(who.turn == active and not who.pc for who in view.combatants)
    likely: dict[int, Item] = {}
    others: dict[int, Item] = {}
    for who in view.people:
        meant = who.pc == party and (party_first or not view.system.is_out(who))
        (likely if meant else others)[who.id] = desk.item(who)
    return likely, others
