"""A refusal that a front end may want to tell from the others."""

from collections.abc import Iterable, Mapping

from turnlight_rules.errors import Refused


class Stale(Refused):
    """The GM acted on something that has since changed."""


def check_unchanged(
    now: Mapping[str, object], was: Mapping[str, object] | None, fields: Iterable[str]
) -> None:
    """`was` is what a form showed, if the GM used one."""
    for field in fields:
        if was is not None and now.get(field) != was.get(field):
            raise Stale(f"{field} changed while you were editing; open the form again")
