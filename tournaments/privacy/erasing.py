"""Erasing a player. The row stays, with nothing personal in it, so that past results hold."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Invalid
from tournaments.circuit.ladders.joining import forget_player
from tournaments.circuit.models import Climber
from tournaments.community.chat import mark_changed
from tournaments.community.models import Message
from tournaments.events.changes import record
from tournaments.events.models import HistoryLine, Tournament
from tournaments.events.partners import break_up
from tournaments.events.references import lock_all, rows_about, tournaments_of
from tournaments.events.waitlist import move_up
from tournaments.matches.models import DirectorCall, Match, SideEntry
from tournaments.players.club_log import log_change
from tournaments.players.clubs import lock_club
from tournaments.players.models import Club, ClubLine, Player
from tournaments.players.name_keys import name_key
from tournaments.players.staff import is_last_owner
from tournaments.privacy import copies, letters, squads

# Rows under any other foreign key are the record of play, and point at the emptied player.
_DELETED = {
    "account.EmailAddress.user",
    "community.Answer.player",
    "community.Message.author",
    "community.Mute.muted",
    "community.Mute.player",
    "community.Presence.player",
    "community.Report.player",
    "community.Report.reporter",
    "community.Sighting.player",
    "community.Wanted.author",
    "matches.Told.player",
    "notices.Feed.player",
    "notices.Preferences.player",
    "players.ApiToken.user",
    "players.Invitation.invited_by",
    "players.KnownName.player",
    "players.Membership.player",
    "players.Sanction.player",
    "players.SignInLink.player",
}


def why_not_erasable(player: Player) -> str:
    """The cause, as a sentence for the player, or nothing."""
    # A league's next fixture is called for a week before it is played.
    called = SideEntry.objects.filter(
        Q(side__match__starts_at=None) | Q(side__match__starts_at__lte=timezone.now()),
        entry__places__player=player,
        side__match__called=True,
        side__match__status__in=Match.OPEN,
        side__match__tournament__status=Tournament.Status.RUNNING,
    ).values("side__match__tournament")
    live = player.appearances.filter(live=True).values("side__match__tournament")
    if playing := Tournament.objects.filter(Q(pk__in=called) | Q(pk__in=live)).first():
        return _("You have a match in play in %s. Finish it, or withdraw, first.") % playing.name
    for club in Club.objects.filter(memberships__player=player):
        if is_last_owner(player, club):
            return _("You are the last owner of %s. Invite another owner first.") % club.name
    others = Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    if player.is_superuser and not others.exists():
        return _("You are this site's only owner, so it needs your account.")
    return ""


@transaction.atomic
def erase_player(*, player: Player, confirmation: str) -> None:
    """`confirmation` is the player's name, typed out. This cannot be undone."""
    if name_key(confirmation) != name_key(player.name):
        sentence = _("To confirm, type your name: %s") % player.name
        raise Invalid(sentence, fields={"confirmation": sentence})
    alias = _("Former player %d") % player.pk
    # Asked again under the locks. Leaving a ladder would first call off a match in play.
    _require_erasable(player)
    redactions, clubs = _redactions(player, alias), _clubs_of(player)
    squads.lock_leagues_of(player)
    forget_player(player)
    naming = {pk for r in redactions for club in clubs for pk in copies.tournaments_naming(r, club)}
    own = set(tournaments_of(player).values_list("pk", flat=True))
    tournaments = lock_all(Tournament.objects.filter(pk__in=own | naming))
    for club in clubs:
        lock_club(club.pk)
    _require_erasable(player)

    for tournament in tournaments:
        if tournament.is_being_set_up:
            _unregister(tournament, player)
    letters.discard_letters(player)
    for redaction in redactions:
        for tournament in tournaments:
            copies.redact_tournament(redaction, tournament)
        for club_or_site in (*clubs, None):
            copies.redact_club(redaction, club_or_site)
        for club in clubs:
            squads.redact_leagues(redaction, club)
        copies.redact_games(redaction)
        letters.redact_letters(redaction, clubs)
    squads.leave_leagues(player)
    _delete_what_is_personal(player)
    _empty(player, alias)
    sentence = _("%s erased their data.") % alias
    for tournament in tournaments:
        # This is also what has the stored standings counted again, with the new names.
        record(tournament, player, *([sentence] if tournament.pk in own else []))
    for club in clubs:
        log_change(club.pk, player, sentence)


def _require_erasable(player: Player) -> None:
    if cause := why_not_erasable(player):
        raise Conflict(cause, code="not_erasable")


def _redactions(player: Player, alias: str) -> list[copies.Redaction]:
    """The longest name first, since it may hold a shorter one."""
    known = dict(player.known_names.order_by("-id").values_list("name", "since"))
    known.setdefault(player.name, None)
    names = sorted(known, key=len, reverse=True)
    return [copies.Redaction(player, name, alias, known[name]) for name in names]


def _clubs_of(player: Player) -> list[Club]:
    found = Club.objects.filter(
        Q(pk__in=player.memberships.values("club"))
        | Q(pk__in=player.sanctions.values("club"))
        | Q(pk__in=tournaments_of(player).values("club"))
        | Q(pk__in=HistoryLine.objects.filter(actor=player).values("tournament__club"))
        | Q(pk__in=ClubLine.objects.filter(actor=player).values("club"))
        | Q(pk__in=Message.objects.filter(author=player).values("room__club"))
        | Q(pk__in=player.squads.values("team__league__club"))
        | Q(pk__in=player.pools.values("league__club"))
        | Q(pk__in=Climber.objects.of(player).values("ladder__club"))
        | Q(created_players=player)
    )
    return list(found.distinct().order_by("pk"))


def _unregister(tournament: Tournament, player: Player) -> None:
    """A partner keeps the place, to be paired with someone else."""
    tournament.waiting.filter(player=player).delete()
    if entry := tournament.entries.filter(places__player=player).first():
        break_up(tournament, entry, player, invite=False)
    move_up(tournament)


def _delete_what_is_personal(player: Player) -> None:
    for room_id in set(Message.objects.filter(author=player).values_list("room", flat=True)):
        mark_changed(room_id)
    DirectorCall.objects.filter(called_by=player).update(reason="")
    for key, rows in rows_about(player):
        if key in _DELETED:
            rows.delete()


def _empty(player: Player, alias: str) -> None:
    """The new, unusable password also ends every session."""
    player.name, player.username, player.email = alias, None, ""
    player.time_zone = ""
    player.is_active = player.is_superuser = False
    player.created_by = player.last_login = None
    player.set_unusable_password()
    player.save()
