"""Pairing, brackets, movements and ranking, as pure functions of the facts in `model`.

    FORMATS[name]: label, summary, Options, default_tiebreaks, and the flags individuals,
        elimination, drawn_whole, paired_by_hand, same_deals, has_queue, can_annul
    TIEBREAKS[name]: label, help
    READY_PLANS[name]: label, summary, smallest, largest, stages(field_size)
    options_of(plan) -> Options;  check_plans(plans, field_size);  estimate(plans, field_size)
    draw(stage) -> fixtures;  pair_by_hand(stage, matches, byes) -> fixtures
    resolve(stage) -> {key: Lineup};  is_complete(stage)
    match_numbers(stage) -> {key: int};  fixture_titles(stage) -> {key: str}
    round_names(stage) -> {round: str};  source_label(stage, source)
    source_labels(stage) -> {source: str}
    match_outcome(plan, games);  needs_another_game(plan, games)
    forfeit_outcome(sides: int, forfeiting);  places_from_scores(scores)
    rank(stage, names=None, *, explain=True);  overall(stages, names=None, *, explain=True)
    champion(stages) -> id | None;  qualifiers(stage, next_plan);  deal_results(stage)
    affected_by(before, after) -> keys;  admits_late_entry(stage);  open_byes(stage) -> slots
    take_bye(stage, slot, seed) -> the changed Fixture (a Swiss bye gains a second side)
    check_swap(stage, slot, slot)
"""
