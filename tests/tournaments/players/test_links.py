from tournaments.players.links import player_of_link


def test_a_link_with_a_nul_never_reaches_the_database(db, django_assert_num_queries):
    """PostgreSQL answers one with an error, where SQLite finds nothing."""
    with django_assert_num_queries(0):
        assert player_of_link("abc\0def") is None
