"""Never lose a fight: failing disks, damaged files, second copies and newer releases."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from tests.device.rig import Rig, demo, fight
from tests.released.pins import turnlight
from tests.rules.playing import npc, pc
from turnlight_device.game import Game
from turnlight_device.operations import playing
from turnlight_device.saves import FILE, Saves, disk
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import field_names
from turnlight_rules.systems import SYSTEMS

PAIR = fight(pc("Ann", seat=1, initiative=2, hp=900), npc("Ogre", initiative=1, hp=900))
SHORT = ["next", "act attack Ann", "answer 4", "undo", "redo", "tag Ann prone for 1", "next"]


def hp(rig):
    return rig["Ann"].sheet.hp


def pulled(rig, tmp_path):
    """The data folder as a power cut would leave it."""
    copy = tmp_path / f"pulled{len(list(tmp_path.iterdir()))}"
    shutil.copytree(rig.data, copy, ignore=shutil.ignore_patterns("*-shm", "*.lock"))
    return copy


def after_a_power_cut(rig, tmp_path):
    with closing(Rig(pulled(rig, tmp_path))) as revived:
        return revived.gm


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path / "table", PAIR)


class Disk:
    """Makes SQLite's own writes fail: those from the `first` to just before the `last`."""

    def __init__(self, monkeypatch, first=0, last=0):
        self.first, self.last, self.writes = first, last, 0
        connect = disk.connect

        def watched(at):
            spared = at == ":memory:" or at.parent.name.startswith("pulled")
            return connect(at) if spared else self.watch(connect(at))

        monkeypatch.setattr(disk, "connect", watched)

    def watch(self, db):
        faulty = self

        class Watched:
            def __getattr__(self, name):
                return getattr(db, name)

            def execute(self, sql, *args):
                if not sql.startswith("SELECT"):
                    faulty.writes += 1
                    if faulty.first <= faulty.writes < faulty.last:
                        error = sqlite3.OperationalError("disk I/O error")
                        error.sqlite_errorcode = sqlite3.SQLITE_IOERR
                        raise error
                return db.execute(sql, *args)

        return Watched()


def test_every_input_is_on_the_disk_before_it_is_shown(rig, tmp_path):
    shown = []
    show = rig.loop.panel.show
    rig.loop.panel.show = lambda screen: (shown.append(pulled(rig, tmp_path)), show(screen))
    for line in SHORT:
        rig.do(line)
        assert Rig(shown[-1]).gm == rig.gm


