"""`turnlight campaign`: the party, the monsters, the review and rest."""

from argparse import SUPPRESS, Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.model import Campaign, named
from turnlight_device.campaign.resting import minutes_in
from turnlight_device.campaign.reviewing import review
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cli.arguments import Parser
from turnlight_device.files import quick_entry
from turnlight_device.files.reading import read_bytes
from turnlight_device.folders import data_folder
from turnlight_device.operations import between_fights, roster
from turnlight_device.operations.reporting import party_sheet
from turnlight_device.operations.roster import RosterPart
from turnlight_device.reports.text import as_text
from turnlight_device.saves import Saves, visiting
from turnlight_rules.errors import BadFile, Refused, near_miss
from turnlight_rules.fields import quoted


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight campaign", description="Keep a party from fight to fight.")
    parser.add_data_option()
    parser.set_defaults(run=_list)
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, run: Callable[[Campaigns, Namespace], None], text: str) -> Parser:
        sub: Parser = commands.add_parser(name, help=text, description=text)
        sub.set_defaults(run=run, command=name)
        sub.add_argument("--data", metavar="DIR", default=SUPPRESS, help="the data folder")
        if run in (_show, _add, _remove, _rename, _attend, _review, _rest):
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
    for verb, run in (("remove", _remove), ("rename", _rename)):
        one = command(verb, run, f"{verb} a member or a monster")
        one.add_argument("name", metavar="NAME")
        one.add_argument("--monster", action="store_true", help="not the member of that name")
        if run is _rename:
            one.add_argument("new", metavar="NEW")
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
    args.run(Campaigns(data_folder(args.data)), args)
    return 0


def _saves(args: Namespace) -> closing[Saves]:
    return visiting(data_folder(args.data))


def _list(campaigns: Campaigns, args: Namespace) -> None:
    chosen = campaigns.chosen()
    for name in campaigns.names():
        print(f"{'*' if chosen and chosen.name == name else ' '} {name}: {campaigns.path(name)}")
    for problem in campaigns.problems():
        print(f"Won't open: {problem}")
    if not campaigns.names():
        print("There is no campaign yet; make one with: turnlight campaign new NAME")


def _new(campaigns: Campaigns, args: Namespace) -> None:
    if args.keep:
        with _saves(args) as saves:
            between_fights.keep(campaigns, saves, name=args.name)
    else:
        campaigns.create(Campaign(args.name, args.system))
    print(f"Made and chose {campaigns.load(args.name).name}: {campaigns.path(args.name)}")


def _choose(campaigns: Campaigns, args: Namespace) -> None:
    campaigns.choose(args.name)
    print(f"Chose {campaigns.load().name if args.name else 'no campaign'}")


def _show(campaigns: Campaigns, args: Namespace) -> None:
    _print(campaigns.load(args.campaign))


def _check(campaigns: Campaigns, args: Namespace) -> None:
    try:
        _print(campaign_file.parse(read_bytes(args.file), args.file.stem))
    except Refused as error:
        raise BadFile(f"{args.file}: {error}") from None


def _print(campaign: Campaign) -> None:
    print(as_text(party_sheet(campaign, monsters=True)), end="")


def _add(campaigns: Campaigns, args: Namespace) -> None:
    campaign = campaigns.load(args.campaign)
    fields = quick_entry(" ".join(args.words), campaign.system)
    part: RosterPart = "party" if args.command == "member" else "monsters"
    old = roster.put(campaigns, campaign.name, part, fields)
    print(f"{'Changed' if old else 'Added'} the {args.command} {old or fields['name']}")


def _remove(campaigns: Campaigns, args: Namespace) -> None:
    campaign = campaigns.load(args.campaign)
    print(roster.remove(campaigns, campaign.name, _part(campaign, args), args.name))


def _rename(campaigns: Campaigns, args: Namespace) -> None:
    campaign = campaigns.load(args.campaign)
    roster.change(campaigns, campaign.name, _part(campaign, args), args.name, {"name": args.new})
    print(f"{args.name} is now {args.new}")


def _part(campaign: Campaign, args: Namespace) -> RosterPart:
    only_a_monster = named(campaign.monsters, args.name) and not named(campaign.party, args.name)
    return "monsters" if args.monster or only_a_monster else "party"


def _attend(campaigns: Campaigns, args: Namespace) -> None:
    roster.mark_absent(campaigns, args.campaign, args.names, args.command == "absent")
    present = campaigns.load(args.campaign).present()
    print(f"Here: {', '.join(one['name'] for one in present) or 'nobody'}")


def _review(campaigns: Campaigns, args: Namespace) -> None:
    with _saves(args) as saves:
        pending = between_fights.pending(campaigns, saves, campaigns.load(args.campaign).name)
        names = {one.name.casefold(): one.name for found in pending for one in found.characters}
        for name in args.without:
            if name.casefold() not in names:
                hint = near_miss(name, names.values())
                raise Refused(f"the review has nobody called {quoted(name)}{hint}")
        # Each is worked out afresh, for the one before it may have moved the figures.
        for found in filter(None, (review(campaigns, saves, one.fight) for one in pending)):
            print(found.name if found.ended else f"{found.name} (decided, but not ended)")
            for one in found.characters:
                for change in one.changes:
                    change.carried &= one.name.casefold() not in map(str.casefold, args.without)
                    print(f"  {one.name}: {change}{'' if change.carried else ' (left out)'}")
            if args.accept:
                between_fights.carry_over(campaigns, saves, found)
    done = "Carried over" if args.accept else "To carry it over, add --accept"
    print(done if pending else "There is nothing to review")


def _rest(campaigns: Campaigns, args: Namespace) -> None:
    minutes = minutes_in(" ".join(args.time))
    try:
        with _saves(args) as saves:
            rested = between_fights.take_rest(campaigns, saves, args.campaign, minutes, args.who)
    except between_fights.Unreviewed as error:
        raise Refused(f"{error}: turnlight campaign review") from None
    print(rested.told if rested.changed else f"{rested.told}: nothing has changed")
    for one in rested.changed:
        print(f"  {one}")


def _delete(campaigns: Campaigns, args: Namespace) -> None:
    campaigns.delete(args.name)
    print(f"Deleted {args.name}; its file is still in {campaigns.folder}, ending in .deleted")
