"""Entries from sign-ups: partners are brought together, and second sign-ups are merged."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tournaments.players.name_keys import name_key

from .model import MAX_NAME_LENGTH, Person, Roster, RosterEntry, RosterError, SignUp, listed, quoted


def make_roster(sign_ups: Sequence[SignUp], *, team_size: int, warnings: list[str]) -> Roster:
    drafts = _singles(sign_ups) if team_size == 1 else _teams(sign_ups, team_size, warnings)
    drafts = _merge_repeats(drafts, warnings)
    full = [draft for draft in drafts if len(draft.players) == team_size]
    entries = _named(full, warnings)
    placed = _place_people(entries, warnings)
    waiting = [
        (person, draft.rows[0])
        for draft in drafts
        if len(draft.players) < team_size
        for person in draft.players
        if not any(_same(person, other) for other, _ in placed.get(name_key(person.name), ()))
    ]
    if waiting:
        names = listed(f"{person.name} (row {row})" for person, row in waiting)
        warnings.append(f"{names} {'is' if len(waiting) == 1 else 'are'} waiting for a partner.")
    _check_seeds(entries)
    return Roster(tuple(entries), tuple(person for person, _ in waiting), tuple(warnings))


def _draft(sign_up: SignUp) -> RosterEntry:
    return RosterEntry(sign_up.team, sign_up.people, sign_up.seed, (sign_up.row,))


def _singles(sign_ups: Sequence[SignUp]) -> list[RosterEntry]:
    teams = Counter(name_key(one.team) for one in sign_ups if one.team for _ in one.people)
    # Where no team has two people, as in our own export, the team column names the entries.
    if all(size == 1 for size in teams.values()) and all(len(s.people) == 1 for s in sign_ups):
        return [_draft(sign_up) for sign_up in sign_ups]
    return [RosterEntry("", (person,), rows=(s.row,)) for s in sign_ups for person in s.people]


def _teams(sign_ups: Sequence[SignUp], team_size: int, warnings: list[str]) -> list[RosterEntry]:
    """Join the rows that share a team's name."""
    drafts: dict[str | int, RosterEntry] = {}
    for sign_up in sign_ups:
        if len(sign_up.people) > team_size:
            names = listed(quoted(person.name) for person in sign_up.people[:6])
            raise RosterError(
                f"There are {len(sign_up.people)} players ({names}), but a team has {team_size}.",
                sign_up.row,
            )
        key = name_key(sign_up.team) or sign_up.row
        draft = _draft(sign_up)
        drafts[key] = _join(drafts[key], draft, team_size, warnings) if key in drafts else draft
    return list(drafts.values())


def _join(old: RosterEntry, new: RosterEntry, team_size: int, warnings: list[str]) -> RosterEntry:
    joined = _combined(old, new)
    row = new.rows[0]
    if len(joined.players) <= team_size:
        if len(joined.players) == len(old.players):
            warnings.append(_twice(old, new))
        return joined
    shares_a_player = len(joined.players) < len(old.players) + len(new.players)
    if shares_a_player and len(new.players) == team_size:
        kept = tuple(p for p in joined.players if any(_same(p, one) for one in new.players))
        warnings.append(
            f"{quoted(old.name)} has different players in rows {old.rows[-1]} and {row}. "
            f"The later row was used: {listed(person.name for person in kept)}."
        )
        return replace(joined, players=kept)
    raise RosterError(
        f"{quoted(old.name)} already has {listed(person.name for person in old.players)} "
        f"({_rows(old.rows)}), and a team has {team_size} players. "
        "Rename one team, or remove a row.",
        row,
    )


def _merge_repeats(drafts: list[RosterEntry], warnings: list[str]) -> list[RosterEntry]:
    """Make one entry of the same people, whatever they called their team each time."""
    merged: list[RosterEntry] = []
    latest: dict[tuple[str, ...], int] = {}
    for draft in drafts:
        key = tuple(sorted(name_key(person.name) for person in draft.players))
        if key in latest and not all(person.bot for person in draft.players):
            old = merged[latest[key]]
            combined = _combined(old, draft)
            if len(combined.players) == len(old.players):
                warnings.append(_twice(old, draft))
                merged[latest[key]] = combined
                continue
        latest[key] = len(merged)
        merged.append(draft)
    return merged


