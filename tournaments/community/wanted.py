"""Partners and substitutes wanted: posting, answering and closing."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.community.calendar import NOT_OVER, events_of
from tournaments.community.limits import one_at_a_time, require_pace
from tournaments.community.models import NOTE_LENGTH, Answer, Wanted
from tournaments.community.voice import voice_in_club
from tournaments.events.models import Tournament
from tournaments.players.clubs import organizes
from tournaments.players.models import Club, Player, Sanction, Visitor
from tournaments.players.remarks import clean_remark
from tournaments.players.roles import Power

GENERAL_POST_LASTS = timedelta(days=30)
POSTS_SHOWN = 50
POSTS_AN_HOUR = 10


@dataclass(frozen=True, slots=True)
class WantedCard:
    post: Wanted
    # All of them for its author, and for anyone else only their own.
    answers: list[Answer]
    answer_count: int


def posts_seen_by(club: Club, visitor: Visitor) -> QuerySet[Wanted]:
    return club.wanted.filter(Q(tournament=None) | Q(tournament__in=events_of(club, visitor)))


def open_posts(club: Club, visitor: Visitor) -> QuerySet[Wanted]:
    """A post ends with its event, or with no event after a month."""
    general = Q(tournament=None, at__gt=timezone.now() - GENERAL_POST_LASTS)
    for_an_event = Q(tournament__in=events_wanting(club, visitor))
    return club.wanted.filter(general | for_an_event, closed_at=None)


def events_wanting(club: Club, visitor: Visitor) -> QuerySet[Tournament]:
    return events_of(club, visitor).filter(status__in=NOT_OVER)


def wanted_board(club: Club, visitor: Visitor) -> list[WantedCard]:
    """Without those whom the visitor has muted, or the club has silenced."""
    silenced = Sanction.objects.in_force().filter(Q(club=club) | Q(club=None))
    unheard = set(silenced.values_list("player", flat=True))
    if isinstance(visitor, Player):
        unheard.update(visitor.mutes.values_list("muted", flat=True))
    answers = Answer.objects.exclude(player__in=unheard).select_related("player")
    posts = (
        open_posts(club, visitor)
        .exclude(author__in=unheard)
        .select_related("author", "tournament")
        .prefetch_related(Prefetch("answers", answers))
    )
    return [
        WantedCard(
            post,
            [each for each in post.answers.all() if visitor.pk in (post.author_id, each.player_id)],
            len(post.answers.all()),
        )
        for post in posts[:POSTS_SHOWN]
    ]


@transaction.atomic
def post_wanted(*, club: Club, kind: str, by: Player, event: str = "", note: str = "") -> Wanted:
    """`event` is a tournament's slug."""
    note = clean_remark(note, most=NOTE_LENGTH, field="note", required=False)
    if kind not in Wanted.Kind.values:
        sentence = _("Ask for a partner or for a substitute.")
        raise Invalid(sentence, fields={"kind": sentence})
    voice_in_club(club, by).require(free_text=bool(note))
    tournament = next((each for each in events_wanting(club, by) if each.slug == event), None)
    if event and tournament is None:
        sentence = _("Choose one of the club's events that is open or in play.")
        raise Invalid(sentence, fields={"tournament": sentence})
    one_at_a_time(by)
    if open_posts(club, by).filter(author=by, kind=kind, tournament=tournament).exists():
        raise Conflict(_("You have already posted that. Close it to write another."))
    require_pace(
        Wanted.objects.filter(author=by),
        most=POSTS_AN_HOUR,
        within=timedelta(hours=1),
        refusal=_("You have posted a lot this hour. Try again later."),
    )
    return Wanted.objects.create(club=club, author=by, kind=kind, tournament=tournament, note=note)


def answer_wanted(*, post: Wanted, by: Player, note: str = "") -> Answer:
    note = clean_remark(note, most=NOTE_LENGTH, field="note", required=False)
    voice_in_club(post.club, by).require(free_text=bool(note))
    if post.author_id == by.pk:
        raise Invalid(_("That is your own post."))
    if not open_posts(post.club, by).filter(pk=post.pk).exists():
        raise Conflict(_("That post has been closed."))
    answer, is_new = Answer.objects.get_or_create(wanted=post, player=by, defaults={"note": note})
    if not is_new:
        # Rewriting it would be a private channel, and would spoil the evidence for a report.
        raise Conflict(_("You have already answered that post."))
    return answer


def close_wanted(*, post: Wanted, by: Player) -> None:
    if post.author_id != by.pk and not organizes(by, post.club_id, Power.MODERATE):
        raise Forbidden(_("Only its author or the club's organizers can close a post."))
    Wanted.objects.filter(pk=post.pk, closed_at=None).update(closed_at=timezone.now())
