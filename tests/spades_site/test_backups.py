"""What a backup holds, and which files are refused. tests/system has the restores."""

import errno
import gzip
import io
import os
import threading

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from spades_site.backups import archive, tables
from tests.events import make_organizer
from tournaments.players.models import Club


def a_file(migrations=()):
    file = io.BytesIO()
    header = archive.Header("2026-01-01T00:00:00+00:00", list(migrations), "key")
    archive.write(file, header, [archive.Table("t", ["id"], 99), *([n] for n in range(99))])
    return file.getvalue()


def edited(old, new):
    return gzip.compress(gzip.decompress(a_file()).replace(old, new))


WHOLE = a_file()
REFUSED = {
    "empty": (b"", "damaged"),
    "text": (b"a shopping list", "damaged"),
    "another gzip": (gzip.compress(b"[1]\n"), "not a Spadework backup"),
    "cut short": (WHOLE[:-30], "damaged"),
    "wrong checksum": (WHOLE[:-8] + bytes([WHOLE[-8] ^ 1]) + WHOLE[-7:], "damaged"),
    "a row gone": (edited(b"[7]\n", b""), "damaged"),
    "a row too wide": (edited(b"[7]\n", b"[7,7]\n"), "damaged"),
    "no end": (edited(b'{"rows":99}\n', b""), "damaged"),
    "newer format": (edited(b'backup":1', b'backup":2'), "newer release"),
    "newer migration": (a_file([("games", "from_the_future")]), "newer release"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_file_is_refused_before_the_database_is_touched(fault, tmp_path):
    content, words = REFUSED[fault]
    (tmp_path / "backup").write_bytes(content)
    with pytest.raises(CommandError, match=words):
        call_command("restore", tmp_path / "backup")


def test_a_file_can_be_checked_without_restoring_it(tmp_path, capsys):
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", tmp_path / "backup", "--check")
    (tmp_path / "backup").write_bytes(WHOLE)
    call_command("restore", tmp_path / "backup", "--check")
    assert "The backup is whole: 99 rows" in capsys.readouterr().out


@pytest.fixture
def migrated(transactional_db, settings, monkeypatch):
    """As if by migrations, also where the tests' tables were made without them."""
    settings.MIGRATION_MODULES = {"knox": None}
    applied = dict.fromkeys(MigrationLoader(None).graph.nodes)
    recorder = "django.db.migrations.recorder.MigrationRecorder"
    monkeypatch.setattr(f"{recorder}.applied_migrations", lambda self: dict(applied))


def test_a_backup_is_of_one_moment_and_keeps_no_writer_waiting(migrated, tmp_path, monkeypatch):
    make_organizer("Before")
    dump = tables.dump

    def found_a_club():
        make_organizer("During")
        connection.close()

    def dump_beside_a_writer(model):
        yield from dump(model)
        if model._meta.db_table == "games_game":
            writer = threading.Thread(target=found_a_club)
            writer.start()
            writer.join()

    monkeypatch.setattr(tables, "dump", dump_beside_a_writer)
    call_command("backup", tmp_path)
    [backup] = tmp_path.iterdir()
    text = gzip.decompress(backup.read_bytes())
    assert (b"Before" in text, b"During" in text, Club.objects.count()) == (True, False, 2)
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", backup)

    def no_room(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(tables, "dump", dump)
    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(CommandError, match="No space left on device"):
        call_command("backup", tmp_path / "second")
    assert list(tmp_path.iterdir()) == [backup]
