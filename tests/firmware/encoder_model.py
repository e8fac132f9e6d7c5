"""A rotary encoder's contacts, as a processor that takes time over each interrupt sees them."""

from firmware import pins

LONGEST_BOUNCE = 0.005
INTERRUPT = 0.0001  # Seconds that the Pico is allowed for one. A guess.


def edges(random, clicks, a_second, bounce):
    """Each one's time, pin and level. A bounce may last that share of a quarter click."""
    first, second = pins.KNOB[:: 1 if clicks > 0 else -1]
    quarter = 1 / a_second / 4
    for n in range(4 * abs(clicks)):
        pin, level = (first, second)[n % 2], n % 4 // 2
        lasts = min(LONGEST_BOUNCE, bounce * quarter)
        delays = [0, *sorted(random.uniform(0, lasts) for _ in range(2 * random.randrange(5)))]
        for count, delay in enumerate(delays):
            yield n * quarter + delay, pin, level ^ count % 2


def spin(random, clicks, a_second, bounce=0.5):
    """Lines for the board model. Edges that come during an interrupt share the next line."""
    lines, served_at = [], -1
    for at, pin, level in sorted(edges(random, clicks, a_second, bounce), key=lambda edge: edge[0]):
        if at > served_at:
            served_at = max(at, served_at + INTERRUPT)
            lines.append("")
        lines[-1] += f"{pin} {level} "
    return lines