def test_the_nth_write_fails_for_every_n(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        sound = Disk(patch)
        wanted = Rig(tmp_path / "sound", PAIR).do(*SHORT).gm
    assert sound.writes > 3 * len(SHORT)
    for n in range(1, sound.writes + 1):
        with monkeypatch.context() as patch:
            Disk(patch, n, n + (1, 5)[n % 2])  # One failure is mended at once.
            rig = Rig(tmp_path / str(n), PAIR)
            for line in SHORT:
                rig.do(line)
                assert (rig.screen.alert == "NOT SAVING") != rig.gm["saved"]
                assert not rig.gm["saved"] or after_a_power_cut(rig, tmp_path) == rig.gm
            rig.do("wait 6")
        assert after_a_power_cut(rig, tmp_path) == wanted
        rig.close()


def test_play_goes_on_through_a_full_disk_and_saving_resumes(rig, tmp_path):
    db = rig.saves._disk.db
    (pages,) = db.execute("PRAGMA page_count").fetchone()
    db.execute(f"PRAGMA max_page_count = {pages}")
    rig.do(*["hurt Ann 1"] * 60, *["undo"] * 59, *["redo"] * 50)
    assert (rig.screen.alert, rig.gm["saved"], hp(rig)) == ("NOT SAVING", False, 849)
    db.execute("PRAGMA max_page_count = 100000")
    rig.do("wait 6")
    assert (rig.screen.alert, rig.gm["saved"]) == ("", True)
    assert hp(Rig(pulled(rig, tmp_path)).do(*["undo"] * 51)) == 900


def test_a_read_only_disk_at_power_on_resumes_the_fight_unsaved(rig, tmp_path, monkeypatch):
    data = pulled(rig.do("hurt Ann 7"), tmp_path)

    def read_only(path):
        if path == ":memory:":
            return connect(path)
        error = sqlite3.OperationalError("unable to open database file")
        error.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
        raise error

    connect = disk.connect
    with monkeypatch.context() as patch:
        patch.setattr(disk, "connect", read_only)
        rig = Rig(data).do("hurt Ann 1", "undo", "undo", "redo", "redo")
        assert (hp(rig), rig.screen.alert) == (892, "NOT SAVING")
    assert rig.do("wait 6").gm["saved"] and hp(Rig(pulled(rig, tmp_path))) == 892


def test_a_data_folder_that_cannot_be_made_does_not_stop_play(tmp_path):
    (tmp_path / "file").touch()
    rig = Rig(tmp_path / "file" / "data", PAIR).do("hurt Ann 1")
    assert (hp(rig), rig.screen.alert) == (899, "NOT SAVING")
    (tmp_path / "file").unlink()
    assert rig.do("wait 6").gm["saved"] and hp(rig.reopened()) == 899


@pytest.mark.parametrize("seed", range(12))
def test_a_torn_log_opens_at_its_last_whole_frame(rig, tmp_path, seed):
    wal, ends = f"{FILE}-wal", []
    for _ in range(12):
        ends.append((rig.data / wal).stat().st_size)
        rig.do("hurt Ann 1")
    data, rng = pulled(rig, tmp_path), random.Random(seed)
    cut = rng.randrange(ends[0], (data / wal).stat().st_size)
    whole = (data / wal).read_bytes()
    tail = bytes(byte ^ 0x55 for byte in whole[cut:]) if seed % 2 else b""
    (data / wal).write_bytes(whole[:cut] + tail)
    assert hp(Rig(data)) == 900 - sum(end <= cut for end in ends[1:])


@pytest.mark.parametrize("at", [2, 18, 22, 28, 42, 50, 3000, 60_000, None])
def test_damage_after_a_power_cut_is_told_and_costs_nothing_later(rig, tmp_path, at):
    """The whole fight is still in the log: flip a bit in that, or empty the file itself."""
    data = pulled(rig.do(*["hurt Ann 1"] * 40), tmp_path)
    log = bytearray((data / f"{FILE}-wal").read_bytes())
    if at is None:
        (data / FILE).write_bytes(b"")
    else:
        log[at] ^= 4
        (data / f"{FILE}-wal").write_bytes(log)
    rig = Rig(data)
    assert (hp(rig), "damaged" in rig.screen.news) == (860, True)
    assert (data / "fights-damaged-1.db-wal").read_bytes() == log


def test_a_power_cut_alone_is_no_damage_though_the_log_has_wrapped(rig, tmp_path):
    for wounds in range(1, 700):
        playing.command(rig.game, ["hurt", "Ann", "1"])
        if wounds % 67 == 0:
            assert after_a_power_cut(rig, tmp_path) == rig.gm
    assert not list(tmp_path.glob("*/*damaged*"))


@pytest.mark.parametrize("what", ["folder", "file"])
def test_a_save_that_is_deleted_in_mid_fight_is_written_again(rig, what):
    rig.do("hurt Ann 1")
    shutil.rmtree(rig.data) if what == "folder" else (rig.data / FILE).unlink()
    assert rig.do("hurt Ann 2").gm["saved"]
    rig = rig.reopened()
    assert (hp(rig), hp(rig.do("undo", "undo"))) == (897, 900)


def test_a_save_that_is_swapped_for_another_is_not_written_over(rig, tmp_path):
    Rig(tmp_path / "other", demo("classic")).close()
    rig.data.rename(tmp_path / "old")
    (tmp_path / "other").rename(rig.data)
    assert not rig.do("hurt Ann 1").gm["saved"]
    assert rig.reopened().table["active"] == "Tamsin"


def test_saving_resumes_once_a_read_only_file_is_writable(rig, tmp_path):
    rig.saves._disk.db.execute("PRAGMA query_only = ON")  # As SQLite opens such a file.
    assert rig.do("hurt Ann 1").gm["saved"] and after_a_power_cut(rig, tmp_path) == rig.gm


def test_no_flipped_bit_in_the_header_or_the_fights_row_stops_play(rig, tmp_path):
    rig.do(*["hurt Ann 1"] * 3).close()
    sound = (rig.data / FILE).read_bytes()
    for at in (*range(16, 24), *range(3880, 3920, 5), *range(8160, 8192)):
        data = tmp_path / str(at)
        data.mkdir()
        flipped = bytes([sound[at] ^ 1 << at % 4])
        (data / FILE).write_bytes(sound[:at] + flipped + sound[at + 1 :])
        with closing(Rig(data)) as table:
            assert table.do("next").gm["saved"], at


def damaged(rig, harm):
    rig.do(*["hurt Ann 1"] * 150).close()
    path = rig.data / FILE
    content = harm(path.read_bytes())
    path.write_bytes(content)
    rig = Rig(rig.data)
    assert "damaged" in rig.screen.news
    assert (rig.data / "fights-damaged-1.db").read_bytes() == content
    return rig


def test_a_save_of_garbage_is_set_aside_and_the_table_starts(rig):
    rig = damaged(rig, lambda content: b"not a database" * 999)
    assert rig.screen.title == "Turnlight"
    assert rig.choose("Demo: classic").reopened().table["active"] == "Tamsin"


@pytest.mark.parametrize("length", [16, 100, 4096, 8192])
def test_a_save_whose_first_pages_are_lost_is_recovered_whole(rig, length):
    rig = damaged(rig, lambda content: b"\xff" * length + content[length:])
    assert hp(rig) == 750 and hp(rig.do("undo").reopened()) == 751


def test_a_rescued_fight_is_still_the_one_that_its_campaign_reviewed(rig):
    before = rig.saves.current()
    rig = damaged(rig, lambda content: bytes(100) + content[100:])
    assert (rig.saves.current().uid, rig.saves.current().reached) == (before.uid, "round 1")


def test_a_save_cut_short_is_recovered_up_to_the_cut(rig):
    rig = damaged(rig, lambda content: content[:-5000])
    assert 750 < hp(rig) < 830
    assert hp(rig.do("hurt Ann 1").reopened()) == hp(rig)


def test_a_flipped_bit_in_the_last_frame_costs_only_that_frame(rig):
    def flip(content):
        at = content.rindex(rig.game.head.packed) + 20
        return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]

    assert hp(damaged(rig, flip)) == 751


