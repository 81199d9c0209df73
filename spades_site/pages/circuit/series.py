from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from gameplay.refusals import NotFound
from tournaments.circuit.models import Series
from tournaments.circuit.schedules.listing import schedules_listed_for
from tournaments.circuit.series.periods import period_of, periods_of
from tournaments.circuit.series.table import table_of
from tournaments.players.clubs import organizes

ROWS_A_PAGE = 50


@require_safe
def series(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Series.objects.select_related("club"), slug=slug)
    try:
        period = period_of(found, request.GET.get("month") or None)
    except NotFound as error:
        raise Http404 from error
    table = table_of(found, period, request.user)
    own = next((n for n, row in enumerate(table.rows) if row.player == request.user), 0)
    number = request.GET.get("page") or 1 + own // ROWS_A_PAGE
    context = {
        "row": found,
        "organizes": organizes(request.user, found.club_id),
        "period": period,
        "periods": periods_of(found),
        "events": table.events[::-1],
        "page": Paginator(table.rows, ROWS_A_PAGE).get_page(number),
        "schedules": schedules_listed_for(request.user).filter(series=found),
    }
    return render(request, "pages/circuit/series.html", context)
