import random

import pytest

from gameplay.refusals import Conflict
from tests.events import GROUPS_THEN_PLAYOFF, Event, scores, work
from tournaments.matches.claims import Claim
from tournaments.matches.corrections import Later, LaterMatchesAffected
from tournaments.matches.models import Result
from tournaments.matches.results import enter_result, preview_result

pytestmark = pytest.mark.django_db

ONE_FROM_EACH_GROUP = [{**GROUPS_THEN_PLAYOFF[0], "advance": 1}, GROUPS_THEN_PLAYOFF[1]]


def test_an_unplayed_final_follows_a_corrected_semi_final():
    event = Event("single_elimination")
    event.play(2)
    event.beat("D", "A")
    assert event.pairs(round__number=2) == ["D v B"]
    assert [p.name for p in event.card("D", "B").sides[0].players] == ["D 1", "D 2"]


def test_a_played_final_needs_a_choice_and_nothing_is_saved_without_one():
    event = Event("single_elimination")
    event.play()
    with pytest.raises(LaterMatchesAffected) as refusal:
        event.beat("D", "A")
    assert refusal.value.affected == [event.match("A", "B").pk]
    assert (Result.objects.count(), event.champion) == (3, "A")


def test_voiding_reopens_a_finished_event_and_keeps_the_old_version():
    event = Event("single_elimination")
    event.play()
    event.beat("D", "A", later=Later.VOID)
    final = event.card("D", "B")
    assert (event.tournament.status, final.match.status, event.champion) == (
        "running",
        "ready",
        None,
    )
    event.beat("D", "B", replaces=0)
    assert list(final.match.results.values_list("status", flat=True)) == ["voided", "confirmed"]
    assert event.champion == "D"


def test_letting_later_matches_stand_puts_nobody_in_the_bracket_twice():
    event = Event({"format": "single_elimination", "options": {"third_place": True}})
    event.play(2)
    event.beat("A", "B")
    event.beat("D", "A", later=Later.KEEP)
    assert event.card("A", "D").result.winner == 1
    assert sorted(event.pairs(round__number=2)) == ["A v B", "D v C"]


def test_a_corrected_score_with_the_same_winner_needs_no_choice():
    event = Event("single_elimination")
    event.play()
    event.beat("A", "D", (510, 20))
    assert (event.tournament.status, event.champion) == ("finished", "A")


def test_swiss_rounds_already_paired_stand():
    event = Event({"format": "swiss", "options": {"rounds": 3}})
    event.play(2)
    paired = event.pairs(round__number=2)
    event.beat("C", "A")
    assert event.pairs(round__number=2) == paired


def test_a_play_off_not_yet_begun_follows_a_corrected_group():
    event = Event(ONE_FROM_EACH_GROUP)
    event.play(2)
    final = event.match("A", "B")
    event.beat("D", "A", (700, 0))
    assert event.pairs(pk=final.pk) == ["D v B"]


@pytest.mark.parametrize(("later", "final"), [(Later.VOID, "D v B"), (Later.KEEP, "A v B")])
def test_a_corrected_group_reaches_a_played_play_off(later, final):
    event = Event(ONE_FROM_EACH_GROUP)
    event.play()
    with pytest.raises(LaterMatchesAffected):
        event.beat("D", "A", (700, 0))
    event.beat("D", "A", (700, 0), later=later)
    assert event.pairs(round__stage__number=2) == [final]
    assert event.order(1)[0] == "D"


def test_a_cut_that_was_left_to_stand_is_not_asked_about_again():
    event = Event(ONE_FROM_EACH_GROUP)
    event.play()
    event.beat("D", "A", (700, 0), later=Later.KEEP)
    event.beat("D", "A", (701, 0))
    assert event.champion == "A"


def test_a_swiss_stage_with_a_new_field_is_drawn_again_and_its_results_are_kept_as_history():
    event = Event([ONE_FROM_EACH_GROUP[0], {"format": "swiss", "options": {"rounds": 1}}])
    event.play()
    event.beat("D", "A", (700, 0), later=Later.VOID)
    assert event.pairs(round__stage__number=2) == ["D v B"]
    assert Result.objects.filter(status="voided", match__status="void").count() == 1
    event.play()
    assert event.champion == "B"


def test_a_preview_says_what_would_change_and_changes_nothing():
    event = Event(ONE_FROM_EACH_GROUP)
    event.play()
    before = (event.tournament.revision, event.pairs(), event.rows())
    card = event.card("A", "D")
    claim = scores([700, 0] if card.sides[0].name == "D" else [0, 700])
    preview = preview_result(match=card.match, claim=claim, by=event.organizer)
    assert [(c.name, c.before, c.after) for c in preview.ranks] == [("D", 2, 1), ("A", 1, 2)]
    assert (preview.now_advancing, preview.no_longer_advancing) == (["D"], ["A"])
    assert (preview.champion_before, preview.champion_after) == ("A", None)
    [change] = preview.later_matches
    assert preview.affected == [change.before.id]
    assert [side.name for side in change.after.sides] == ["D", "B"]
    assert (event.tournament.revision, event.pairs(), event.rows()) == before


def test_a_bye_takes_no_result():
    event = Event("single_elimination", 3)
    with pytest.raises(Conflict, match="bye"):
        enter_result(match=event.cards()[0].match, claim=scores([500, 0]), by=event.organizer)


def by_name(event, card):
    """A result that depends only on who plays, so that two events can be given the same ones."""
    chance = random.Random(str([card.match.round.stage.number, *(s.name for s in card.sides)]))
    if chance.random() < 0.1:
        return Claim(forfeit=chance.sample([0, 1], chance.choice([1, 2])))
    return scores(chance.sample(range(100, 600), 2))


def play_out(event, instead=None):
    while cards := event.cards(called=True):
        card = cards[0]
        claim = (instead or {}).get((card.match.round.stage.number, card.match.key))
        enter_result(match=card.match, claim=claim or by_name(event, card), by=event.organizer)
        work()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "stages",
    [
        "double_elimination",
        [
            {**GROUPS_THEN_PLAYOFF[0], "tiebreaks": ["point_difference", "seed"]},
            {"format": "single_elimination", "options": {"third_place": True}},
        ],
    ],
)
def test_a_corrected_event_ends_as_if_the_right_result_had_come_first(stages, seed):
    chance = random.Random(seed)
    size = chance.randint(5, 7)
    right, mended = Event(stages, size), Event(stages, size)
    card = chance.choice(mended.cards(status="ready"))
    play_out(right)
    wrong = scores([900, 0] if right.cards(key=card.match.key)[0].result.winner else [0, 900])
    play_out(mended, {(1, card.match.key): wrong})
    claim = by_name(mended, card)
    enter_result(match=card.match, claim=claim, by=mended.organizer, later=Later.VOID)
    work()
    play_out(mended)

    def story(event):
        rows = [(r["rank"], r["entry"]["name"], r["points"], r["points_for"]) for r in event.rows()]
        return event.pairs(), [str(card.result) for card in event.cards()], rows

    assert story(mended) == story(right)
