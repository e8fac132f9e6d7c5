"""A refusal that a front end may want to tell from the others."""

from turnlight_rules.errors import Refused


class Stale(Refused):
    """The GM acted on something that has since changed."""
