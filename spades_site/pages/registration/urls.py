from django.urls import path

from spades_site.pages.registration import joining, status

urlpatterns = [
    path("", joining.registration, name="registration"),
    path("invitation/<slug:token>/", joining.invitation, name="registration-invitation"),
    path("check-in/", status.check_in, name="registration-check-in"),
    path("name/", status.rename, name="registration-rename"),
    path("partner/", status.partner, name="registration-partner"),
    path("leave/", status.leave, name="registration-leave"),
]
