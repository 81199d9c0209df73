from collections.abc import Callable

from csp.constants import SELF, UNSAFE_EVAL, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def admin_policy(get_response: Handler) -> Handler:
    """Relax the content security policy in the admin alone: its Alpine evaluates strings."""
    relaxed = csp_update({"script-src": [SELF, UNSAFE_EVAL], "style-src": [SELF, UNSAFE_INLINE]})(
        get_response
    )

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return (relaxed if request.path.startswith("/admin/") else get_response)(request)

    return middleware
