"""An event's clocks and its terms for absence: reading, changing and explaining them."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from gameplay.bots import LEVELS
from gameplay.refusals import Invalid
from tournaments.events.changes import lock_as_organizer, record
from tournaments.events.models import Tournament
from tournaments.formats import FORMATS
from tournaments.matches.models import OnlineSettings
from tournaments.players.models import Player

NoShow = OnlineSettings.NoShow

ONLINE_SETTINGS = (
    "turn_seconds",
    "bank_seconds",
    "stand_in",
    "grace_minutes",
    "no_show",
    "absence_minutes",
)


def settings_of(tournament: Tournament) -> OnlineSettings:
    stored = OnlineSettings.objects.filter(tournament=tournament).first()
    return stored or OnlineSettings(tournament_id=tournament.pk)


@transaction.atomic
def set_online_settings(
    *, tournament: Tournament, by: Player, **changes: int | str
) -> OnlineSettings:
    """`changes` are any of ONLINE_SETTINGS. A game that is open keeps its clocks and its bot."""
    if unknown := changes.keys() - set(ONLINE_SETTINGS):
        raise TypeError(f"Not online settings: {sorted(unknown)}")
    tournament = lock_as_organizer(tournament.pk, by)
    terms = settings_of(tournament)
    changed = [name for name, value in changes.items() if getattr(terms, name) != value]
    for name in changed:
        setattr(terms, name, changes[name])
    try:
        terms.clean_fields()
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        raise Invalid(f"{name}: {messages[0]}", fields=error.message_dict) from error
    if changed:
        terms.save()
        record(tournament, by, _("Changed: %s.") % ", ".join(changed).replace("_", " "))
    return terms


def in_plain_words(tournament: Tournament, terms: OnlineSettings) -> list[str]:
    facts = {
        "turn": _duration(terms.turn_seconds),
        "bank": _duration(terms.bank_seconds),
        "grace": _duration(60 * terms.grace_minutes),
        "absence": _duration(60 * terms.absence_minutes),
        "bot": LEVELS[terms.stand_in],
    }
    no_show = {
        NoShow.BOT.value: _("After that a bot plays for anyone missing, until they come."),
        NoShow.SUBSTITUTE.value: _(
            "After that an empty seat is offered to the club's members. If nobody takes it in "
            "a further %(grace)s, a bot plays until its owner comes."
        ),
        NoShow.FORFEIT.value: _("After that a side with anyone missing forfeits the match."),
    }
    formats = [FORMATS[stage.format] for stage in tournament.stages.all()]
    sentences = [
        _("You have %(turn)s for each turn, and a bank of %(bank)s for each game.")
        if terms.bank_seconds
        else _("You have %(turn)s for each turn."),
        _(
            "When your time runs out, a bot makes that move. After two in a row it keeps your "
            "seat until you take it back. The bot's level is %(bot)s."
        ),
        _("Before each game, the table waits %(grace)s for you to sit down."),
        no_show[terms.no_show],
    ]
    if terms.no_show == NoShow.FORFEIT and any(each.individuals for each in formats):
        sentences.append(_("If only the partner you were drawn with is missing, a bot joins you."))
    sentences += [
        _("A side forfeits the match once all its people have been away for %(absence)s."),
        _("A side that nobody came to play for forfeits, even if its bots win the game."),
    ]
    if any(each.has_queue for each in formats):
        sentences.append(_("In open play, an absent entry leaves the queue until it rejoins."))
    sentences.append(_("Pauses, and any time that the site is down, count against nobody."))
    return [sentence % facts for sentence in sentences]


def _duration(seconds: int) -> str:
    """In the largest unit that gives a whole number."""
    minutes, hours, days = seconds // 60, seconds // 3600, seconds // 86400
    if seconds % 60 or not seconds:
        return ngettext("%d second", "%d seconds", seconds) % seconds
    if minutes % 60:
        return ngettext("%d minute", "%d minutes", minutes) % minutes
    if hours % 24:
        return ngettext("%d hour", "%d hours", hours) % hours
    return ngettext("%d day", "%d days", days) % days
