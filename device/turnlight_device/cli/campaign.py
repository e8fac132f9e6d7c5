"""`turnlight campaign`: the party, the monsters, the review and rest."""

from argparse import SUPPRESS, Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from turnlight_device import campaign as api
from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.model import named
from turnlight_device.campaign.resting import spell
from turnlight_device.cli.arguments import Parser
from turnlight_device.files import quick_entry
from turnlight_device.files.reading import read_bytes
from turnlight_device.folders import data_folder
from turnlight_device.saves import Saves
from turnlight_rules.errors import BadFile, Refused, near_miss
from turnlight_rules.fields import quoted


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight campaign", description="Keep a party from fight to fight.")
    parser.add_data_option()
    parser.set_defaults(run=_list)
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: Callable[[api.Campaigns, Namespace], None], text: str) -> Parser:
        sub: Parser = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(run=run, command=name)
        sub.add_argument("--data", metavar="DIR", default=SUPPRESS, help="the data folder")
        if run in (_show, _add, _remove, _attend, _review, _rest):
            sub.add_argument("--campaign", metavar="NAME", default="", help="else the chosen one")
        return sub

    command("list", _list, "list the campaigns")
    new = command("new", _new, "make a campaign, and choose it")
    new.add_argument("name", metavar="NAME")
    source = new.add_mutually_exclusive_group()
    source.add_argument("--system", default="classic", help="its rules (default: classic)")
    source.add_argument("--keep", action="store_true", help="keep the last fight's party")
    command("choose", _choose, "play this one, or none").add_argument("name", nargs="?")
    command("show", _show, "print the party and the monsters")
    command("check", _check, "read a file; print it, or what is wrong").add_argument(
        "file", metavar="FILE", type=Path
    )
    for kind, example in (("member", "Tamsin seat 1 hp 12"), ("monster", "Raider hp 8")):
        add = command(kind, _add, f"add a {kind}, or change one: {example}")
        add.add_argument("words", metavar="WORD", nargs="+")
    command("remove", _remove, "remove a member or a monster").add_argument("name")
    for word in ("absent", "present"):
        mark = command(word, _attend, f"mark members as {word}")
        mark.add_argument("names", metavar="NAME", nargs="+")
    review = command("review", _review, "show what finished fights would carry over")
    review.add_argument("--accept", action="store_true", help="carry it over")
    review.add_argument(
        "--without", metavar="NAME", action="append", default=[], help="leave this character out"
    )
    rest = command("rest", _rest, "let game time pass: 10m, 8h, 3 days, 2w")
    rest.add_argument("time", metavar="TIME", nargs="+")
    rest.add_argument("--who", metavar="NAME", action="append", default=[], help="else everyone")
    command("delete", _delete, "set a campaign's file aside").add_argument("name")
    args = parser.parse_args(argv)
    args.run(api.Campaigns(data_folder(args.data)), args)
    return 0


def _saves(args: Namespace) -> closing[Saves]:
    return closing(Saves(data_folder(args.data), guest=True))


def _list(campaigns: api.Campaigns, args: Namespace) -> None:
    chosen = campaigns.chosen()
    for name in campaigns.names():
        print(f"{'*' if chosen and chosen.name == name else ' '} {name}: {campaigns.path(name)}")
    for problem in campaigns.problems():
        print(f"Won't open: {problem}")
    if not campaigns.names():
        print("There is no campaign yet; make one with: turnlight campaign new NAME")


def _new(campaigns: api.Campaigns, args: Namespace) -> None:
    if args.keep:
        with _saves(args) as saves:
            api.keep_party(campaigns, saves, name=args.name)
    else:
        campaigns.create(api.Campaign(args.name, args.system))
    print(f"Made and chose {campaigns.load().name}: {campaigns.path()}")


def _choose(campaigns: api.Campaigns, args: Namespace) -> None:
    campaigns.choose(args.name)
    print(f"Chose {campaigns.load().name if args.name else 'no campaign'}")


def _show(campaigns: api.Campaigns, args: Namespace) -> None:
    _print(campaigns.load(args.campaign))


def _check(campaigns: api.Campaigns, args: Namespace) -> None:
    try:
        _print(campaign_file.parse(read_bytes(args.file), args.file.stem))
    except Refused as error:
        raise BadFile(f"{args.file}: {error}") from None


def _print(campaign: api.Campaign) -> None:
    print(api.render(api.party_sheet(campaign, monsters=True), "txt").decode(), end="")


def _add(campaigns: api.Campaigns, args: Namespace) -> None:
    with campaigns.editing(args.campaign) as campaign:
        fields = quick_entry(" ".join(args.words), campaign.system)
        member = args.command == "member"
        old = named(campaign.party if member else campaign.monsters, fields["name"])
        if old is None:
            (campaign.put_member if member else campaign.put_monster)(fields)
        elif member:
            api.set_fields(campaign, fields.pop("name"), fields)
        else:
            old |= fields | {"name": old["name"]}
    print(f"{'Changed' if old else 'Added'} the {args.command} {(old or fields)['name']}")


def _remove(campaigns: api.Campaigns, args: Namespace) -> None:
    with campaigns.editing(args.campaign) as campaign:
        monster = named(campaign.monsters, args.name) and not named(campaign.party, args.name)
        (campaign.remove_monster if monster else campaign.remove_member)(args.name)
    print(f"Removed {args.name}")


def _attend(campaigns: api.Campaigns, args: Namespace) -> None:
    with campaigns.editing(args.campaign) as campaign:
        for name in args.names:
            campaign.set_absent(name, args.command == "absent")
    print(f"Here: {', '.join(one['name'] for one in campaign.present()) or 'nobody'}")


def _review(campaigns: api.Campaigns, args: Namespace) -> None:
    with _saves(args) as saves:
        pending = api.waiting(campaigns, saves, campaigns.load(args.campaign).name)
        names = {one.name.casefold(): one.name for found in pending for one in found.characters}
        for name in args.without:
            if name.casefold() not in names:
                hint = near_miss(name, names.values())
                raise Refused(f"the review has nobody called {quoted(name)}{hint}")
        # Each is worked out afresh, for the one before it may have moved the figures.
        for found in filter(None, (api.review(campaigns, saves, one.fight) for one in pending)):
            print(found.name)
            for one in found.characters:
                for change in one.changes:
                    change.carried &= one.name.casefold() not in map(str.casefold, args.without)
                    print(f"  {one.name}: {change}{' (left out)' * (not change.carried)}")
            if args.accept:
                api.accept(campaigns, saves, found)
    done = "Carried over" if args.accept else "To carry it over, add --accept"
    print(done if pending else "There is nothing to review")


def _rest(campaigns: api.Campaigns, args: Namespace) -> None:
    minutes = api.minutes_in(" ".join(args.time))
    with _saves(args) as saves, campaigns.editing(args.campaign) as campaign:
        if pending := api.waiting(campaigns, saves, campaign.name):
            raise Refused(f"review {quoted(pending[0].name)} first: turnlight campaign review")
        rested = api.rest(campaign, minutes, args.who)
    print(f"Rested for {spell(minutes)}{'' if rested else ': nothing has changed'}")
    for one in rested:
        print(f"  {one}")


def _delete(campaigns: api.Campaigns, args: Namespace) -> None:
    campaigns.delete(args.name)
    print(f"Deleted {args.name}; its file is still in {campaigns.folder}, ending in .deleted")