def test_an_earlier_damaged_save_is_never_overwritten(rig):
    (rig.close(), (rig.data / "fights-damaged-1.db").write_bytes(b"first"))
    (rig.data / FILE).write_bytes(b"second" * 999)
    Rig(rig.data)
    assert (rig.data / "fights-damaged-1.db").read_bytes() == b"first"
    assert (rig.data / "fights-damaged-2.db").read_bytes() == b"second" * 999


@pytest.mark.parametrize("seed", range(40))
def test_no_damage_keeps_the_table_from_playing_and_saving(rig, seed):
    rng = random.Random(seed)
    rig.do(*["hurt Ann 1"] * 40)
    frames = {id: (row.key, row.packed) for id in range(1, 42) if (row := rig.saves.frame_row(id))}
    rig.close()
    content = bytearray(before := (rig.data / FILE).read_bytes())
    for _ in range(rng.choice([1, 3, 30])):
        at, size = rng.randrange(len(content)), rng.choice([1, 8, 600, 4096])
        at = at // 4096 * 4096 + rng.randrange(12) if rng.random() < 0.4 else at
        content[at : at + size] = rng.randbytes(size)[: len(content) - at]
    (rig.data / FILE).write_bytes(content)
    rig = Rig(rig.data)
    pages = [slice(at, at + 4096) for at in range(0, len(content), 4096)]
    spared = b"".join(content[page] for page in pages if content[page] == before[page])
    whole = [id for id, (key, own) in frames.items() if own in spared and frames[key][1] in spared]
    if whole:  # Frame 1 is the start, and each later one takes a hit point.
        assert 860 <= hp(rig) <= 901 - max(whole)
    rig.press(*["undo"] * 5)
    rig.game.start(demo("classic"))
    rig.do(*["next"] * 20)
    assert rig.gm["saved"] and rig.gm == rig.reopened().gm


def test_a_second_copy_is_refused_until_the_first_has_gone(rig):
    with pytest.raises(Refused, match="already running"):
        Saves(rig.data)
    with closing(Saves(rig.data, guest=True)) as guest:
        assert guest.current().name == "Fight"
    assert rig.do("next").reopened().table["active"] == "Ogre"


