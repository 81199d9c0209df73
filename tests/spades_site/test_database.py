import pytest

from tournaments.players.models import Club, Membership, Player


@pytest.mark.django_db
def test_thousands_of_rows_are_saved_and_prefetched_in_one_query_each(django_assert_num_queries):
    club = Club.objects.create(name="Club", slug="club")
    with django_assert_num_queries(4):
        players = Player.objects.bulk_create(Player(name=str(number)) for number in range(1500))
        Membership.objects.bulk_create(Membership(club=club, player=each) for each in players)
        members = Membership.objects.prefetch_related("player")
        assert len({member.player.name for member in members}) == 1500
