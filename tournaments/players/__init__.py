"""People and clubs: the user model, roles and staff, sanctions, sign-in links and API tokens."""
