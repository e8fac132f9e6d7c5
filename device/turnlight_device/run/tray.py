"""The cards that fit the fight, for mock mode's tray. The table sees it, so it has no secrets."""

from turnlight_device.cards import sets
from turnlight_device.controls.desk import Desk
from turnlight_device.files.demos import demo
from turnlight_rules.systems import SYSTEMS


def tray(desk: Desk) -> list[tuple[str, str, str]]:
    """Each card as its group, its code and its face."""
    groups = _in_a_fight(desk) if desk.game.running else {}
    names = desk.library.names() if desk.game.running else [*desk.library.names(), *_demos()]
    groups["Encounters"] = sets.named("encounter", names)
    return [
        (group, face.card.code, face.of_deck.face if face.of_deck else face.title)
        for group, faces in groups.items()
        for face in faces
    ]


def _demos() -> list[str]:
    return [demo(system)["name"] for system in SYSTEMS]


def _in_a_fight(desk: Desk) -> dict[str, list[sets.Face]]:
    view = desk.public
    suits: dict[str, list[sets.Face]] = {}
    for face in sets.deck_of(view.system, view.fight):
        if face.of_deck:
            suits.setdefault(face.of_deck.suit.capitalize(), []).append(face)
    foes = [who.kin or who.name for who in view.combatants if not who.pc]
    return suits | {
        "Characters": sets.named("character", (who.name for who in view.combatants)),
        "Conditions": sets.conditions(view.system, view.fight),
        "Monsters": sets.named("monster", foes),
        "Stances": sets.stances(view.system.id, view=view),
    }
