"""People and clubs: the user model, memberships, sanctions, sign-in links and API tokens."""
