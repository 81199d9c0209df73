"""What a client written against one OpenAPI schema would find broken by another."""

from dataclasses import dataclass

CEILINGS = ("maximum", "maxLength", "maxItems", "maxProperties")
FLOORS = ("minimum", "minLength", "minItems", "minProperties")


def breaches(then, now):
    for path, methods in then["paths"].items():
        for method, old in methods.items():
            where = f"{method.upper()} {path}"
            if (new := now["paths"].get(path, {}).get(method)) is None:
                yield f"{where} is gone"
                continue
            if old["operationId"] != new["operationId"]:
                yield f"{where} has another operationId"
            if any(way not in new.get("security", []) for way in old.get("security", [])):
                yield f"{where} admits fewer callers"
            yield from _request(Shapes(then, now, sent=True), old, new, where)
            yield from _responses(Shapes(then, now, sent=False), old, new, where)


def _request(shapes, old, new, where):
    before, after = (
        {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
        | ({"body": operation["requestBody"]} if "requestBody" in operation else {})
        for operation in (old, new)
    )
    yield from (f"{where} {name} is gone" for name in before if name not in after)
    for name, part in after.items():
        if part.get("required") and not before.get(name, {}).get("required"):
            yield f"{where} {name} is newly required"
        if name == "body" and name in before:
            yield from shapes.contents(before[name], part, f"{where} body")
        elif name in before:
            yield from shapes.compare(before[name]["schema"], part["schema"], f"{where} {name}")


def _responses(shapes, old, new, where):
    for status, before in old["responses"].items():
        if (after := new["responses"].get(status)) is None:
            yield f"{where} {status} is gone"
            continue
        lost = before.get("headers", {}).keys() - after.get("headers", {}).keys()
        yield from (f"{where} {status} header {name} is gone" for name in lost)
        yield from shapes.contents(before, after, f"{where} {status}")


@dataclass
class Shapes:
    """What the client `sent` may only widen. What it gets may narrow, and gain fields or values."""

    then: dict
    now: dict
    sent: bool

    def contents(self, old, new, where):
        for kind, before in old.get("content", {}).items():
            if (after := new.get("content", {}).get(kind)) is None:
                yield f"{where} as {kind} is gone"
            else:
                yield from self.compare(before.get("schema", {}), after.get("schema", {}), where)

    def compare(self, old, new, where, within=()):
        if "$ref" in old:
            if old["$ref"] in within:
                return
            within = (*within, old["$ref"])
        old, new = _flattened(old, self.then), _flattened(new, self.now)
        if "oneOf" in old or "oneOf" in new:
            yield from self._alternatives(old, new, where, within)
            return
        narrow, wide = (old, new) if self.sent else (new, old)
        for key in ("type", "format"):
            if wide.get(key) not in (None, narrow.get(key)):
                yield f"{where} has another {key}"
        if narrow.get("nullable") and not wide.get("nullable"):
            yield f"{where} {'refuses' if self.sent else 'may now be'} null"
        if "enum" in new and "enum" in old:
            yield from (f"{where} lost {each!r}" for each in old["enum"] if each not in new["enum"])
        if self.sent:
            yield from (f"{where} has a tighter {key}" for key in _tightened(old, new))
        yield from self._fields(old, new, where, within)
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
                yield from self.compare(old[key], new[key], f"{where}[]", within)

    def _alternatives(self, old, new, where, within):
        offered = new.get("oneOf", [new])
        for each in old.get("oneOf", [old]):
            if all(any(self.compare(each, other, where, within)) for other in offered):
                yield f"{where} lost one of its forms"

    def _fields(self, old, new, where, within):
        hidden = "readOnly" if self.sent else "writeOnly"
        before, after = (
            {name: part for name, part in each.get("properties", {}).items() if hidden not in part}
            for each in (old, new)
        )
        was, is_now = set(old.get("required", ())), set(new.get("required", ()))
        for name, part in before.items():
            if name not in after:
                yield f"{where}.{name} is gone"
                continue
            if not self.sent and name in was - is_now:
                yield f"{where}.{name} may now be missing"
            yield from self.compare(part, after[name], f"{where}.{name}", within)
        if self.sent:
            yield from (f"{where}.{name} is newly required" for name in after.keys() & is_now - was)


def _flattened(shape, schema):
    if "$ref" in shape:
        return _flattened(schema["components"]["schemas"][shape["$ref"].split("/")[-1]], schema)
    whole = {key: value for key, value in shape.items() if key != "allOf"}
    for part in shape.get("allOf", ()):
        whole = _flattened(part, schema) | whole
    return whole


def _tightened(old, new):
    for key in (*CEILINGS, *FLOORS, "enum", "pattern"):
        if key in new and (
            key not in old
            or (key in CEILINGS and new[key] < old[key])
            or (key in FLOORS and new[key] > old[key])
            or (key == "pattern" and new[key] != old[key])
        ):
            yield key