def _same(one: Person, other: Person) -> bool:
    """Couples share an address, so it takes the name too; two addresses mean two people."""
    if one.bot or other.bot:
        return one is other
    emails_agree = not one.email or not other.email or one.email == other.email
    return emails_agree and name_key(one.name) == name_key(other.name)


def _combined(old: RosterEntry, new: RosterEntry) -> RosterEntry:
    players = list(old.players)
    for person in new.players:
        for index, known in enumerate(old.players):
            if _same(known, person):
                email, phone = known.email or person.email, known.phone or person.phone
                players[index] = replace(known, email=email, phone=phone)
                break
        else:
            players.append(person)
    rows = old.rows if new.rows == old.rows[-1:] else old.rows + new.rows
    return RosterEntry(old.name or new.name, tuple(players), old.seed or new.seed, rows)


def _twice(old: RosterEntry, new: RosterEntry) -> str:
    who = quoted(old.name or new.name or _players_names(old))
    return f"{who} signed up twice, in rows {old.rows[0]} and {new.rows[0]}, and is listed once."


def _rows(rows: Sequence[int]) -> str:
    return f"row {rows[0]}" if len(rows) == 1 else f"rows {listed(rows[:5])}"


def _players_names(entry: RosterEntry) -> str:
    names = " & ".join(person.name for person in entry.players)
    return names if len(names) <= MAX_NAME_LENGTH else names[: MAX_NAME_LENGTH - 1] + "…"


def _named(drafts: list[RosterEntry], warnings: list[str]) -> list[RosterEntry]:
    """Call a team with no name by its players' names, and keep all the names different."""
    taken = {name_key(draft.name) for draft in drafts}
    copies: Counter[str] = Counter()
    entries = []
    for draft in drafts:
        name = draft.name
        if not name:
            name = plain = _players_names(draft)
            while name_key(name) in taken:
                copies[name_key(plain)] += 1
                suffix = f" ({copies[name_key(plain)] + 1})"
                name = plain[: MAX_NAME_LENGTH - len(suffix)] + suffix
            if name != plain:
                warnings.append(
                    f"Row {draft.rows[0]}: the name is taken, so this entry is {quoted(name)}."
                )
            taken.add(name_key(name))
        entries.append(replace(draft, name=name))
    return entries


def _place_people(
    entries: list[RosterEntry], warnings: list[str]
) -> dict[str, list[tuple[Person, RosterEntry]]]:
    """Everyone by name. One person cannot play twice, but two people can share a name."""
    placed: dict[str, list[tuple[Person, RosterEntry]]] = defaultdict(list)
    by_address: dict[tuple[str, str], RosterEntry] = {}
    for entry in entries:
        for person in entry.players:
            if person.bot:
                continue
            key = name_key(person.name)
            if person.email and (key, person.email) in by_address:
                first = by_address[key, person.email]
                raise RosterError(
                    f"{person.name} is already in {quoted(first.name)} ({_rows(first.rows)}). "
                    "A player can be entered only once.",
                    entry.rows[-1],
                )
            by_address[key, person.email] = entry
            if placed[key] and _same(person, placed[key][-1][0]):
                warnings.append(
                    f"The name {person.name} is in row {placed[key][-1][1].rows[0]} and again in "
                    f"row {entry.rows[0]}, and was taken to be two people."
                )
            placed[key].append((person, entry))
    return placed


def _check_seeds(entries: list[RosterEntry]) -> None:
    holders: dict[int, RosterEntry] = {}
    for entry in entries:
        if entry.seed is not None and (first := holders.setdefault(entry.seed, entry)) is not entry:
            raise RosterError(
                f"Seed {entry.seed} already belongs to {quoted(first.name)} ({_rows(first.rows)}).",
                entry.rows[0],
            )
