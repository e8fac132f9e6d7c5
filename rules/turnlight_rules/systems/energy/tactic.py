"""How `simulate` plays."""

from turnlight_rules.mobs import NEXT_ONE
from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.systems.energy.sheet import Table

TACTICS = (
    "Everyone attacks their last target, else a foe at random, while their energy lasts, and "
    "blocks when they can. Nobody moves, dodges, aims or engages."
)
_MOST_ACTIONS = 4  # For each combatant, so that free attacks still let a turn end.


def answer(table: Table, prompt: Prompt) -> Value | None:
    """None leaves it to the common tactic."""
    allowed = {option.key for option in prompt.options if not option.blocked}
    who, taken = table.fight.get(prompt.who), table.state.taken
    if prompt.kind == "turn":
        if who is None or len(taken) >= _MOST_ACTIONS * len(table.fight.sharing(who.turn)):
            return DONE
        wanted = ["steady", "exchange", "attack", "ready"]
        if f"attack {who.id}" not in taken and f"light {who.id}" not in taken:
            wanted.append("light")
        return next((key for key in (*wanted, NEXT_ONE) if key in allowed), DONE)
    if prompt.id == "defence":
        return "block" if "block" in allowed else DONE
    if prompt.who is None and prompt.option(DONE) and prompt.start in (0, ""):
        return DONE
    return None
