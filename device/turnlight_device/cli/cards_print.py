"""`turnlight cards print`: a PDF of cards whose QR codes need no enrolment."""

from argparse import Namespace
from pathlib import Path

from turnlight_device import files
from turnlight_device.campaign.model import as_combatant
from turnlight_device.campaign.mustering import muster
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards import sets
from turnlight_device.cards.codes import KINDS, Kind
from turnlight_device.cards.printing import as_pdf
from turnlight_device.cli.arguments import Parser
from turnlight_device.files.demos import demo
from turnlight_device.folders import data_folder
from turnlight_device.game import Game
from turnlight_device.saves import visiting
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import clean_text, quoted
from turnlight_rules.systems import SYSTEMS
from turnlight_rules.table import AnyTable, Table
from turnlight_rules.text import counted

_NAMED: tuple[Kind, ...] = ("character", "monster", "condition", "encounter")


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    if args.out.is_file() and args.out.suffix.casefold() != ".pdf":
        raise Refused(f"{args.out} is already there, and is no PDF")
    faces = _faces(args)
    if not faces:
        raise Refused("there are no such cards to print")
    pdf = as_pdf(faces, args.paper)
    try:
        args.out.write_bytes(pdf)
    except OSError as error:
        raise Refused(f"can't write {args.out}: {error.strerror}") from None
    kinds = [face.card.kind for face in faces]
    parts = ", ".join(f"{kinds.count(kind)} {kind}" for kind in KINDS if kind in kinds)
    print(f"Wrote {args.out}: {counted(len(faces), 'card')} ({parts})")
    return 0


def _parser() -> Parser:
    parser = Parser(
        prog="turnlight cards print",
        description="Make a PDF of cards. Alone: the deck, and those of the fight on the table.",
    )
    add = parser.add_argument
    source = parser.add_mutually_exclusive_group().add_argument
    source("file", metavar="FILE", nargs="?", type=Path, help="the cards for this encounter")
    source("--demo", metavar="SYSTEM", type=str.casefold, choices=SYSTEMS, help="for a demo")
    source("--campaign", metavar="NAME", help="for a campaign's party and monsters")
    add("-o", "--out", metavar="OUT.pdf", type=Path, default="cards.pdf", help="default: cards.pdf")
    add("--paper", type=str.casefold, choices=("a4", "letter"), default="a4", help="default: a4")
    add("--only", metavar="KIND,…", help=f"some of {', '.join(KINDS)}")
    add(
        "--card",
        metavar="KIND:NAME",
        action="append",
        default=[],
        help="a card by name, such as monster:Ogre; may be repeated; alone, no others are printed",
    )
    files.add_options(parser)
    parser.add_data_option()
    return parser


def _faces(args: Namespace) -> list[sets.Face]:
    if args.file and args.file.suffix.casefold() == ".pdf":
        raise Refused(f"FILE is an encounter; to name the PDF, give -o {args.file}")
    by_name = [face for written in args.card for face in _by_name(written)]
    chosen = bool(args.file or args.demo or args.campaign)
    if by_name and not (chosen or args.only):
        return by_name
    only = [_kind(word, KINDS) for word in args.only.split(",")] if args.only else KINDS
    data = data_folder(args.data)
    campaign = Campaigns(data).load(args.campaign) if args.campaign else None
    table = campaign.table(*map(as_combatant, campaign.party)) if campaign else _table(args, data)
    system, everyone = table.system, table.fight.combatants
    faces = sets.deck_of(system, table.fight)
    if not faces and (args.only or not chosen):
        faces = sets.deck()
    for seat in [*sorted({who.seat for who in everyone if who.seat}), 0]:
        faces += sets.stances(system.id, seat)
    faces += sets.named("character", (who.name for who in everyone if who.pc))
    foes = [who.kin or who.name for who in everyone if not who.pc]
    faces += sets.named("monster", [one["name"] for one in campaign.monsters] if campaign else foes)
    faces += sets.conditions(system, table.fight)
    faces += sets.named("encounter", [] if args.campaign else [table.scene.name])
    return [face for face in faces if face.card.kind in only] + by_name


def _table(args: Namespace, data: Path) -> AnyTable:
    if args.file:
        found = files.read_encounter(args.file, choice=args.encounter, system=args.system)
        return set_up(muster(Campaigns(data), found.encounter))
    if not args.demo:
        with visiting(data) as saves:
            if moment := Game(saves).moment:
                return Table(moment.system, moment.fight)
    return set_up(demo(args.demo or sets.system_with_a_deck().id))


def _by_name(written: str) -> list[sets.Face]:
    kind, _, name = written.partition(":")
    if not (name := clean_text(name, "--card: the name")):
        raise Refused(f"--card takes KIND:NAME, such as monster:Ogre, not {quoted(written)}")
    return sets.named(_kind(kind, _NAMED), [name])


def _kind(word: str, known: tuple[Kind, ...]) -> Kind:
    for kind in known:
        if word.strip().casefold() in (kind, f"{kind}s"):
            return kind
    raise Refused(f"{quoted(word)} is not a kind of card for that option{near_miss(word, known)}")
