from django.core.cache import cache

from tests.events import Event
from tournaments.events import lookout
from tournaments.events.changes import record
from tournaments.events.models import Tournament


def test_between_full_searches_only_the_changed_and_the_still_owing_are_read(db, monkeypatch):
    monkeypatch.setattr(lookout, "OVERLAP", 0)
    owing, changed, untouched = (Event("round_robin", "AB").tournament for _ in range(3))

    def found(*among):
        behind = Tournament.objects.filter(pk__in=[each.pk for each in among])
        return set(lookout.tournaments_owing("work", behind))

    assert found(owing) == {owing.pk}
    record(changed, None, "Something happened.")
    assert found(owing, changed, untouched) == {owing.pk, changed.pk}
    assert found(changed) == {changed.pk}
    cache.clear()
    assert found(untouched) == {untouched.pk}
