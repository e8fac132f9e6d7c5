"""What a turn offers: each action, its cost, and the rule that forbids it, if any."""

from turnlight_rules.prompts import Option
from turnlight_rules.systems.dicepool import mecha, movement, statuses, weapons
from turnlight_rules.systems.dicepool.grapple import is_held
from turnlight_rules.systems.dicepool.house import COSTS, House
from turnlight_rules.systems.dicepool.initiative import surprise_round
from turnlight_rules.systems.dicepool.state import Combatant, Fight
from turnlight_rules.systems.dicepool.statuses import AFRAID, PRONE, RESTRAINED
from turnlight_rules.text import signed

WHOLE_TURN = ("defend", "cower", "flee")
_COSTS = COSTS | {"situation": 0, "other": 1, "double": 2}
_SPELLED = ("free", "1 action", "2 actions", "3 actions")


def price_of(action: str, who: Combatant, house: House) -> int:
    """The actions that it would take them now."""
    if action in WHOLE_TURN:
        return max(1, statuses.actions_left(who, house))
    if action == "reload" and who.sheet.weapon.heavy:
        action = "heavy_reload"
    return house.costs.get(action, _COSTS[action])


class Menu:
    """The first two options sit on A and B; the rest are behind More."""

    def __init__(self, fight: Fight, who: Combatant, *, whole: bool = True) -> None:
        """Without `whole` it stops at what a simulation needs."""
        self.fight, self.who, self.house = fight, who, fight.house
        self.options: list[Option] = []
        self.weapon = who.sheet.weapon
        self.left = statuses.actions_left(who, self.house)
        self.inert = statuses.inert(who, self.house)
        self.afraid = who.has(AFRAID)
        self.no_attacks = RESTRAINED if who.has(RESTRAINED) else ""
        self.unseeing = "needs sight" if who.has(statuses.BLIND) else ""
        self.rooted = movement.rooted(who, self.house)
        self._pressing()
        self._attack("attack", "Attack")
        self._stance("dodge", "Dodge", statuses.DODGING, blocked=mecha.stalled(who))
        self._remedies()
        if whole or weapons.cannot_fire(self.weapon, self.house, "attack"):
            self._everyday()
            self._gunplay()
            self._rare()
        else:
            self._arms()

    def _pressing(self) -> None:
        """What their state leaves as the obvious thing to do."""
        who = self.who
        if who.has(statuses.UNSTABLE):
            self._add("eject", "Eject")
        if self.afraid:
            cornered = statuses.CORNERED if who.has(statuses.CORNERED) else ""
            self._add("flee", "Flee", blocked=cornered or self.rooted)
            self._add("cower", "Cower", "full defence")
        if self.no_attacks:
            self._add("escape", "Break free")

    def _remedies(self) -> None:
        who, weapon = self.who, self.weapon
        if is_held(who) and not self.no_attacks:
            self._add("escape", "Break free")
        if who.has(PRONE):
            self._add("stand", "Stand up", blocked=movement.cannot_stand(who))
        if weapon.ammo == 0:
            self._add("reload", "Reload", blocked=weapons.cannot_reload(weapon))

    def _everyday(self) -> None:
        who = self.who
        self._add("move", "Move", movement.reach(who, self.house) if who.pc else "", self.rooted)
        self._arms()
        self._add("situation", "Situation", "cover, concealment, range")

    def _arms(self) -> None:
        self._stance("block", "Block", statuses.BLOCKING)
        if len(self.who.sheet.weapons) > 1:
            self._add("weapon", "Change weapon")

    def _gunplay(self) -> None:
        house, weapon, no_gun = self.house, self.weapon, weapons.no_gun(self.weapon)
        if weapon.ranged is not False and weapon.ammo != 0:
            self._add("reload", "Reload", blocked=no_gun or weapons.cannot_reload(weapon))
        for key, label, does in (
            ("burst", "Burst", f"dice {signed(house.burst_dice)}"),
            ("auto", "Full auto", "a cone, all ammo"),
            ("suppress", "Suppress", "hampers their attacks"),
            ("panic", "Panic fire", "wild, all ammo"),
        ):
            if weapons.fires(weapon, key):
                self._attack(key, label, does, no_gun)
        self._stance("aim", "Aim", statuses.AIMING, f"dice {signed(house.aim_dice)}", self.unseeing)
        if weapon.ranged is not False:
            does, blocked = "fire when a foe moves", no_gun or self.unseeing
            self._stance("overwatch", "Overwatch", statuses.OVERWATCH, does, blocked)

    def _rare(self) -> None:
        who, house = self.who, self.house
        if house.hit_effects or any(
            one.sheet.parts and not one.hidden and one is not who for one in self.fight.combatants
        ):
            self._attack("called", "Called shot", f"dice −{house.called_penalty}", self.unseeing)
        too_big = "" if mecha.is_infantry(who, house) else "too big for cover"
        self._add("cover", "Take cover", blocked=too_big or self.rooted)
        if not who.has(PRONE):
            self._add("prone", "Go prone", blocked=mecha.stalled(who))
        self._add("grapple", "Grapple", blocked=self.no_attacks)
        begun = "needs the whole turn" if self.left < statuses.allowance(who, house) else ""
        self._add("defend", "Full defence", f"dice {signed(house.full_defence_dice)}", begun)
        self._add("skill", "Use a skill")
        if who.sheet.parts and not who.has(statuses.UNSTABLE):
            self._add("eject", "Eject")
        self._add("other", "Other action")
        self._add("double", "Other double")

    def _attack(self, key: str, label: str, does: str = "", blocked: str = "") -> None:
        empty = weapons.cannot_fire(self.weapon, self.house, key)
        self._add(key, label, does, self.no_attacks or empty or blocked)

    def _stance(self, key: str, label: str, stance: str, does: str = "", blocked: str = "") -> None:
        self._add(key, label, does, "already taken" if self.who.has(stance) else blocked)

    def _add(self, key: str, label: str, does: str = "", blocked: str = "") -> None:
        price, whole = price_of(key, self.who, self.house), key in WHOLE_TURN
        if self.inert:
            blocked = self.inert
        elif price > self.left:
            blocked = f"needs {_SPELLED[price]}" if self.left else "no actions left"
        elif self.afraid and key not in ("flee", "cower", "eject"):
            blocked = "afraid: flee or cower"
        elif price > 1 and not whole and surprise_round(self.fight):
            blocked = "no double actions in a surprise round"
        hint = "the turn" if whole else _SPELLED[price]
        hint += does and f" · {does}"
        self.options.append(Option(key, label, hint, blocked, len(self.options) > 1))
