"""MENU's Cards: telling the table which tag is which card."""

from turnlight_device.cards import sets
from turnlight_device.cards.book import Book, Changes
from turnlight_device.cards.codes import KINDS, Kind, read_code, tag_id
from turnlight_device.cards.sets import Face
from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Keys, Listing, Reading
from turnlight_device.inputs import Key
from turnlight_device.operations import sheets
from turnlight_display.screen import Item
from turnlight_rules import limits
from turnlight_rules.effects import known_tags
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.systems import SYSTEMS, load_system
from turnlight_rules.text import counted
from turnlight_rules.view import View

_TAPPED, _UNDO, _SKIP = "tapped", "undo", "skip"
_MOVE, _CHANGE, _FORGET = "move", "change", "forget"
_KIND_LABELS: dict[Kind, str] = {kind: f"{kind.capitalize()} card" for kind in KINDS}


class _Tapping(Reading[str]):
    """Takes every card for itself, so that none is played. UNDO does what its Undo button does."""

    def __init__(self, desk: Desk, title: str, lines: list[str], keys: Keys[str | None]) -> None:
        super().__init__(title, lines, keys)
        self._desk = desk
        self.tag = ""

    def tap(self, uid: str) -> bool:
        if read_code(uid):
            raise Refused("a printed code needs no enrolment")
        self.tag = tag_id(uid)
        if not self.tag.isprintable() or not 0 < len(self.tag.encode()) <= limits.SERIAL_LINE_BYTES:
            raise Refused("no reader gives an id like that")
        self.finish(_TAPPED)
        return True

    def undo(self) -> bool:
        if can := any(value == _UNDO for _, value in self.keys.values()):
            self.finish(_UNDO)
        return can


async def cards_menu(desk: Desk) -> None:
    book = Book(desk.data)
    try:
        book.cards()
    except BadFile as why:
        lines = [str(why), "Printed codes still work. Starting afresh keeps the file."]
        if not await Reading("Cards", lines, {"c": ("Start afresh", True), "done": ("Back", None)}):
            return
        desk.tell(f"The old file is now {book.set_aside().name}")
    await desk.menu("Cards", lambda: _entries(desk, book))


def _entries(desk: Desk, book: Book) -> list[MenuEntry]:
    deck, enrolled = sets.deck(_view(desk)), set(book.cards().values())
    progress = f"{sum(face.card in enrolled for face in deck)} of {len(deck)}"
    return [
        (Item("Enrol the deck", progress), lambda: _go_through(desk, book, deck)),
        (Item("Enrol stances", "a set for each seat"), lambda: _whole_set(desk, book, "stance")),
        ("Enrol conditions", lambda: _whole_set(desk, book, "condition")),
        (Item("One card", "enrol, check or forget"), lambda: _one_card(desk, book)),
        ("Replace a lost card", lambda: _replace(desk, book)),
    ]


async def _whole_set(desk: Desk, book: Book, kind: Kind) -> None:
    if faces := await _faces(desk, kind):
        await _go_through(desk, book, faces)


async def _go_through(desk: Desk, book: Book, faces: list[Face], afresh: bool = False) -> None:
    """One tap a card, each saved at once. Unless `afresh`, those with a tag are passed over."""
    steps: list[tuple[Face, Changes]] = []  # Each card dealt with, and how to take that back.
    clash = ""  # A tag that is another card already.
    while True:
        enrolled = set(book.cards().values())
        passed = {face.card for face, tagged in steps if afresh or not tagged}
        passed |= set() if afresh else enrolled
        face = next((face for face in faces if face.card not in passed), None)
        keys: dict[Key, tuple[str, str | None]] = {"a": ("Undo", _UNDO)} if steps else {}
        if face:
            keys |= {"b": ("Skip", _SKIP)} if len(faces) > 1 else {}
            keys |= {"c": ("Move it here", _MOVE)} if clash else {}
            page = _Tapping(desk, face.label, _clues(face, faces), keys | {"done": ("Stop", None)})
        else:
            missing = sum(face.card not in enrolled for face in faces)
            summary = f"{counted(missing, 'card')} left for later." if missing else "All enrolled."
            page = _Tapping(desk, "Finished", [summary], keys | {"done": ("Done", None)})
        chosen = await page
        tag, clash = page.tag or clash, ""
        if chosen is None:
            return
        try:
            if chosen == _UNDO:
                book.change(steps[-1][1])
                desk.tell(f"Undone: {steps.pop()[0].label}")
            elif face is None:
                desk.tell(_meaning(desk, book, tag))
            elif chosen == _SKIP:
                steps.append((face, {}))
            elif chosen == _TAPPED and book.cards().get(tag, face.card) != face.card:
                clash = tag
                desk.refuse(_meaning(desk, book, tag, "already "))
            else:
                lost = dict.fromkeys(book.tags_of(face.card))
                steps.append((face, book.change({**lost, tag: face.card})))
                desk.tell(f"Enrolled: {face.label}")
        except Refused as why:  # The disk may come back, and their place is kept.
            desk.refuse(why)


