"""How energy's standard round is played, where pressing A would not play it as described.

With four engagements, each PC engages a different foe in round 1. Each of those eight then fights
an exchange on their own turn, neutral and attacking, and the fifth foe makes a plain attack.
"""

from turnlight_display.screen import Legend

FOES = {"Brann": "Chief", "Sela": "Gnoll 1", "Oswin": "Gnoll 2", "Mirka": "Gnoll 3"}
TARGETS = FOES | {foe: pc for pc, foe in FOES.items()} | {"Gnoll 4": "Brann"}


class EnergyPlayers:
    def __init__(self, table):
        self.table, self.rig = table, table.rig

    def round(self):
        return self.rig.table["round"]

    def move(self, seat):
        """False leaves the move to the common players."""
        rig, moment = self.rig, self.rig.game.now
        prompt, who = moment.frame.prompts[0], moment.asked
        engaging = self.table.row == "engagements" and self.round() == 1
        if prompt.id == "turn" and engaging and who.pc and not who.has("engaged"):
            rig.choose("Engage", seat=seat)
        elif prompt.id in ("target", "engage_target"):
            wanted = TARGETS[who.name]
            rig.choose(wanted if wanted in rig.items else rig.items[0], seat=seat)
        elif prompt.id == "winner":
            rig.choose(moment.fight.get(self.table.rng.choice(prompt.options).who).name)
        elif self.table.brisk:
            return False
        elif prompt.id == "turn":
            self.take_turn(prompt, who, seat)
        elif isinstance(rig.screen.body, Legend):
            rig.choose("Neutral" if prompt.id == "stance" else "Attack", seat=seat)
        else:
            return False
        return True

    def take_turn(self, prompt, who, seat):
        """At the steady pace: one attack or exchange each."""
        fight = self.rig.game.now.fight
        allowed = [one.label for one in prompt.options if not one.blocked]
        acted = fight.state.times(who, "attack", "exchange")
        wanted = ["Steady", *([] if acted else ["Exchange", "Attack"])]
        if any(
            not fight.state.times(one, "attack", "exchange", "member") for one in mates(fight, who)
        ):
            wanted.append("Next one")
        self.rig.choose(next((one for one in wanted if one in allowed), "Done"), seat=seat)


def mates(fight, who):
    return [one for one in fight.sharing(who.turn) if one is not who and not one.has("down")]
