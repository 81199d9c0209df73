import runpy
from pathlib import Path

ROOT = Path(__file__).parents[3]


def test_the_rules_reference_is_current():
    reference = runpy.run_path(str(ROOT / "scripts" / "rules_reference.py"))["reference"]
    written = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert written == reference(), "Run: python scripts/rules_reference.py"
