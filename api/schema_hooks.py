"""What the schema says of every route. This is a hook of drf-spectacular's."""

from typing import Any

from api.examples import PREFIX

_ERROR = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
_RETRY_AFTER = {"schema": {"type": "integer"}, "description": "Seconds, where they are known."}
_FAILURES: dict[str, dict[str, Any]] = {
    "Refused": {"description": "Nothing was changed. `code` says why.", "content": _ERROR},
    "Throttled": {
        "description": "`throttled`: too many requests of this kind.",
        "headers": {"Retry-After": _RETRY_AFTER},
        "content": _ERROR,
    },
    "Unavailable": {"description": "`unavailable`: the database is away.", "content": _ERROR},
    "DiskFull": {"description": "`disk_full`: nothing was saved.", "content": _ERROR},
}
_OF_ANY_CALL = {"4XX": "Refused", "503": "Unavailable"}
_OF_A_WRITE = {"429": "Throttled", "507": "DiskFull"}


def add_common_answers(result: dict[str, Any], **generation: Any) -> dict[str, Any]:
    result["components"]["responses"] = _FAILURES
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            _complete(path, method, operation)
    return result


def _complete(path: str, method: str, operation: dict[str, Any]) -> None:
    answers = operation["responses"]
    failures = _OF_ANY_CALL | ({} if method == "get" else _OF_A_WRITE)
    answers |= {code: {"$ref": f"#/components/responses/{name}"} for code, name in failures.items()}
    if any(each["name"] == "If-None-Match" for each in operation.get("parameters", ())):
        answers["304"] = {"description": "Unchanged.", "headers": answers["200"]["headers"]}
    operation["responses"] = dict(sorted(answers.items()))
    if path.startswith(f"{PREFIX}me/"):
        # The empty requirement says that a stranger may call it.
        operation["security"] = [way for way in operation["security"] if way]