def test_a_newer_save_is_refused_untouched(rig):
    rig.close()
    with closing(sqlite3.connect(rig.data / FILE)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (rig.data / FILE).read_bytes()
    with pytest.raises(BadFile, match="newer Turnlight"):
        Saves(rig.data)
    assert (rig.data / FILE).read_bytes() == before


def test_opening_and_undoing_run_no_rule(rig, monkeypatch):
    states = [rig.gm, rig.do("next").gm, rig.do("act attack").gm]
    monkeypatch.setattr(type(rig.game.now.system), "step", None)
    rig = rig.reopened()
    assert [rig.gm, rig.do("undo").gm, rig.do("undo").gm] == states[::-1]


def test_an_idle_table_writes_nothing(tmp_path, monkeypatch):
    watched = Disk(monkeypatch)
    rig = Rig(tmp_path, PAIR | {"timer": 30})
    before = watched.writes
    rig.do("wait 3600").press("menu").turn(3).press("menu").press("a", seat=2)
    assert watched.writes == before


def spoil(rig):
    """Saves a frame that can't be decoded, as the first release could."""
    frame, head = rig.game.now.frame, rig.saves.frame_row(rig.saves.current().head)
    frame_row = rig.saves.pack(replace(frame, now=[b"\xc3", *frame.now[1:]]), head.fight, head)
    frame_row = frame_row._replace(undo=head.id)
    rig.saves.put(frame_row, rig.saves.fights[head.fight]._replace(head=frame_row.id))
    return frame_row


def test_a_fight_whose_head_is_bad_opens_at_its_last_good_frame(rig):
    rig.do("hurt Ann 7")
    spoil(rig), spoil(rig)
    assert "Ann takes 7" in turnlight("recap", "--data", rig.data)
    rig = rig.reopened()
    assert "last moves" in rig.screen.news and hp(rig) == 893
    rig = rig.do("hurt Ann 1").reopened()
    assert "last moves" not in rig.screen.news and hp(rig.do("undo", "undo")) == 900


def test_undo_passes_over_a_bad_frame(rig):
    bad = spoil(rig.do("hurt Ann 7"))
    head = rig.do("hurt Ann 1").game.head
    rig.saves.put(head._replace(parent=bad.id, undo=bad.id))
    assert hp(rig.reopened().do("undo")) == 893


def test_a_frame_that_would_not_open_is_refused(tmp_path, monkeypatch):
    rig = Rig(tmp_path, demo("energy")).do("hurt Ysolde 7")
    before = rig.gm
    with pytest.raises(Refused, match="strength is over the limit of 1000"):
        rig.do("set Ysolde strength 1000")

    def faulty(self, table, who, field):
        who.sheet.strength = 1001

    with monkeypatch.context() as patch, pytest.raises(Refused, match=r"past its limit.*strength"):
        patch.setattr(type(rig.game.now.system), "edited", faulty)
        rig.do("tag Ysolde prone")
    assert rig.gm == before == rig.reopened().gm


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_figure_at_its_limit_makes_a_fight_that_will_not_open(tmp_path, system):
    rig = Rig(tmp_path, demo(system)).do("hurt 1 7")
    for field in field_names(rig.game.now.system.sheet):
        for figure in (100, 1000, 1_000_000):
            with suppress(Refused):
                playing.command(rig.game, ["set", "1", field, str(figure)])
                assert Game(rig.saves).head == rig.game.head
                rig.game.undo()


@pytest.mark.parametrize("parts", [["-wal"], ["-shm"], ["-wal", "-shm"]], ids="".join)
@pytest.mark.parametrize(("then", "left"), [("hurt Ann 2", 897), ("wait 1", 899)])
def test_a_log_that_is_deleted_in_mid_fight_loses_nothing(rig, tmp_path, parts, then, left):
    rig.do("hurt Ann 1")
    for part in parts:
        (rig.data / f"{FILE}{part}").unlink()
    assert rig.do(then).gm["saved"] and hp(Rig(pulled(rig, tmp_path))) == left
    assert hp(Rig(pulled(rig.do("hurt Ann 10"), tmp_path))) == left - 10


def test_a_deleted_fight_leaves_no_trace_for_a_rescue_to_find(rig):
    rig.do(*["hurt Ann 1"] * 150).game.start(demo("classic"))
    with pytest.raises(Refused, match="on the table"):
        rig.game.delete(2)
    rig.game.delete(1)
    rig.close()
    path = rig.data / FILE
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    assert [one.name for one in Rig(rig.data).saves.fights.values()] == ["The mill cellar"]
