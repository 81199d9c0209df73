"""Making one player of two that are the same person."""

from collections import defaultdict
from collections.abc import Callable

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Conflict, Forbidden, Invalid
from tournaments.events.changes import record
from tournaments.events.check_in import party_of
from tournaments.events.entries import free_name, name_of, names_taken
from tournaments.events.models import Entry, Party, Tournament, WaitingPlayer
from tournaments.events.partners import break_up
from tournaments.events.references import lock_all, rows_about, tournaments_of
from tournaments.events.waitlist import move_up
from tournaments.notices.keeping import prepare_merge
from tournaments.players.club_log import log_change
from tournaments.players.clubs import lock_club, require_organizer
from tournaments.players.links import wards_of
from tournaments.players.models import Club, Membership, Player
from tournaments.players.name_keys import search_key

# Ways to sign in, and powers. They end with the duplicate, or its link would open another account.
_REVOKED = {
    "players.SignInLink",
    "players.ApiToken",
    "players.Player_groups",
    "players.Player_user_permissions",
    "account.EmailAddress",
}
# What is counted again from the results, now that they are one person's.
_DERIVED = {"ratings.Performance", "ratings.Rating", "matches.Told"}

# Each is given (keep, duplicate) before any tournament is locked. It refuses, or leaves the
# duplicate no row that `keep` cannot also have. The apps above this one add theirs.
PREPARATIONS: list[Callable[[Player, Player], None]] = [prepare_merge]


def likely_duplicates(tournament: Tournament) -> list[tuple[Player, Player]]:
    """Pairs of (keep, duplicate) among the club's namesakes, at least one of whom is entered."""
    entered = {
        *tournament.places.values_list("player", flat=True),
        *tournament.waiting.values_list("player", flat=True),
    }
    wards = set(wards_of(tournament.club).values_list("pk", flat=True))
    namesakes = defaultdict(list)
    for member in tournament.club.memberships.select_related("player"):
        namesakes[search_key(member.player.name)].append(member.player)
    pairs = []
    for players in namesakes.values():
        keep, *others = sorted(players, key=lambda player: (player.pk in wards, player.pk))
        pairs += [(keep, p) for p in others if p.pk in wards and entered & {keep.pk, p.pk}]
    return pairs


@transaction.atomic
def merge_players(*, club: Club, keep: Player, duplicate: Player, by: Player) -> Player:
    """All that the duplicate entered, played and wrote becomes `keep`'s, or nothing changes."""
    require_organizer(by, club.pk)
    _require_mergeable(club, keep, duplicate)
    for prepare in PREPARATIONS:
        prepare(keep, duplicate)
    tournaments = lock_all(tournaments_of(duplicate))
    # The club's ratings are written under this lock.
    lock_club(club.pk)
    # Holding the rows keeps the duplicate from being claimed, or either from being merged away.
    list(Player.objects.select_for_update().filter(pk__in=[keep.pk, duplicate.pk]).order_by("pk"))
    _require_mergeable(club, keep, duplicate)
    for tournament in tournaments:
        _leave_one_registration(tournament, keep, duplicate)
        _rename_entry(tournament, keep, duplicate)
    _merge_membership(club, keep, duplicate)
    _move_references(keep, duplicate)
    facts = {"duplicate": duplicate.name, "keep": keep.name}
    Player.objects.filter(pk=duplicate.pk).delete()
    keep.known_names.create(name=duplicate.name)
    log_change(club.pk, by, _("Merged the member %(duplicate)s into %(keep)s.") % facts)
    for tournament in tournaments:
        record(tournament, by, _("Merged the player %(duplicate)s into %(keep)s.") % facts)
        move_up(tournament)
    return keep


def _require_mergeable(club: Club, keep: Player, duplicate: Player) -> None:
    if keep == duplicate:
        raise Invalid(_("Choose two different players."))
    if not club.memberships.filter(player=keep).exists():
        raise Invalid(_("%s is not a member of the club.") % keep.name)
    if not wards_of(club).filter(pk=duplicate.pk).exists():
        sentence = _(
            "%s cannot be merged away: only a player whom the club entered, and who has "
            "no account, can. Try it the other way round."
        )
        raise Forbidden(sentence % duplicate.name)
    if duplicate.memberships.exclude(club=club).exists():
        raise Conflict(_("%s also plays at another club.") % duplicate.name)
    if duplicate.game_seats.exclude(game__status__in=("finished", "abandoned")).exists():
        raise Conflict(_("%s has a seat in a game that is not over.") % duplicate.name)
    if duplicate.appearances.filter(side__match__sides__appearances__player=keep).exists():
        raise Conflict(_("They sat at the same table in a match, so they are two people."))


def _leave_one_registration(tournament: Tournament, keep: Player, duplicate: Player) -> None:
    """Of two, the one kept is the one with a place, then the one with a partner, then `keep`'s."""
    kept, spare = party_of(tournament, keep), party_of(tournament, duplicate)
    if kept is None or spare is None:
        return
    leaving = duplicate
    if _worth(spare) > _worth(kept):
        kept, spare, leaving = spare, kept, keep
    if kept != spare:
        kept.paid = kept.paid or spare.paid
        kept.checked_in_at = kept.checked_in_at or spare.checked_in_at
        kept.save(update_fields=["paid", "checked_in_at"])
    if isinstance(spare, WaitingPlayer):
        spare.delete()
    elif spare.starts.exists():
        sentence = _("Both were drawn to play in %s, so merging them would change its results.")
        raise Conflict(sentence % tournament.name)
    else:
        break_up(tournament, spare, leaving, invite=False)


def _worth(party: Party) -> tuple[bool, bool, bool]:
    drawn = isinstance(party, Entry) and party.starts.exists()
    return drawn, party.status == Entry.Status.ACTIVE, isinstance(party, Entry)


def _rename_entry(tournament: Tournament, keep: Player, duplicate: Player) -> None:
    entry = tournament.entries.filter(places__player=duplicate).first()
    if entry and entry.name == name_of("", entry.players):
        players = [keep if player == duplicate else player for player in entry.players]
        entry.name = free_name(name_of("", players), names_taken(tournament, entry))
        entry.save(update_fields=["name"])


def _merge_membership(club: Club, keep: Player, duplicate: Player) -> None:
    kept = Membership.objects.get(club=club, player=keep)
    for spare in duplicate.memberships.all():
        kept.email, kept.phone = kept.email or spare.email, kept.phone or spare.phone
        spare.delete()
    kept.save(update_fields=["email", "phone"])


def _move_references(keep: Player, duplicate: Player) -> None:
    for key, rows in rows_about(duplicate):
        model, name = rows.model, key.rpartition(".")[2]
        if model._meta.label in _REVOKED | _DERIVED:
            rows.delete()
            continue
        try:
            with transaction.atomic():
                rows.update(**{name: keep})
        except IntegrityError as error:
            sentence = _("Each of them has a “%s” that only one person can have.")
            raise Conflict(sentence % model._meta.verbose_name) from error
