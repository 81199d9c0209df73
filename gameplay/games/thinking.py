"""How hard the expert thinks, and where a bot's randomness comes from."""

import hmac
from datetime import timedelta

from gameplay.bots.expert import FULL_BUDGET

from .snapshot import Snapshot
from .warming import Readiness, kernel

LEAST_BUDGET = FULL_BUDGET // 20
# Work that was queued for longer than this gets a budget that is smaller in proportion.
PROMPT = timedelta(seconds=0.25)
# With no person at the table there is less hurry, but the processor is wanted for those with one.
UNATTENDED_BUDGET = FULL_BUDGET // 4
UNATTENDED_PROMPT = timedelta(seconds=2)


def secret_key(snapshot: Snapshot, purpose: str) -> bytes:
    """The purpose keeps each stream apart from the shuffles, which use the same seed."""
    return hmac.digest(snapshot.setup.seed, f"{purpose} {snapshot.seq}".encode(), "sha256")


def play_outs(waited: timedelta, *, unattended: bool = False) -> int:
    """The budget for a search that was queued this long. It is 0 until the kernel is ready."""
    if kernel.readiness(patient=unattended) is not Readiness.READY:
        return 0
    most, prompt = (UNATTENDED_BUDGET, UNATTENDED_PROMPT) if unattended else (FULL_BUDGET, PROMPT)
    return max(LEAST_BUDGET, int(most * (prompt / max(prompt, waited))))
