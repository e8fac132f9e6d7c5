"""`turnlight bestiary`: search the imported monsters, read one, or delete some."""

from turnlight_device.cli.arguments import Parser
from turnlight_device.files.bestiary import Bestiary, Heading
from turnlight_device.files.monsters.monster import find
from turnlight_device.folders import data_folder
from turnlight_device.names import search_key
from turnlight_device.operations.bestiary import delete
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted
from turnlight_rules.systems import load_system


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight bestiary", description="List monsters, or print one.")
    parser.add_argument("words", metavar="WORD", nargs="*", help="of a name or a type, or a CR")
    parser.add_argument("--delete", metavar="NAME", help="a monster, or all from that file")
    parser.add_argument("--system", default="classic", help="whose monsters (default: classic)")
    parser.add_data_option()
    args = parser.parse_args(argv)
    data, system, words = data_folder(args.data), load_system(args.system).id, " ".join(args.words)
    if args.delete is not None:
        if words:
            raise Refused("--delete takes one name; put quotes round it")
        print(delete(data, system, args.delete))
        return 0
    bestiary = Bestiary(data, system)
    if not (found := bestiary.search(words)):
        empty = f"The bestiary has no monsters for {system}; turnlight import FILE adds some"
        print(empty if bestiary.is_empty() else f"No monster has {quoted(words)}")
    elif words and (len(found) == 1 or search_key(found[0].name) == search_key(words)):
        monster = find(found[0].name, bestiary.get)
        print(f"{found[0].name}\n{monster.text if monster else ''}")
    else:
        print(as_list(found))
    return 0


def as_list(found: list[Heading]) -> str:
    names, abouts = (max(len(one[n]) for one in found) for n in (0, 1))
    return "\n".join(
        f"{name:{names}}  {about:{abouts}}  {source}".rstrip() for name, about, source in found
    )
