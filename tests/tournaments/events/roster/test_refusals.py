import contextlib
import io
import random
import zipfile

import pytest

from tests.tournaments.events.roster.files import SAMPLES, as_xlsx, sample
from tournaments.events.roster import MAX_BYTES, RosterError, read_roster

HEAD = "Seed,Team,Player 1,Player 2\n"


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def pairs(count):
    return (HEAD + "".join(f",Team {n},Ada {n},Ben {n}\n" for n in range(count))).encode()


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        (HEAD + "1,Aces,Ada,Ben\n2,Deuces, Wild,Gus,Hana", 3, "more cells than headings"),
        (HEAD + '1,"Aces,Ada,Ben\n2,Kings,Gus,Hana', 2, "quotation mark"),
        (HEAD + "first,Aces,Ada,Ben", 2, "seed “first” is not a whole number"),
        (HEAD + "1,Aces,Ada,Ben\n1,Kings,Gus,Hana", 3, "Seed 1 already belongs to “Aces”"),
        (HEAD + ",Aces,Ada,Ben\n,aces,Gus,Hana", 3, "already has Ada and Ben"),
        (HEAD + f",{'x' * 101},Ada,Ben", 2, "longer than 100"),
        (HEAD + f",Aces,Ada,{'x' * 101}", 2, "longer than 100"),
        (HEAD + ",Aces,A\0da,Ben", 2, "control character"),
        ("Name,Team\nAda,Aces\nBen,Aces\nCy,Aces", 4, "a team has 2 players"),
        ("Team,Fee\nAces,20", 1, "No column holds the players"),
        ("Team,Player 2,Partner\nAces,Ada,Ben", 1, "both name player 2"),
        ("Ada & Ben\nCy & Di & Ed", 2, "There are 3 players"),
        ("a,b,c,d,e\nf,g,h,i,j", 1, "No headings were found"),
        ("Ada a@example.com & Ben\nAda a@example.com & Cy", 2, "entered only once"),
    ],
)
def test_a_fault_names_its_row_and_cause(text, row, cause):
    with pytest.raises(RosterError, match=f"^Row {row}: .*{cause}") as caught:
        read_roster(text.encode())
    assert caught.value.row == row


FILES = {
    "holds no players": lambda: HEAD.encode(),
    "no players": lambda: b"",
    "PDF.*paste": lambda: b"%PDF-1.7\n",
    "picture.*paste": lambda: b"\x89PNG\r\n\x1a\n",
    r"old \.xls.*Save it as \.xlsx": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "web page": lambda: b"<html><table><tr><td>Ada</td></tr></table>",
    "not an Excel workbook": lambda: zipped("word/document.xml", "<w/>"),
    "damaged": lambda: as_xlsx([["Name"], ["Ada"]])[:900],
    "not text": lambda: random.Random(1).randbytes(2000),
    "larger than 5 MB": lambda: b"a" * (MAX_BYTES + 1),
    "more than 10,000 rows": lambda: pairs(10_001),
    "unpacks to more than": lambda: zipped("xl/workbook.xml", bytes(30_000_000)),
}


@pytest.mark.parametrize("cause", FILES)
def test_a_file_that_is_no_roster_is_refused_with_advice(cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(FILES[cause]())


def test_a_roster_at_the_limit_is_read():
    assert len(read_roster(pairs(10_000)).entries) == 10_000


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("[a-z]*")))
def test_a_mangled_file_gives_full_teams_or_a_refusal(name):
    rng = random.Random(name)
    for _ in range(100):
        data = bytearray(sample(name))
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(data))
            data[at : at + rng.randint(0, 9)] = [rng.choice(b'",;\t\r\n&():@\xe9\xff 1')]
        with contextlib.suppress(RosterError):
            for entry in read_roster(bytes(data)).entries:
                assert len(entry.players) == 2
                assert all([entry.name, *(player.name for player in entry.players)])
