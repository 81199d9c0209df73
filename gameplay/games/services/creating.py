import secrets
from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db import transaction

from gameplay import rules as engine
from gameplay.refusals import Invalid

from ..draft import Draft
from ..models import NAME_LENGTH, STAND_IN_LEVEL, Game, LogEntry
from ..snapshot import before_the_log
from .seating import SeatPlan, bot_name, require_bot_level, start_if_ready

SEED_BYTES = 32
MAX_CLOCK_SECONDS = 7 * 24 * 3600


def create_game(
    *,
    rules: object,
    seats: Sequence[SeatPlan],
    kind: str,
    side_names: Sequence[str] = (),
    seed: bytes | None = None,
    first_dealer: int | None = None,
    use_nonces: bool = True,
    turn_seconds: int | None = None,
    bank_seconds: int | None = None,
    stand_in_level: str = STAND_IN_LEVEL,
    host_id: int | None = None,
) -> Game:
    """`rules` is a rule set or a spec for one. A game with only bots starts at once."""
    try:
        rule_set = engine.resolve_rules(rules)
    except engine.RulesError as error:
        raise Invalid(str(error), code="invalid_rules", fields=error.fields) from None
    _check_seats(rule_set, seats)
    require_bot_level(stand_in_level)
    if side_names and len(side_names) != rule_set.sides:
        raise Invalid(f"These rules have {rule_set.sides} sides, not {len(side_names)}.")
    if first_dealer is not None and first_dealer not in range(rule_set.seats):
        raise Invalid(f"There is no seat {first_dealer} to deal first.")
    if seed is None:
        seed = secrets.token_bytes(SEED_BYTES)
    elif len(seed) != SEED_BYTES:
        raise Invalid(f"A seed is {SEED_BYTES} bytes long.")
    if bank_seconds and not turn_seconds:
        raise Invalid("A bank of time (bank_seconds) needs a time for each turn (turn_seconds).")

    with transaction.atomic():
        game = Game.objects.create(
            kind=Game.Kind(kind),
            host_id=host_id,
            rules=rule_set.to_json(),
            engine_version=engine.ENGINE_VERSION,
            seed=seed,
            commitment=engine.commitment(seed),
            first_dealer=first_dealer,
            use_nonces=use_nonces,
            side_names=list(side_names),
            turn_seconds=turn_seconds or None,
            bank_seconds=bank_seconds,
            stand_in_level=stand_in_level,
            scores=[0] * rule_set.sides,
        )
        draft = Draft(before_the_log(game))
        data = {"seats": [asdict(_named(*placed)) for placed in enumerate(seats)]}
        draft.add(LogEntry.Kind.CREATED, actor_id=host_id, data=data)
        start_if_ready(draft)
        game.status = draft.commit().status
    return game


def _check_seats(rules: engine.RuleSet, seats: Sequence[SeatPlan]) -> None:
    if len(seats) != rules.seats:
        detail = f"These rules need {rules.seats} seats, not {len(seats)}."
        raise Invalid(detail, fields={"seats": detail})
    seated = set()
    for plan in seats:
        if plan.bot_level is not None:
            require_bot_level(plan.bot_level)
        if plan.player_id is not None and plan.player_id in seated:
            detail = f"{plan.name} cannot have two seats."
            raise Invalid(detail, fields={"seats": detail})
        seated.add(plan.player_id)


def _named(index: int, plan: SeatPlan) -> SeatPlan:
    name = plan.name or (bot_name(index) if plan.bot_level else "")
    return replace(plan, name=name[:NAME_LENGTH])
