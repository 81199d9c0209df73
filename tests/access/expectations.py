"""Who gets past each route's check on the caller. A new route needs its name here.

A name stands for every method, unless `name.method` is listed too. The player is a member who
plays in the matches, hosts the friendly game and wrote the wanted post.
The rival owns another club.
"""

from tests.access.areas import analysis, circuit, clients, leagues, notices, operating
from tests.access.visitors import (
    ANY_DIRECTOR,
    ANY_STAFF,
    ANYONE,
    DIRECTORS,
    MEMBERS,
    NOBODY,
    OWNER,
    PLAYER,
    SIGNED_IN,
    STAFF,
)

ADMIN = {
    NOBODY: """site_settings players_player_changelist players_player_add players_player_change
        players_club_add players_membership_add ratings_rating_add""",
    OWNER: "players_club_change.post",
    DIRECTORS: """desk_entries desk_entry desk_entry_edit desk_refit desk_entries_start desk_waiting
        desk_roster desk_roster_columns desk_roster_confirm desk_seeding desk_links
        desk_links_download desk_link_replace desk_format desk_format_preview desk_ready_plan
        desk_rules desk_stage_rules desk_planned_round_rules desk_settings desk_copy desk_delete
        desk_do_start desk_do_draw desk_do_call-time desk_do_undo desk_do_cancel desk_stand_ins
        desk_table_stand_ins desk_pair desk_round desk_history desk_registration desk_door_pair
        desk_door_absent desk_door_merge desk_online_settings desk_pause_all desk_resume_all
        desk_tables desk_fix_table desk_one_table desk_print_slips
        moderation_report moderation_report_dismiss moderation_report_remove
        moderation_sanction_impose moderation_sanction_lift
        players_club_change players_membership_change events_houserules_change""",
    STAFF: """desk_run desk_matches desk_match desk_result desk_confirm desk_answer_call desk_clock
        desk_door desk_door_list desk_door_mark desk_door_scan desk_phones desk_projector
        desk_print desk_print_door_list desk_print_poster desk_print_table_cards desk_print_rules
        desk_print_pairings desk_print_score_sheets desk_print_blank_sheet desk_print_bracket
        desk_print_standings events_tournament_change ratings_rating_change""",
    ANY_DIRECTOR: """audit_log desk_rules_preview moderation_reports moderation_sanctions
        moderation_shared_seats players_club_changelist players_membership_changelist
        events_houserules_changelist events_houserules_add events_tournament_add""",
    ANY_STAFF: """index app_list login password_change search jsi18n events_tournament_changelist
        ratings_rating_changelist logout""",
}

API = {
    # Hints are for practice games, and the report here is the other side's.
    NOBODY: "found-club game-hint scorecard-report.delete",
    OWNER: "club-settings one-of-staff staff-invitations staff-invitation",
    DIRECTORS: """members member new-link merge saved-rule-sets saved-rule-set staff audit-log
        tournaments.post tournament logo history copy reseed start undo call-time cancel
        entries entry withdraw reinstate buy-back entry-substitute import one-waiting links
        adjustments byes bye keep-apart rounds round match swap match-substitute stand-ins
        all-stand-ins room one-table table-new-code online-settings pause-table resume-table
        add-time restart-game award-game pause-all resume-all clashes let-in pair-off drop-absent
        report report-dismiss report-sanction message sanction-lift club-sanctions""",
    STAFF: """next table-cards round-clock director-calls director-call.delete registrations
        one-registration""",
    PLAYER: """director-call game-bots game-moves game-claim game-concession
        registration check-in""",
    PLAYER | DIRECTORS: "rest club-table one-wanted game-chat.post",
    MEMBERS: """result confirm dispute scorecard scorecard-side scorecard-report scorecard-answer
        scorecard-call club-tables wanted wanted-answers club-chat take-seat""",
    SIGNED_IN: """me my-data erase-me accept-role my-table own-mutes own-mute own-sanctions games
        my-games game-sit membership club-chat.get club-chat-mutes club-chat-reports game-chat
        game-chat-mutes game-chat-reports reports sanctions shared-seats seat-offers
        registration.post""",
    ANYONE: """rules rules-check score formats tiebreaks plans estimate tournaments tournament.get
        entries.get entry.get waiting adjustments.get rounds.get round.get matches match.get
        results standings deals entries-csv entries-xlsx standings-csv standings-xlsx matches-csv
        matches-xlsx game game-record clubs club leaderboard club-tables.get wanted.get room.get
        tables round-clock.get table-by-code online-settings.get live-tables table-state
        player player-figures player-matches player-ratings club-ratings bracket""",
}

PAGES = {
    NOBODY: "account-new-club",
    PLAYER: """table-fill registration-check-in registration-rename registration-partner
        registration-leave tournament-rest tournament-match.post tournament-answer""",
    PLAYER | DIRECTORS: "club-close-table club-close-wanted",
    MEMBERS: """scorecard club-open-table club-post-wanted club-answer-wanted
        take-seat""",
    SIGNED_IN: """account account_change_password account_set_password account-name account-data
        account-erase club-join club-leave""",
    ANYONE: """healthz javascript-catalog api-schema api-docs home events learn play tournament
        tournament-logo tournament-draw tournament-live tournament-schedule tournament-standings
        tournament-entries tournament-rules tournament-match registration registration-invitation
        clubs club club-tables setup link staff-invitation account_login account_logout
        account_signup account_inactive table table-join replay record seat-offers table-code
        player club-ratings table-card table-scorecard""",
}

# The patterns that catch every other address, each with an address to try.
NOWHERE = {"admin/(?P<url>.*)$": "/admin/nowhere/", "api/": "/api/nowhere/"}


def _by_name(admin, api, pages):
    return {
        namespace + name: admitted
        for namespace, table in (("admin:", admin), ("api:", api), ("", pages))
        for admitted, names in table.items()
        for name in names.split()
    }


# An area has its own tables, and adds to the world what its routes need.
AREAS = {
    area: _by_name(area.ADMIN, area.API, area.PAGES)
    for area in (leagues, circuit, notices, analysis, clients, operating)
}
EXPECTED = dict.fromkeys(NOWHERE, NOBODY) | _by_name(ADMIN, API, PAGES)
for _names in AREAS.values():
    EXPECTED |= _names
