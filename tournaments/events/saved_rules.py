"""The rule sets that a club keeps by name."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from gameplay.refusals import Invalid
from gameplay.rules import RuleSet
from tournaments.events.models import HouseRules
from tournaments.players.club_log import log_change
from tournaments.players.clubs import require_organizer
from tournaments.players.models import Player
from tournaments.players.names import clean_name


@transaction.atomic
def save_house_rules(*, house: HouseRules, name: str, rules: RuleSet, by: Player) -> HouseRules:
    """`house` may be new. Tournaments that took a copy of it keep their copy."""
    require_organizer(by, house.club_id)
    house.name, house.rules = clean_name(name), rules.to_json()
    try:
        with transaction.atomic():
            house.save()
    except IntegrityError as error:
        sentence = _("The club already has a rule set called “%s”.") % house.name
        raise Invalid(sentence, fields={"name": sentence}) from error
    log_change(house.club_id, by, _("Saved the rule set %s.") % house.name)
    return house


@transaction.atomic
def delete_house_rules(*, house: HouseRules, by: Player) -> None:
    require_organizer(by, house.club_id)
    house.delete()
    log_change(house.club_id, by, _("Deleted the rule set %s.") % house.name)
