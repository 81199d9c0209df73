from django.urls import path

from tournaments.desk.rules_form import preview_rules
from tournaments.desk.setup import (
    copying,
    entries,
    links,
    roster,
    rules,
    seeding,
    settings,
    stages,
    waiting,
)
from tournaments.desk.shell import club_page
from tournaments.players.roles import Power

urlpatterns = [
    path("rules-preview/", club_page(Power.RUN_EVENTS, preview_rules), name="desk_rules_preview"),
    path("<int:pk>/entries/", entries.entries, name="desk_entries"),
    path("<int:pk>/entries/<int:entry_pk>/edit/", entries.edit_entry, name="desk_entry_edit"),
    path("<int:pk>/entries/refit/", entries.refit, name="desk_refit"),
    path("<int:pk>/entries/start/", entries.start, name="desk_entries_start"),
    path("<int:pk>/entries/waiting/", waiting.waiting, name="desk_waiting"),
    path("<int:pk>/roster/", roster.upload_roster, name="desk_roster"),
    path("<int:pk>/roster/columns/", roster.assign_columns, name="desk_roster_columns"),
    path("<int:pk>/roster/confirm/", roster.confirm_roster, name="desk_roster_confirm"),
    path("<int:pk>/seeding/", seeding.seeding, name="desk_seeding"),
    path("<int:pk>/links/", links.links, name="desk_links"),
    path("<int:pk>/links.csv", links.download_links, name="desk_links_download"),
    path("<int:pk>/links/<int:player_pk>/replace/", links.new_link, name="desk_link_replace"),
    path("<int:pk>/format/", stages.stages, name="desk_format"),
    path("<int:pk>/format/preview/", stages.preview_stages, name="desk_format_preview"),
    path("<int:pk>/format/ready/", stages.use_ready_plan, name="desk_ready_plan"),
    path("<int:pk>/rules/", rules.rules, name="desk_rules"),
    path("<int:pk>/rules/<int:number>/", rules.edit_stage_rules, name="desk_stage_rules"),
    path(
        "<int:pk>/rules/<int:number>/rounds/",
        rules.edit_round_rules,
        name="desk_planned_round_rules",
    ),
    path(
        "<int:pk>/rules/<int:number>/rounds/<int:index>/",
        rules.edit_round_rules,
        name="desk_planned_round_rules",
    ),
    path("<int:pk>/settings/", settings.settings, name="desk_settings"),
    path("<int:pk>/settings/copy/", copying.copy, name="desk_copy"),
    path("<int:pk>/settings/delete/", settings.delete, name="desk_delete"),
]
