"""Finding the tournaments that owe some work, without reading all of a site's past each second."""

from django.core.cache import cache
from django.db.models import Max, QuerySet

from tournaments.events.models import HistoryLine, Tournament

FULL_SEARCH_SECONDS = 60
# Transactions may commit out of the order of their ids, so this many lines are read again.
OVERLAP = 200
MOST_WATCHED = 500


def tournaments_owing(work: str, owing: QuerySet[Tournament]) -> list[int]:
    """The ids of `owing`, the tournaments in which some `work` is behind their history.

    All are searched once a minute. In between, only those that were found then are, and those
    whose history has grown since.
    """
    key, ids = f"lookout:{work}", owing.order_by().values_list("pk", flat=True)
    if (last := cache.get(key)) is not None:
        line, watched = last
        changed = HistoryLine.objects.filter(pk__gt=line).values("tournament")
        still_owing = ids.filter(pk__in=watched) if watched else ()
        return list({*ids.filter(pk__in=changed), *still_owing})
    line = HistoryLine.objects.aggregate(last=Max("pk", default=0))["last"] - OVERLAP
    found = list(ids)
    if len(found) <= MOST_WATCHED:
        cache.set(key, (line, found), FULL_SEARCH_SECONDS)
    return found
