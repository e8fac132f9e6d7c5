"""What a pool may be expected to do, for the simulator's choices."""

from functools import lru_cache
from math import comb

from turnlight_rules.systems.dicepool.defence import PASSIVE
from turnlight_rules.systems.dicepool.sheet import SIDES

Pool = tuple[int, int]  # Dice and Ease.
NO_DEFENCE = (0, 1)


@lru_cache(maxsize=4096)
def expected_damage(attack: Pool, guard: Pool, bonus: int, armor: int) -> float:
    total = 0.0
    for rolled, chance in enumerate(_chances(guard)):
        needs = max(PASSIVE, rolled)
        for margin, likelihood in enumerate(_chances(attack)[needs:]):
            total += chance * likelihood * max(1, max(1, margin) + bonus - armor)
    return total


@lru_cache(maxsize=1024)
def _chances(pool: Pool) -> tuple[float, ...]:
    """Of each number of successes, from 0."""
    dice, share = pool[0], max(1, pool[1]) / SIDES
    return tuple(comb(dice, n) * share**n * (1 - share) ** (dice - n) for n in range(dice + 1))
