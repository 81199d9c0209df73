from django.urls import path

from spades_site.pages.notices import addresses, choices, feed, inbox, inviting

urlpatterns = [
    path("inbox/", inbox.inbox, name="inbox"),
    path("invite/", inviting.invite, name="invite"),
    path("account/notices/", choices.choices, name="notice-choices"),
    path("unsubscribe/<str:token>/", choices.unsubscribe, name="unsubscribe"),
    path("account/email/", addresses.email, name="account-email"),
    path("account/email/<str:token>/", addresses.confirm, name="confirm-address"),
    path("account/forgot/", addresses.forgot_password, name="forgot-password"),
    path("account/forgot/<str:token>/", addresses.new_password, name="new-password"),
    path("account/calendar/", feed.calendar, name="account-calendar"),
    path("calendar/<slug:token>.ics", feed.feed, name="player-calendar"),
]
