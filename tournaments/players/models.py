import secrets
from functools import cached_property
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import AnonymousUser, PermissionsMixin
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from knox.models import AbstractAuthToken

from tournaments.players.roles import POWERS, Power, roles_with
from tournaments.players.roles import Role as Role
from tournaments.players.zones import validate_time_zone

NAME_LENGTH = 100
REASON_LENGTH = 500


class PlayerManager(BaseUserManager["Player"]):
    def named(self, username: str) -> models.QuerySet["Player"]:
        return self.filter(username=username.strip().lower())

    def create_superuser(self, username: str, password: str | None, **fields: Any) -> "Player":
        player = self.model(username=username.lower(), is_superuser=True, **fields)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """A person, with or without an account, or one bot's place."""

    # Null rather than blank, because it is unique and most players have none.
    username = models.CharField(
        _("username"),
        max_length=40,
        unique=True,
        null=True,
        blank=True,
        validators=[UnicodeUsernameValidator()],
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # Only ever an address that the player has confirmed.
    email = models.EmailField(_("email"), blank=True)
    # Blank means unknown.
    time_zone = models.CharField(
        _("time zone"), max_length=64, blank=True, validators=[validate_time_zone]
    )
    bot_level = models.CharField(_("bot level"), max_length=20, blank=True)
    created_by = models.ForeignKey(
        "Club",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="created_players",
        verbose_name=_("created by"),
    )
    is_active = models.BooleanField(_("active"), default=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        constraints = [
            models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case"),
            models.CheckConstraint(
                condition=models.Q(bot_level="") | models.Q(username=None),
                name="bots_have_no_sign_in",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_full_name(self) -> str:
        return self.name

    get_short_name = get_full_name

    @property
    def is_bot(self) -> bool:
        return bool(self.bot_level)

    @cached_property
    def powers(self) -> frozenset[Power]:
        """Those that the player has in at least one club."""
        if self.is_superuser:
            return frozenset(Power)
        roles = self.memberships.values_list("role", flat=True)
        return frozenset(power for role in roles for power in POWERS[role])

    @property
    def is_staff(self) -> bool:
        """Whether the admin lets this player in. What they see there depends on their clubs."""
        return bool(self.powers)


Visitor = Player | AnonymousUser


class ClubQuerySet(models.QuerySet["Club"]):
    def organized_by(self, visitor: Visitor, power: Power = Power.RUN_EVENTS) -> "ClubQuerySet":
        if not isinstance(visitor, Player):
            return self.none()
        if visitor.is_superuser:
            return self.all()
        return self.filter(memberships__player=visitor, memberships__role__in=roles_with(power))

    def offered_to(self, player: "Player") -> "ClubQuerySet":
        """Where a new event may go. An operator may choose any club, but their own come first."""
        own = player.memberships.filter(
            club=models.OuterRef("pk"), role__in=roles_with(Power.RUN_EVENTS)
        )
        return self.organized_by(player).order_by(~models.Exists(own), "name")


class Club(models.Model):
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    slug = models.SlugField(_("short name"), unique=True, help_text=_("Used in addresses."))
    time_zone = models.CharField(
        _("time zone"),
        max_length=64,
        default="UTC",
        validators=[validate_time_zone],
        help_text=_("The default for the club's events."),
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ClubQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """A player in a club. The contact details are the club's own record, seen only by it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=20, choices=Role, default=Role.MEMBER)
    email = models.EmailField(_("email"), blank=True)
    phone = models.CharField(_("phone"), max_length=40, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return self.player.name


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        return self.filter(
            models.Q(until=None) | models.Q(until__gt=timezone.now()), lifted_at=None
        )


class Sanction(models.Model):
    """A club's ruling against a player. With no club it is the site owner's, for the whole site."""

    class Kind(models.TextChoices):
        # From mildest to gravest.
        MUTE = "mute", _("Muted")
        SUSPEND = "suspend", _("Suspended")
        BAN = "ban", _("Banned")

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="sanctions")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=REASON_LENGTH)
    until = models.DateTimeField(null=True)
    issued_at = models.DateTimeField(auto_now_add=True)
    issued_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    lifted_at = models.DateTimeField(null=True)
    lifted_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    objects = SanctionQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_kind_display()}"

    @property
    def is_in_force(self) -> bool:
        return self.lifted_at is None and (self.until is None or self.until > timezone.now())


def new_link_token() -> str:
    return secrets.token_urlsafe(18)


class SignInLink(models.Model):
    """How a player with no password signs in. Kept readable, to be handed out again."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="link")
    token = models.CharField(max_length=40, unique=True, default=new_link_token)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Link for {self.player}"


class ApiToken(AbstractAuthToken):
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    can_write = models.BooleanField(_("can make changes"), default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def public_id(self) -> str:
        """Names the token without giving away any of its key."""
        return str(self.digest[:16])


class Invitation(models.Model):
    """A link that gives one person a role. It is deleted when it is used or revoked."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role)
    note = models.CharField(max_length=NAME_LENGTH, blank=True)
    token = models.CharField(max_length=40, unique=True, default=new_link_token)
    invited_by = models.ForeignKey(Player, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation to {self.club}"


class ClubLine(models.Model):
    """Who changed what in a club, outside its tournaments. With no club, it is about the site."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="log")
    at = models.DateTimeField(auto_now_add=True)
    actor = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    summary = models.TextField()

    def __str__(self) -> str:
        return self.summary


class KnownName(models.Model):
    """A name that a player has gone by, kept so that erasure can find its copies."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="known_names")
    name = models.CharField(max_length=NAME_LENGTH)
    # Null for the name that they began with.
    since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class SiteSettings(models.Model):
    """At most one row: what the site's owner has chosen."""

    anyone_may_found_clubs = models.BooleanField(default=False)
    # Such as `https://spades.example.org`. Blank means unknown.
    public_address = models.CharField(max_length=200, blank=True)
    # Where `serve` last reckoned that it could be reached, to fall back on.
    served_at = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return "Site settings"
