"""How `turnlight simulate` plays."""

from turnlight_rules.mobs import AGAIN
from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.systems.qard import piles, wounds
from turnlight_rules.systems.qard.cardplay import BEST
from turnlight_rules.systems.qard.state import Table
from turnlight_rules.systems.qard.turn import FOLLOW

TACTICS = (
    "Everyone declares an attack on their last target, else a foe at random. PCs make the best "
    "play, never push, and discard as few cards as they can. The Narrator spends doom whenever "
    "it would turn an action."
)


def choice(table: Table, prompt: Prompt) -> Value | None:
    """None leaves it to the common tactic."""
    keys = {option.key for option in prompt.choices if not (option.blocked or option.unlisted)}
    who = table.fight.get(prompt.who)
    if who and prompt.id == "discard" and not table.state.real:
        hand = piles.faces(table.fight, piles.hand_of(table, who))
        return str(piles.held(wounds.cheapest(hand, who.sheet.wounds)))
    if prompt.kind == "turn" and who:
        foes = any(one.side != who.side for one in table.standing())
        return next((key for key in (FOLLOW, AGAIN, "attack") if foes and key in keys), DONE)
    return BEST if BEST in keys else None
