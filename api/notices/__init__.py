"""Notices: the caller's inbox and choices, announcements, and invitations by username."""

from api.notices import announcements, invitations, own

urlpatterns = [*own.urlpatterns, *announcements.urlpatterns, *invitations.urlpatterns]
