import pytest

from tests.tournaments.events.roster.files import as_xlsx, teams
from tournaments.events.roster import Person, read_roster

ACES = ("Aces", "Ada Obi", "Ben Ito")
UNNAMED = ("Ada Obi & Ben Ito", "Ada Obi", "Ben Ito")


def read(text, **options):
    return read_roster(text.encode(), **options)


@pytest.mark.parametrize(
    "text",
    [
        "team_name,player1,player2\nAces,Ada Obi,Ben Ito",
        "TeamName,PlayerOne,PlayerTwo\nAces,Ada Obi,Ben Ito",
        "Name,Player #1,Player #2\nAces,Ada Obi,Ben Ito",
        "Team #,Team,Team captain,Teammate\n7,Aces,Ada Obi,Ben Ito",
        "Team (if any),Your name,What is your partner's name?\nAces,Ada Obi,Ben Ito",
        "Team,First player,Second player\nAces,Ada Obi,Ben Ito",
        "Team,Player,Player\nAces,Ada Obi,Ben Ito",
        "Team,Players\nAces,Ada Obi & Ben Ito",
        'Team,Players\nAces,"Ada Obi\nBen Ito\n"',
        'Team,Players\nAces,"Ada\nObi & Ben Ito"',
        "Team,P1 first name,P1 last name,P2 first name,P2 last name\nAces,Ada,Obi,Ben,Ito",
        "Name,Surname,Team\nAda,Obi,Aces\nBen,Ito,ACES",
        "Aces,Ada Obi,Ben Ito",
        "1\tAces\tAda Obi\tBen Ito",
        "- Aces – Ada Obi + Ben Ito (paid)",
        "Ada Obi and Ben Ito (Aces)",
        "Teams:\n1) Aces: Ada Obi/Ben Ito",
        "Winter Open - team list\n\nAces: Ada Obi, Ben Ito",
    ],
)
def test_layouts_of_a_named_team(text):
    assert teams(read(text)) == [ACES]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Obi, Ben Ito",
        "Ada Obi\tBen Ito",
        "1 Ada Obi w/ Ben Ito",
        "#1 Ada Obi - Ben Ito",
        "✅ Ada Obi & Ben Ito ✔️",
        "1️⃣ Ada Obi & Ben Ito $20",
        "Ada Obi & Ben Ito (paid cash)",
        "Ada Obi & Ben Ito - $20 paid",
        "Names\nAda Obi & Ben Ito",
        "Name,Partner\nAda Obi,Ben Ito\nBen Ito,Ada Obi",
    ],
)
def test_layouts_of_a_pair_with_no_name(text):
    assert teams(read(text)) == [UNNAMED]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Obi <ada@example.com> & Ben Ito (ben+s@example.com)",
        "Ada Obi,ada@example.com,Ben Ito,ben+s@example.com",
        "Player 1,Email,Player 2,Email\nAda Obi,ADA@example.com,Ben Ito,ben+s@example.com",
    ],
)
def test_addresses_go_to_the_person_before_them(text):
    assert read(text).entries[0].players == (
        Person("Ada Obi", "ada@example.com"),
        Person("Ben Ito", "ben+s@example.com"),
    )


def test_a_suffix_after_a_comma_is_part_of_the_name():
    assert teams(read("Hills: Marcus Hill, Jr. & Nia Hill")) == [
        ("Hills", "Marcus Hill, Jr.", "Nia Hill")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Abe Stone\nBea Quist (needs a partner)",
        "Name,Partner,Team\nAbe Stone,TBD,n/a\nBea Quist,none,n/a",
    ],
)
def test_words_for_nobody_do_not_become_a_partner_or_a_team(text):
    roster = read(text)
    assert (roster.entries, roster.unpaired) == ((), (Person("Abe Stone"), Person("Bea Quist")))


def test_pairs_who_have_not_chosen_a_name_are_not_one_team():
    roster = read("Team,Player 1,Player 2\nTBD,Ada,Ben\nTBD,Cy,Di\nN/A,Ed,Flo\nSolo,Gus,Hana")
    assert [team[0] for team in teams(roster)] == ["Ada & Ben", "Cy & Di", "Ed & Flo", "Solo"]


def test_somebody_who_later_found_a_partner_is_not_waiting():
    roster = read("Ben Ito\nAda Obi & Ben Ito")
    assert (teams(roster), roster.unpaired) == ([UNNAMED], ())


def test_a_change_of_partner_uses_the_later_row_and_says_so():
    roster = read("Aces: Ada Obi & Cy Fox\nAces: Ada Obi & Ben Ito")
    assert teams(roster) == [ACES]
    assert "rows 1 and 2" in roster.warnings[0]


def test_two_people_with_one_name_get_entries_with_different_names():
    roster = read("Name,Email\nJo Lee,a@example.com\nJo Lee,b@example.com", team_size=1)
    assert teams(roster) == [("Jo Lee", "Jo Lee"), ("Jo Lee (2)", "Jo Lee")]


@pytest.mark.parametrize("status", ["refunded", "cancelled by user"])
def test_a_ticket_that_was_given_up_is_left_out(status):
    rows = ["Ada Obi,Aces,", f"Cy Fox,Aces,{status.title()}", "Ben Ito,Aces,Partially refunded"]
    roster = read("\n".join(["Name,Team,Status", *rows]))
    assert teams(roster) == [ACES]
    assert roster.warnings == (f"Row 3: this sign-up is marked {status}, and was left out.",)


def test_a_bad_address_costs_only_the_address():
    roster = read("Name,Email,Partner\nAda Obi,ada obi@example.com,Ben Ito")
    assert roster.entries[0].players[0] == Person("Ada Obi")
    assert "Row 2: “ada obi@example.com” is not an email address" in roster.warnings[0]


def test_a_workbooks_numbers_are_read_as_they_are_shown():
    rows = [["Seed", "Team", "Name", "Phone", "Partner"], [2.0, 300, "Ada", 5550100100, "Ben"]]
    (entry,) = read_roster(as_xlsx(rows)).entries
    assert (entry.seed, entry.name, entry.players[0].phone) == (2, "300", "5550100100")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Wałęsa", "Jiří Dvořák"]),
        ("cp1251", ["Иван Петров", "Мария Соколова", "Алексей Смирнов", "Ольга Кузнецова"]),
    ],
)
def test_another_code_page_is_read_with_a_warning(encoding, names):
    roster = read_roster("\n".join(names).encode(encoding), team_size=1)
    assert [entry.name for entry in roster.entries] == names
    assert "encoding was guessed" in roster.warnings[0]
