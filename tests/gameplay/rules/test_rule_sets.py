import pytest

from gameplay.rules import (
    PRESETS,
    RulesError,
    RuleSet,
    describe,
    headline,
    options,
    overrides,
    resolve_rules,
)

JOKERS = {"top_trumps": ["BJ", "LJ"]}


def refusal(spec):
    with pytest.raises(RulesError) as caught:
        resolve_rules(spec)
    return caught.value


def words(spec):
    return " ".join(s for section in describe(resolve_rules(spec)) for s in section.sentences)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_resolves_and_is_its_own_smallest_spec(name):
    rules = resolve_rules({"preset": name})
    assert resolve_rules(rules.to_json()) == rules
    assert overrides(rules) == {"preset": name}


@pytest.mark.parametrize(
    ("name", "seats", "side_seats", "tricks"),
    [
        ("standard", 4, ((0, 2), (1, 3)), 13),
        ("solo", 4, ((0,), (1,), (2,), (3,)), 13),
        ("six", 6, ((0, 3), (1, 4), (2, 5)), 17),
        ("three", 3, ((0,), (1,), (2,)), 17),
        ("dummy", 3, ((0,), (1,), (2,)), 13),
        ("two", 2, ((0,), (1,)), 13),
    ],
)
def test_each_seating_has_its_table(name, seats, side_seats, tricks):
    rules = PRESETS[name].rules
    assert (rules.seats, rules.side_seats, rules.tricks) == (seats, side_seats, tricks)


def test_three_players_get_eighteen_cards_with_both_jokers():
    assert resolve_rules({"preset": "three", "deck": JOKERS}).tricks == 18


def test_an_override_changes_only_its_own_option():
    spec = {"preset": "new_york", "scoring": {"bag_limit": 5}, "ending": {"target": 300}}
    rules = resolve_rules(spec)
    assert (rules.scoring.bag_limit, rules.scoring.ten_bid, rules.ending.target) == (5, 200, 300)
    assert overrides(rules) == spec


def test_the_order_of_an_unordered_list_makes_no_difference():
    one = resolve_rules({"bidding": {"calls": ["aces", "moon"]}})
    assert {one} == {resolve_rules({"bidding": {"calls": ["moon", "aces"]}})}


@pytest.mark.parametrize(
    ("spec", "key"),
    [
        ([], "rules"),
        ({"preset": "bridge"}, "preset"),
        ({"preset": ["standard"]}, "preset"),
        ({"target": 300}, "target"),
        ({"scoring": 5}, "scoring"),
        ({"scoring": {"sandbags": 5}}, "scoring.sandbags"),
        ({"seating": "five"}, "seating"),
        ({"ending": {"target": 0}}, "ending.target"),
        ({"ending": {"target": "300"}}, "ending.target"),
        ({"ending": {"max_hands": True}}, "ending.max_hands"),
        ({"bidding": {"blind_nil": 1}}, "bidding.blind_nil"),
        ({"bidding": {"nil_exchange": True}}, "bidding.nil_exchange"),
        ({"scoring": {"bag_points": 2}}, "scoring.bag_points"),
        ({"scoring": {"renege": None}}, "scoring.renege"),
        ({"deck": {"top_trumps": ["BJ", "BJ"]}}, "deck.top_trumps"),
        ({"deck": {"top_trumps": ["3S"]}}, "deck.top_trumps"),
        ({"deck": {"removed": "2C"}}, "deck.removed"),
        ({"deck": {"removed": [{}]}}, "deck.removed"),
    ],
)
def test_a_bad_option_is_refused_by_name(spec, key):
    error = refusal(spec)
    assert list(error.fields) == [key]
    assert key in str(error).lower()


@pytest.mark.parametrize(
    ("spec", "keys"),
    [
        ({"preset": "solo", "deck": {"pass_cards": 3}}, "deck.pass_cards seating"),
        ({"seating": "solo"}, "bidding.blind_nil_exchange seating"),
        ({"deck": {"removed": ["2C"]}}, "deck.removed seating"),
        ({"deck": {"spare_cards": "high_bid"}}, "deck.spare_cards deck.top_trumps"),
        (
            {"bidding": {"min_contract": 6, "max_contract": 5}},
            "bidding.min_contract bidding.max_contract",
        ),
        ({"preset": "whiz", "bidding": {"zero": "plain"}}, "bidding.constraint bidding.zero"),
        ({"preset": "dummy", "bidding": {"zero": "nil"}}, "bidding.zero seating"),
        ({"preset": "six", "bidding": {"calls": ["aces"]}}, "bidding.calls seating"),
        (
            {"play": {"first_trick_lowest_club": True}},
            "play.first_trick_lowest_club play.first_lead",
        ),
        ({"play": {"big_joker_calls": True}}, "play.big_joker_calls deck.top_trumps"),
        (
            {"scoring": {"bags_as_last_digit": True}},
            "scoring.bags_as_last_digit scoring.bag_points",
        ),
        ({"ending": {"target": None}}, "ending.target ending.max_hands"),
        ({"ending": {"min_hands": 5, "max_hands": 4}}, "ending.min_hands ending.max_hands"),
    ],
)
def test_a_conflict_names_both_options(spec, keys):
    error = refusal(spec)
    assert list(error.fields) == keys.split()
    assert all(key in str(error) for key in keys.split())


def test_the_catalogue_and_the_schema_cover_every_option():
    whole = PRESETS["standard"].rules.to_json()
    keys = ["seating"] + [f"{s}.{name}" for s in list(whole)[1:] for name in whole[s]]
    assert [option.key for option in options()] == keys
    assert all(option.label and option.help for option in options())
    assert all(choice.label for option in options() for choice in option.choices)
    target = RuleSet.model_json_schema()["$defs"]["EndingRules"]["properties"]["target"]
    assert (target["title"], target["anyOf"][0]["minimum"]) == ("Points to win", 1)


def test_the_headline_names_the_game_and_its_length():
    assert (
        headline(PRESETS["online_league"].rules) == "Online league, to 500, 8 hands or 30 minutes"
    )
    changed = resolve_rules({"scoring": {"nil_win": 50}, "ending": {"target": 300}})
    assert headline(changed) == "Standard with house rules, to 300"


def test_the_description_uses_both_vocabularies():
    text = words({"preset": "new_york"})
    assert all(word in text for word in ("trick", "book", "bag", "overtrick", "board", "set"))


RICH = {
    "deck": {**JOKERS, "spare_cards": "dealer"},
    "bidding": {"blind_min": 6, "calls": ["moon", "double_nil"]},
    "play": {"first_lead": "lowest_club"},
    "scoring": {"ten_bid": 200, "bag_points": 0},
}


@pytest.mark.parametrize("option", options(), ids=lambda option: option.key)
def test_changing_any_option_changes_the_description(option):
    values = [choice.value for choice in option.choices] or [True, False, 7, -7]
    if option.kind in ("multiple", "ordered"):
        values = [[value] for value in values]
    for base in (RICH, {"preset": "standard"}, {"preset": "three"}):
        for value in values:
            spec = resolve_rules(base).to_json()
            (spec if option.key == "seating" else spec[option.section])[option.name] = value
            try:
                if words(spec) != words(base):
                    return
            except RulesError:
                continue
    pytest.fail(f"{option.key} is never described")
