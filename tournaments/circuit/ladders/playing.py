"""An accepted challenge as an ordinary match, in a tournament that holds nothing else."""

from django.utils.translation import gettext as _

from tournaments.circuit.models import Challenge, Climber, Ladder, LadderEvent
from tournaments.events.entries import free_name, name_of, people_of, save_lineups
from tournaments.events.models import Entry, Tournament
from tournaments.events.people import Who
from tournaments.events.plans import StageSpec
from tournaments.events.saving import free_slug
from tournaments.events.tournaments import save_new_tournament
from tournaments.matches.models import Room, Round
from tournaments.matches.progress import draw_first_stage
from tournaments.players.models import NAME_LENGTH, Player

# No director is in the room, so the other side has a day to dispute a report.
CONFIRM_MINUTES = 24 * 60


def plan_for(ladder: Ladder) -> list[StageSpec]:
    return [StageSpec("single_elimination", best_of=ladder.best_of)]


def set_match(challenge: Challenge, by: Player) -> Tournament:
    """The defender is side 0."""
    ladder = challenge.ladder
    number = ladder.challenges.filter(pk__lte=challenge.pk).count()
    title = _("Challenge %d") % number
    event = save_new_tournament(
        Tournament(club=ladder.club, one_match=True),
        plan_for(ladder),
        by,
        name=f"{ladder.name[: NAME_LENGTH - len(title) - 2]}: {title}",
        slug=free_slug(Tournament, f"{ladder.slug[:26]}-challenge-{number}"),
        venue=ladder.venue,
        rules=ladder.rules,
        time_zone=ladder.time_zone,
        starts_at=challenge.starts_at,
    )
    if not ladder.is_online:
        Room.objects.create(tournament=event, confirm_minutes=CONFIRM_MINUTES)
    _enter(
        event,
        [
            (challenge.defender, challenge.defender_partner),
            (challenge.challenger, challenge.challenger_partner),
        ],
    )
    draw_first_stage(event, by)
    event.matches.update(title=title)
    Round.objects.filter(stage__tournament=event).update(name=title)
    LadderEvent.objects.create(ladder=ladder, tournament=event)
    return event


def _enter(event: Tournament, sides: list[tuple[Climber, Player | None]]) -> None:
    people = people_of(event, recognise=False)
    lineups = []
    taken: set[str] = set()
    for seed, (climber, partner) in enumerate(sides, start=1):
        players = climber.players
        if len(players) < event.team_size:
            players.append(partner or people.find(Who(bot=event.fill_level)))
        name = free_name(name_of(climber.team_name, players), taken)
        lineups.append((Entry(tournament=event, name=name, seed=seed), players))
    people.save()
    save_lineups(event, lineups)
