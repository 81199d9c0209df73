"""What the page of a match offers while it has an online game open."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gameplay.games.models import Game
from gameplay.games.services import MAX_REASON_LENGTH
from tournaments.desk.running.actions import Action, NewcomerField, PlayerField
from tournaments.matches.cards import MatchCard
from tournaments.matches.online import directing
from tournaments.matches.substitutes import substitute_for_match
from tournaments.players.models import Player

MOST_MINUTES = 24 * 60


def _reason() -> forms.CharField:
    label = _("Reason, shown at the table")
    return forms.CharField(label=label, required=False, max_length=MAX_REASON_LENGTH)


def _players(card: MatchCard) -> list[Player]:
    return [player for side in card.sides for player in side.players]


def _is_paused(card: MatchCard) -> bool:
    game = card.open_game
    return game is not None and Game.objects.filter(pk=game.id, paused=True).exists()


class GameAction(Action[MatchCard]):
    @classmethod
    def is_offered(cls, subject: MatchCard) -> bool:
        return subject.open_game is not None


class Pause(GameAction):
    key, title, button = "pause", _("Pause this table"), _("Pause")
    explanation = _("Every clock stops, the grace period included.")
    reason = _reason()

    @classmethod
    def is_offered(cls, subject: MatchCard) -> bool:
        return super().is_offered(subject) and not _is_paused(subject)

    def carry_out(self, by: Player) -> StrOrPromise:
        directing.pause_table(match=self.subject.match, by=by, **self.cleaned_data)
        return _("The table is paused.")


class Resume(GameAction):
    key, title, button = "resume", _("Resume this table"), _("Resume")
    explanation = _("Each clock goes on from where it stopped.")

    @classmethod
    def is_offered(cls, subject: MatchCard) -> bool:
        return _is_paused(subject)

    def carry_out(self, by: Player) -> StrOrPromise:
        directing.resume_table(match=self.subject.match, by=by)
        return _("The table is playing again.")


class AddTime(GameAction):
    key, title, button = "add-time", _("Add time"), _("Add time")
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=MOST_MINUTES, initial=2)

    def prepare(self) -> None:
        self.people = {str(p.pk): p for p in _players(self.subject) if not p.is_bot}
        choices = [(pk, _("The bank of %s") % player.name) for pk, player in self.people.items()]
        if self.subject.match.round.rule_set.ending.max_minutes:
            choices.append(("game", str(_("The game's time limit"))))
        self.fields["to"] = forms.ChoiceField(label=_("To"), choices=choices)

    def carry_out(self, by: Player) -> StrOrPromise:
        player, minutes = self.people.get(self.cleaned_data["to"]), self.cleaned_data["minutes"]
        directing.add_time(match=self.subject.match, seconds=60 * minutes, player=player, by=by)
        if player is None:
            return _("Added %d min to the game's time limit.") % minutes
        facts = {"minutes": minutes, "name": player.name}
        return _("Added %(minutes)d min to the bank of %(name)s.") % facts


class ReplacePlayer(GameAction):
    key, title, button = "replace", _("Replace a player"), _("Replace")
    explanation = _(
        "For the rest of this match. The newcomer gets the seat and its cards. For someone with "
        "no account, this page then gives a private link to send them."
    )

    def prepare(self) -> None:
        self.fields["replaced"] = PlayerField(_players(self.subject), _("Going out"))
        self.fields["who"] = NewcomerField()

    def carry_out(self, by: Player) -> StrOrPromise:
        player = substitute_for_match(match=self.subject.match, by=by, **self.cleaned_data)
        return _("%s has the seat.") % player.name


class Restart(GameAction):
    key, title, button = "restart", _("Restart the game"), _("Restart")
    explanation = _(
        "This game's hands are thrown away, and a new one opens with a new grace period. "
        "Earlier games of the match stand."
    )
    dangerous = True

    def carry_out(self, by: Player) -> StrOrPromise:
        directing.restart_game(match=self.subject.match, by=by)
        return _("The game is restarted.")


class Award(GameAction):
    key, title, button = "award", _("Award the game"), _("Award")
    explanation = _("It ends now, and counts as one game. To decide the match, enter its result.")
    dangerous = True

    def prepare(self) -> None:
        sides = [("", "—"), *((str(side.index), side.name) for side in self.subject.sides)]
        self.fields["winner"] = forms.TypedChoiceField(label=_("Winner"), choices=sides, coerce=int)
        self.fields["reason"] = _reason()

    def carry_out(self, by: Player) -> StrOrPromise:
        directing.award_game(match=self.subject.match, by=by, **self.cleaned_data)
        return _("The game is awarded.")


GAME_ACTIONS = (Pause, Resume, AddTime, ReplacePlayer, Restart, Award)
