"""Who is in a tournament: entering, renaming, leaving and coming back."""

from functools import partial

from django.urls import path
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from api.clashes import warned, with_warnings
from api.entry_shapes import (
    EntryChangesSerializer,
    EntryFilters,
    EntrySerializer,
    NewEntrySerializer,
    WhoSerializer,
    entries_seen_by,
)
from api.inputs import Body, Id
from api.lookups import find_entry, find_tournament, player_among
from api.routes import Route, operation
from tournaments.events.entries import remove_entry, rename_entry
from tournaments.events.models import Entry
from tournaments.matches import field, late_entries, withdrawals
from tournaments.matches.substitutes import substitute_for_good

TAG = "entries"


class WithdrawalSerializer(Body):
    disqualified = s.BooleanField(default=False)
    annul = s.BooleanField(default=False, help_text="In a round robin, strike out its results.")


class ReinstatementSerializer(Body):
    later = s.ChoiceField(
        ["void"], required=False, help_text="Void any later matches that this gives other sides."
    )


class RestSerializer(Body):
    resting = s.BooleanField(default=True)


class SubstitutionSerializer(Body):
    replaced = Id(help_text="The id of the player who makes way.")
    player = WhoSerializer()


class EntryRoute(Route):
    def answer(self, entry: Entry, status: int = 200) -> Response:
        fresh = Entry.objects.select_related("tournament").get(pk=entry.pk)
        shown = entries_seen_by(self.request.user, fresh.tournament, [fresh])[0]
        return Response(EntrySerializer(shown).data, status)


class Entries(EntryRoute):
    @operation(TAG, "List entries, by seed", query=EntryFilters, answer=EntrySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        tournament = find_tournament(request, slug)
        entries = tournament.entries.filter(**self.query(EntryFilters))
        return self.page(
            entries, EntrySerializer, partial(entries_seen_by, request.user, tournament)
        )

    @operation(
        TAG,
        "Enter a team",
        body=NewEntrySerializer,
        answer=with_warnings(EntrySerializer),
        status=201,
    )
    def post(self, request: Request, slug: str) -> Response:
        """After the start, only if the draw has a free bye or a later round."""
        tournament = find_tournament(request, slug, to_organize=True)
        teams = [self.body(NewEntrySerializer)]
        [entry] = field.enter_teams(tournament=tournament, teams=teams, by=self.by)
        return warned(self.answer(entry, 201), tournament, self.by)


class OneEntry(EntryRoute):
    @operation(TAG, "An entry", answer=EntrySerializer)
    def get(self, request: Request, id: int) -> Response:
        return self.answer(find_entry(request, id))

    @operation(TAG, "Rename an entry", body=EntryChangesSerializer, answer=EntrySerializer)
    def patch(self, request: Request, id: int) -> Response:
        entry = find_entry(request, id, to_organize=True)
        return self.answer(
            rename_entry(entry=entry, by=self.by, **self.body(EntryChangesSerializer))
        )

    @operation(TAG, "Remove an entry before the start")
    def delete(self, request: Request, id: int) -> Response:
        remove_entry(entry=find_entry(request, id, to_organize=True), by=self.by)
        return Response(status=204)


class Withdraw(EntryRoute):
    @operation(TAG, "Withdraw or disqualify", body=WithdrawalSerializer, answer=EntrySerializer)
    def post(self, request: Request, id: int) -> Response:
        """Its remaining matches are forfeits."""
        entry = find_entry(request, id, to_organize=True)
        return self.answer(
            withdrawals.withdraw(entry=entry, by=self.by, **self.body(WithdrawalSerializer))
        )


class Reinstate(EntryRoute):
    @operation(TAG, "Take back a withdrawal", body=ReinstatementSerializer, answer=EntrySerializer)
    def post(self, request: Request, id: int) -> Response:
        """If a later match has begun without it, the answer is 409 with `affected`."""
        entry = find_entry(request, id, to_organize=True)
        void_later = "later" in self.body(ReinstatementSerializer)
        return self.answer(withdrawals.reinstate(entry=entry, void_later=void_later, by=self.by))


class BuyBack(EntryRoute):
    @operation(TAG, "Give an entry that is out a free bye's place", answer=EntrySerializer)
    def post(self, request: Request, id: int) -> Response:
        entry = find_entry(request, id, to_organize=True)
        self.body()
        late_entries.buy_back(entry=entry, by=self.by)
        return self.answer(entry)


class Rest(EntryRoute):
    @operation(TAG, "Leave or rejoin the queue", body=RestSerializer, answer=EntrySerializer)
    def post(self, request: Request, id: int) -> Response:
        """In open play. The entry's own players may do this."""
        entry = find_entry(request, id)
        return self.answer(field.set_resting(entry=entry, by=self.by, **self.body(RestSerializer)))


class EntrySubstitute(EntryRoute):
    @operation(
        TAG, "Replace a player for good", body=SubstitutionSerializer, answer=EntrySerializer
    )
    def post(self, request: Request, id: int) -> Response:
        entry = find_entry(request, id, to_organize=True)
        change = self.body(SubstitutionSerializer)
        replaced = player_among(entry.players, change["replaced"], "replaced")
        substitute_for_good(entry=entry, replaced=replaced, who=change["player"], by=self.by)
        return self.answer(entry)


urlpatterns = [
    path("tournaments/<slug:slug>/entries/", Entries.as_view(), name="entries"),
    path("entries/<int:id>/", OneEntry.as_view(), name="entry"),
    path("entries/<int:id>/withdraw/", Withdraw.as_view(), name="withdraw"),
    path("entries/<int:id>/reinstate/", Reinstate.as_view(), name="reinstate"),
    path("entries/<int:id>/buy-back/", BuyBack.as_view(), name="buy-back"),
    path("entries/<int:id>/rest/", Rest.as_view(), name="rest"),
    path("entries/<int:id>/substitute/", EntrySubstitute.as_view(), name="entry-substitute"),
]
