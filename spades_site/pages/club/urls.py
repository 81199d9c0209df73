from django.urls import path

from spades_site.pages.club import actions, page

urlpatterns = [
    path("", page.clubs, name="clubs"),
    path("<slug:slug>/", page.club, name="club"),
    path("<slug:slug>/join/", actions.join, name="club-join"),
    path("<slug:slug>/leave/", actions.leave, name="club-leave"),
    path("<slug:slug>/tables/", page.tables, name="club-tables"),
    path("<slug:slug>/tables/open/", actions.open_table, name="club-open-table"),
    path("<slug:slug>/tables/<uuid:game_id>/close/", actions.close_table, name="club-close-table"),
    path("<slug:slug>/wanted/", actions.post_wanted, name="club-post-wanted"),
    path("<slug:slug>/wanted/<int:pk>/answer/", actions.answer_wanted, name="club-answer-wanted"),
    path("<slug:slug>/wanted/<int:pk>/close/", actions.close_wanted, name="club-close-wanted"),
]
