"""One evening at real tables, which is run twice: with phones, and on paper."""

PRESENT = ["Aces", "Bags", "Cuts", "Deuces, Wild", "Eights", "Fives"]
PRESENT += ["Gaps", "Hearts", "Irons", "Jokers", "Kings", "Leads"]
ABSENT = "No Shows"
WALK_IN = "Walkers"
# Strongest first. The stronger team wins every match, once the mistakes are put right.
STRENGTH = [WALK_IN, *PRESENT]

ROSTER = "Team,Player 1,Player 2\n" + "".join(
    f'"{team}",Ann {team[:4]},Bo {team[:4]}\n' for team in (*PRESENT, ABSENT)
)


def final_scores(first, second):
    return (260, 120) if STRENGTH.index(first) < STRENGTH.index(second) else (120, 260)
