"""axe-core's check of whatever a page is showing: `assert serious_violations(page) == []`."""

from axe_playwright_python.sync_playwright import Axe

SERIOUS = ("serious", "critical")
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

# Only the faults cross back from the browser, which is much quicker than the whole report.
_RUN = """async (runOnly) => {
    const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false});
    return violations.flatMap(({id, nodes}) => nodes.map(
        ({impact, target, failureSummary}) => [impact, `${id} at ${target}: ${failureSummary}`]));
}"""


def serious_violations(page):
    """A line for each fault: every rule in the light scheme, then the colours in the dark one."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = []
    for scheme, rules in (("light", STANDARDS), ("dark", COLOUR_RULES)):
        page.emulate_media(color_scheme=scheme)
        faults = page.evaluate(_RUN, rules)
        found += [f"{page.url} ({scheme}) {text}" for impact, text in faults if impact in SERIOUS]
    page.emulate_media(color_scheme="light")
    return found
