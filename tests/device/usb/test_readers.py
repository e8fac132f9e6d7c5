import pytest

from tests.device.usb.world import Adapter, Device, Pico, PicoReader, World
from tests.firmware.pn532_model import Pn532
from turnlight_device.inputs import Lift, Tap

ACE, KING, LONG = "04A1B2C3D4E580", "DEADBEEF", "0102030405060708090A"


@pytest.fixture(params=["pico:auto", "pico:port", "pn532:port"])
def nfc(request, tmp_path):
    """A world with each kind of NFC reader, its chip, and a way to plug the reader in."""
    world, chip = World(tmp_path, [request.param]), Pn532()

    def plug():
        chip.power_cycle()
        pico = request.param.startswith("pico")
        world.plug("port", PicoReader("CC", chip) if pico else Adapter(chip), pico)

    yield world, chip, plug
    assert chip.faults == []


def test_a_card_left_lying_counts_once_through_missed_polls_and_a_loose_plug(nfc):
    world, chip, plug = nfc
    chip.place(ACE)
    plug()
    for chip.misses in (1, 4, 2, 4):
        world.wait(1)
    world.unplug("port")
    world.wait(5)
    chip.misses = 4
    plug()
    assert world.cards() == [Tap(ACE)]
    assert world.notices() == ["The card reader is unplugged", "The card reader is back"]
    chip.lift(ACE)
    world.wait(0.8)
    chip.place(ACE)
    world.wait(0.2)
    assert world.cards() == [Tap(ACE), Lift(ACE), Tap(ACE)]


def test_two_cards_at_once_the_first_with_an_ats(nfc):
    world, chip, plug = nfc
    plug()
    chip.place(KING, smart=True)
    chip.place(LONG)
    world.wait(2)
    chip.lift(KING)
    world.wait(1)
    assert world.cards() == [Tap(LONG), Tap(KING), Lift(KING)]


def test_a_quick_run_of_cards_is_read_in_order(nfc):
    world, chip, plug = nfc
    plug()
    deck = [f"{0xFF - number:02X}" * 10 for number in range(20)]
    for uid in deck:
        chip.place(uid)
        world.wait(0.16)
        chip.lift(uid)
    world.wait(1)
    for kind in (Tap, Lift):
        assert [item.uid for item in world.cards() if isinstance(item, kind)] == deck


@pytest.mark.parametrize(("first", "later"), [(1.0, 0.015), (0.35, 0.35)])
def test_a_chip_that_answers_late_is_not_missing(tmp_path, first, later):
    """nfcpy allows a second for a Pi's first USB serial bytes, and libnfc 350 ms for any reply."""
    world, chip, on_the_way = World(tmp_path, ["pn532:port"]), Pn532(), []

    def run(data):
        if reply := chip.feed(data):
            on_the_way.append((max(world.now + later, plugged_at + first), reply))
        return on_the_way.pop(0)[1] if on_the_way and on_the_way[0][0] <= world.now else b""

    adapter, plugged_at = Adapter(chip), world.now
    adapter.run = run
    chip.place(ACE)
    world.plug("port", adapter, pico=False)
    world.wait(20)
    assert (world.cards(), world.notices(), chip.faults) == ([Tap(ACE)], [], [])


def test_a_phones_random_id_is_no_card(nfc):
    world, chip, plug = nfc
    chip.place("08123456", smart=True)
    chip.place(KING)
    plug()
    assert world.cards() == [Tap(KING)]


def test_a_chip_that_loses_power_is_named_and_set_up_again(nfc):
    world, chip, plug = nfc
    chip.place(ACE)
    plug()
    chip.powered = False
    world.wait(10)
    (trouble,) = world.hub.troubles()
    chip.power_cycle()
    chip.powered = True
    chip.place(KING)
    world.wait(1)
    assert "PN532 doesn't answer" in trouble and not world.hub.troubles()
    missing, back = world.notices()
    assert "PN532 doesn't answer" in missing and back == "The card reader is back"
    assert world.cards() == [Tap(ACE), Tap(KING)]


@pytest.mark.parametrize(
    ("device", "notice"),
    [
        (None, "Can't open port: nothing is plugged in there"),
        (Device(), "The Pico on port doesn't run Turnlight's firmware; run turnlight flash"),
        (Pico("AA"), "The Pico on port is a seat pod, not a card reader"),
    ],
)
def test_the_wrong_thing_on_a_named_port_is_explained_once(tmp_path, device, notice):
    world = World(tmp_path, ["pico:port"], pods=False)
    if device:
        world.plug("port", device)
    world.wait(20)
    assert world.notices() == [notice]
    assert world.hub.troubles() == ["No card reader has answered"]


def test_a_named_port_is_not_opened_again_under_its_other_name(tmp_path):
    (tmp_path / "by-id").symlink_to(tmp_path / "acm0")
    world = World(tmp_path, [f"pico:{tmp_path / 'by-id'}"])
    reader = PicoReader("CC", Pn532())
    world.plug(str(tmp_path / "by-id"), reader, pico=False)
    world.plug(str(tmp_path / "acm0"), reader)
    assert reader.openings == 1


@pytest.fixture
def scanner(tmp_path):
    world = World(tmp_path, ["line:port@115200"])
    device = world.plug("port", Device(), pico=False)
    yield world, device
    assert (device.written, device.baud) == (b"", 115200)


@pytest.mark.parametrize("form", ["%s\r", "%s\n", "%s\r\n", "\x02%s\x03\r\n", "\ufeff%s\t\r\n\r\n"])
def test_a_scanned_code_may_end_any_way_and_come_a_byte_at_a_time(scanner, form):
    world, device = scanner
    for byte in (form % "Þóra the bold").encode():
        world.send(device, bytes([byte]))
    assert world.cards() == [Tap("Þóra the bold")]


def test_a_code_held_in_view_counts_once(scanner):
    world, device = scanner
    for _ in range(5):
        world.send(device, b"ace\r", then=1)
    world.send(device, b"king\r", then=2.1)
    world.send(device, b"ace\r")
    assert world.cards() == [Tap("ace"), Tap("king"), Lift("ace"), Lift("king"), Tap("ace")]


def test_noise_half_lines_and_overlong_lines_are_no_codes(scanner):
    world, device = scanner
    world.send(device, b"\xff\xfe\r\x1b[2J\n")
    world.send(device, b"half", then=3)
    for piece in (b"x" * 200, b"x" * 5000, b"tail\r\n", b"y" * 256 + b"\r"):
        world.send(device, piece)
    assert world.cards() == [Tap("y" * 256)]
    half, overlong = world.notices()
    assert "half a line" in half and "256 bytes" in overlong
