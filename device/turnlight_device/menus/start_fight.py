"""Starting a fight, once the GM has had the chance to review the campaign's last ones."""

from turnlight_device.controls.desk import Desk
from turnlight_device.menus.review import hold_reviews
from turnlight_device.operations.starting import prepare
from turnlight_rules.encounter import Encounter


async def start(desk: Desk, encounter: Encounter) -> None:
    ready = prepare(desk.data, encounter, desk.game.saves)
    if ready.unreviewed:
        await hold_reviews(desk, ready.unreviewed)
        ready = prepare(desk.data, encounter, desk.game.saves)
    desk.game.start(ready.encounter)
    if ready.warning:
        desk.tell(ready.warning)
    elif ready.unlinked:  # The table reads this, so it names nobody.
        desk.tell("a name in this encounter is no longer in the campaign, and has no figures")
