"""What a notice can be about. A player chooses which of these they get, and how."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    INVITATION = "invitation", _("Invitations")
    REGISTRATION = "registration", _("Your registration")
    MATCH_SET = "match_set", _("Your match is set")
    STARTS_SOON = "starts_soon", _("Your match starts soon")
    MATCH_MOVED = "match_moved", _("Your match was moved")
    RESULT_TO_CONFIRM = "result_to_confirm", _("A result to confirm")
    CHALLENGE = "challenge", _("Challenges")
    SUBSTITUTE_WANTED = "substitute_wanted", _("Substitutes wanted")
    ANNOUNCEMENT = "announcement", _("Announcements")
