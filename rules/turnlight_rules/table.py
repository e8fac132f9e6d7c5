"""`Table`, which every rule is handed. It is defined beside `System`: each calls the other."""

from turnlight_rules.questions import BACK_OUT
from turnlight_rules.system import AnyTable, Table

__all__ = ["BACK_OUT", "AnyTable", "Table"]
