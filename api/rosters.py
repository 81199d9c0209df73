"""A tournament's people in bulk: importing a roster, those with no partner, and sign-in links."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils.translation import gettext as _
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from api.entry_shapes import PlayerSerializer, players_seen_by
from api.inputs import Body
from api.lookups import find_tournament
from api.routes import Route, operation
from gameplay.refusals import Invalid, TooLarge
from tournaments.events.entries import remove_waiting_player
from tournaments.events.importing import import_roster
from tournaments.events.models import Place
from tournaments.events.roster import MAX_BYTES, Layout, read_glance
from tournaments.hall.network import phone_url
from tournaments.players.links import issue_links, wards_of
from tournaments.players.models import Player

TAG = "entries"
# Room for the multipart framing around a file of the greatest size.
_FRAMING = 64 * 1024


class DryRun(s.Serializer[Any]):
    dry_run = s.BooleanField(default=False, help_text="Say what would change, and save nothing.")


class RosterFileSerializer(Body, DryRun):
    file = s.FileField(help_text="CSV, text or xlsx, of at most 5 MB.")
    columns = s.CharField(
        required=False, max_length=4000, help_text="What each holds, as in `team,name_1,,name_2`."
    )
    heading_row = s.IntegerField(
        required=False, min_value=0, help_text="1 unless given; 0 is none."
    )

    def validate(self, attrs: Any) -> Any:
        if "columns" in attrs:
            roles = tuple(role.strip() for role in attrs["columns"].split(","))
            attrs["layout"] = Layout(roles, attrs.get("heading_row", 1))
        elif "heading_row" in attrs:
            raise s.ValidationError({"columns": _("Give the columns with the heading row.")})
        return attrs


class RosterTableSerializer(s.Serializer[Any]):
    columns = s.ListField(child=s.CharField(), source="layout.columns")
    heading_row = s.IntegerField(source="layout.heading_row")
    rows = s.ListField(child=s.ListField(child=s.CharField()), source="cells")


class ListedPersonSerializer(s.Serializer[Any]):
    name = s.CharField()
    email = s.CharField()


class ListedEntrySerializer(s.Serializer[Any]):
    name = s.CharField()
    seed = s.IntegerField(allow_null=True)
    players = ListedPersonSerializer(many=True)
    change = s.ChoiceField(["new", "updated", "unchanged"])


class ImportedSerializer(s.Serializer[Any]):
    entries = ListedEntrySerializer(many=True)
    waiting = ListedPersonSerializer(many=True, help_text="Those who have no partner.")
    warnings = s.ListField(child=s.CharField())
    table = RosterTableSerializer(allow_null=True, help_text="The top of the file, as it was read.")


class LinkSerializer(s.Serializer[Any]):
    player = s.IntegerField()
    name = s.CharField()
    url = s.URLField()


class EntrantLinkSerializer(LinkSerializer):
    entry = s.IntegerField()


def link_json(request: Request, player: Player, token: str) -> dict[str, Any]:
    url = phone_url(request, reverse("link", args=[token]))
    return {"player": player.pk, "name": player.name, "url": url}


class Import(Route):
    parser_classes = (MultiPartParser,)
    write_parameters = ("dry_run",)

    @operation(TAG, "Import a roster", body=RosterFileSerializer, answer=ImportedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Importing again updates entries, and never duplicates them."""
        tournament = find_tournament(request, slug, to_organize=True)
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > MAX_BYTES + _FRAMING:
            raise TooLarge(_("A roster has at most 5 MB."))
        form = self.body(RosterFileSerializer)
        data, layout = form["file"].read(MAX_BYTES + 1), form.get("layout")
        dry_run = form["dry_run"] or self.query(DryRun)["dry_run"]
        table = read_glance(data, layout)
        try:
            imported = import_roster(
                tournament=tournament, data=data, layout=layout, dry_run=dry_run, by=self.by
            )
        except Invalid as refusal:
            refusal.extra["table"] = table and RosterTableSerializer(table).data
            raise
        roster = imported.roster
        entries = [
            {"name": entry.name, "seed": entry.seed, "players": entry.players, "change": change}
            for entry, change in zip(roster.entries, imported.changes, strict=True)
        ]
        answer = {"entries": entries, "waiting": roster.unpaired, "warnings": roster.warnings}
        return Response(ImportedSerializer(answer | {"table": table}).data)


class Waiting(Route):
    @operation(TAG, "Players waiting for a partner", answer=PlayerSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Entering one of them by `id` takes them off this list."""
        tournament = find_tournament(request, slug)
        return self.page(
            Player.objects.filter(waiting__tournament=tournament).order_by("waiting"),
            PlayerSerializer,
            lambda players: players_seen_by(request.user, tournament.club_id, players).values(),
        )


class OneWaiting(Route):
    @operation(TAG, "Remove a waiting player")
    def delete(self, request: Request, slug: str, id: int) -> Response:
        tournament = find_tournament(request, slug, to_organize=True)
        player = get_object_or_404(Player, pk=id, waiting__tournament=tournament)
        remove_waiting_player(tournament=tournament, player=player, by=self.by)
        return Response(status=204)


class Links(Route):
    write_parameters = ("page", "page_size")

    @operation(TAG, "The players' private links", answer=EntrantLinkSerializer(many=True))
    def post(self, request: Request, slug: str) -> Response:
        """For those with no account. A link signs its holder in, so a read-only token gets none."""
        tournament = find_tournament(request, slug, to_organize=True)
        self.body()

        def with_links(places: list[Place]) -> list[dict[str, Any]]:
            ids = [place.player_id for place in places]
            tokens = issue_links(club=tournament.club, player_ids=ids, by=self.by)
            return [
                link_json(request, place.player, tokens[place.player_id])
                | {"entry": place.entry_id}
                for place in places
                if place.player_id in tokens
            ]

        places = tournament.places.filter(player__in=wards_of(tournament.club))
        ordered = places.select_related("player").order_by("entry_id", "position")
        return self.page(ordered, EntrantLinkSerializer, with_links)


urlpatterns = [
    path("tournaments/<slug:slug>/entries/import/", Import.as_view(), name="import"),
    path("tournaments/<slug:slug>/waiting/", Waiting.as_view(), name="waiting"),
    path("tournaments/<slug:slug>/waiting/<int:id>/", OneWaiting.as_view(), name="one-waiting"),
    path("tournaments/<slug:slug>/links/", Links.as_view(), name="links"),
]
