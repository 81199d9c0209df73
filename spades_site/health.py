from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from tournaments.desk.status import vitals

WEB = "web"


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """The whole site, or with `only`, one part: a dead worker is no reason to restart the web."""
    only, known = request.GET.get("only"), [WEB, *vitals.PATIENCE]
    if only not in (None, *known):
        return JsonResponse({"status": f"only must be one of: {', '.join(known)}"}, status=400)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        parts = [] if only == WEB else vitals.parts()
    except DatabaseError:
        return JsonResponse({"status": "the database cannot be reached"}, status=503)
    except RedisError:
        return JsonResponse({"status": "Redis cannot be reached"}, status=503)
    if stopped := [part.name for part in parts if not part.is_alive and only in (None, part.name)]:
        return JsonResponse({"status": f"not running: {', '.join(stopped)}"}, status=503)
    return JsonResponse({"status": "ok"})
