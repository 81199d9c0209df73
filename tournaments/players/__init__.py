"""People and clubs: the user model, memberships, sign-in links and API tokens."""
