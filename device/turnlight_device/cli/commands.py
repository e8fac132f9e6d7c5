"""Finding a subcommand's module. Each is imported only when it is run."""

from collections.abc import Mapping
from importlib import import_module

from turnlight_rules.errors import Refused, near_miss

Commands = Mapping[str, tuple[str, str]]  # The module whose main(argv) runs it, and its help.


def dispatch(commands: Commands, usage: str, name: str, argv: list[str], within: str = "") -> int:
    if name in ("-h", "--help", "help"):
        print(f"usage: {usage}\n")
        print("\n".join(f"  {name:10}{text}" for name, (_, text) in commands.items()))
        return 0
    if name not in commands:
        raise Refused(f"unknown command '{within}{name}'{near_miss(name, commands)}")
    status: int = import_module(f"{__package__}.{commands[name][0]}").main(argv)
    return status