def _clues(face: Face, faces: list[Face]) -> list[str]:
    """Enough to tell two cards of one value apart."""
    place = f": {faces.index(face) + 1} of {len(faces)}" if len(faces) > 1 else ""
    about = (face.text, face.of_deck.calling if face.of_deck else "")
    return [line for line in (f"Tap this card{place}", " · ".join(filter(None, about))) if line]


async def _one_card(desk: Desk, book: Book) -> None:
    tag = ""
    while True:
        keys: dict[Key, tuple[str, str | None]] = {"done": ("Back", None)}
        lines = ["Tap a card."]
        if tag in book.cards():
            keys |= {"a": ("Change", _CHANGE), "c": ("Forget", _FORGET)}
            lines = [f"{_meaning(desk, book, tag)}.", "Tap another to check it."]
        page = _Tapping(desk, "One card", lines, keys)
        chosen = await page
        tag = page.tag or tag
        if chosen is None:
            return
        if chosen == _FORGET:
            book.change({tag: None})
            desk.tell("That tag is forgotten")
        elif chosen == _CHANGE or tag not in book.cards():
            await _give_meaning(desk, book, tag)


async def enrol_unknown(desk: Desk, book: Book, tag: str) -> None:
    """The offer at the top of MENU. Taking it leads straight back to the fight."""
    if await _give_meaning(desk, book, tag):
        desk.set_offer(None)


async def _give_meaning(desk: Desk, book: Book, tag: str) -> bool:
    kinds = [(label, kind) for kind, label in _KIND_LABELS.items()]
    kind = None
    while kind := await Listing("What kind is it?", kinds, title="Enrol", start=kind):
        if (faces := await _faces(desk, kind)) is None:
            continue
        enrolled = set(book.cards().values())
        entries = [(Item(one.label, one.text, checked=one.card in enrolled), one) for one in faces]
        first = next((face for face in faces if face.card not in enrolled), None)
        if face := await Listing("Which is it?", entries, title="Enrol", start=first):
            # A deck has each card once, so a new tag stands in for a lost one.
            lost = dict.fromkeys(book.tags_of(face.card) if kind == "deck" else ())
            book.change({**lost, tag: face.card})
            desk.tell(f"Enrolled: {face.label}" + (", in place of its old tag" if lost else ""))
            return True
    return False


async def _replace(desk: Desk, book: Book) -> None:
    cards = dict.fromkeys(book.cards().values())
    faces = {face.card: face for face in sets.deck(_view(desk)) if face.card in cards}
    for card in cards:
        faces.setdefault(card, Face(card, sets.label(card._replace(seat=0), None)))
    entries = [(Item(face.label, face.text or face.card.kind), face) for face in faces.values()]
    if face := await Listing("Which card is lost?", entries, title="Replace"):
        await _go_through(desk, book, [face], afresh=True)


async def _faces(desk: Desk, kind: Kind) -> list[Face] | None:
    """The cards of a kind. None if they backed out of a question."""
    view = _view(desk)
    if kind == "deck":
        return sets.deck(view)
    if kind not in ("stance", "condition"):
        return sets.named(kind, sheets.names(desk.game, kind))
    ids = [id for id in SYSTEMS if kind == "condition" or sets.stances(id, view=view)]
    systems = [(Item(id, SYSTEMS[id][1]), id) for id in ids]
    system = await Listing("For which rules?", systems, start=view.system.id if view else None)
    if system is None:
        return None
    if kind == "condition":
        worn = [tag.name for who in (view.combatants if view else ()) for tag in who.tags]
        own = known_tags(view.system, view.fight) if view and view.system.id == system else []
        return sets.named(kind, [*own, *load_system(system).tags, *worn])
    seats = [(Item(f"Seat {seat}"), seat) for seat in range(1, limits.SEATS + 1)]
    seat = await Listing("Whose cards?", [*seats, (Item("No seat", "for whoever is asked"), 0)])
    return None if seat is None else sets.stances(system, seat, view)


def _meaning(desk: Desk, book: Book, tag: str, already: str = "") -> str:
    if card := book.cards().get(tag):
        return f"That tag is {already}{sets.label(card, _view(desk))} ({card.kind})"
    return "That tag is not enrolled"


def _view(desk: Desk) -> View | None:
    return desk.public if desk.game.moment else None
