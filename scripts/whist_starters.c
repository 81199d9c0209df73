/* Finds the first rounds of the cyclic whist designs that rotating partners uses.
 *
 *   cc -O3 -march=native -o whist scripts/whist_starters.c
 *   ./whist > tournaments/formats/whist_starters.py
 *
 * A starter is one round on the integers modulo q, with one more player, q, who stays put (or, in
 * an odd field, marks who sits out). Its q shifts are a whist design if partners are each gap
 * apart once, and opponents twice.
 *
 * A blind search stalls near 50 players. This one partners x with -x almost everywhere: a table
 * of two such regular pairs uses two gaps twice each, which leaves a small exact cover. A few
 * irregular pairs are traded in at random, since most fields have no wholly regular starter.
 */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct { int a, b; } Pair;

static int players, q, traded, gaps[32], loose[64], used[32];
static Pair trades[9], pairs[33], seated[32];
static int irregular, total;
static uint64_t state;

static int below(int n) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (int)((state >> 33) % n);
}

static int gap(int x, int y) {
    int d = x > y ? x - y : y - x;
    return 2 * d > q ? q - d : d;
}

/* Adds or removes a table's opponents. False if a gap is then used more than twice. */
static int oppose(Pair ours, Pair theirs, int step) {
    int fits = 1;
    for (int i = ours.a == q ? 2 : 0; i < 4; i++) {
        int g = gap(i < 2 ? ours.a : ours.b, i % 2 ? theirs.a : theirs.b);
        used[g] += step;
        fits &= used[g] <= 2;
    }
    return fits;
}

/* The gaps that pairs i and j would use once and twice at one table. All, if they cannot meet. */
static uint32_t once[33][33], twice[33][33];

static void tally(uint32_t *single, uint32_t *doubled) {
    *single = *doubled = 0;
    for (int g = 1; 2 * g < q; g++) {
        *single |= (uint32_t)(used[g] == 1) << g;
        *doubled |= (uint32_t)(used[g] == 2) << g;
    }
}

static void tabulate(int first) {
    memset(used, 0, sizeof used);
    for (int i = first; i < total; i++)
        for (int j = i < irregular ? irregular : i + 1; j < total; j++) {
            int fits = oppose(pairs[i], pairs[j], 1);
            tally(&once[i][j], &twice[i][j]);
            if (!fits) twice[i][j] = ~0u;
            oppose(pairs[i], pairs[j], -1);
        }
}

/* Seats the first free pair with each regular pair in turn. Sets are bit masks. */
static int seat(uint32_t free, uint32_t single, uint32_t doubled, int count) {
    if (!free) return 1;
    int first = __builtin_ctz(free), later = first < irregular ? irregular - first - 1 : 0;
    free &= free - 1;
    for (uint32_t others = free >> irregular << irregular; others; others &= others - 1) {
        int other = __builtin_ctz(others);
        uint32_t one = once[first][other], two = twice[first][other];
        if (one & doubled || two & (single | doubled)) continue;
        if (__builtin_popcount(single ^ one) > 4 * later) continue;
        seated[count] = pairs[first];
        seated[count + 1] = pairs[other];
        if (seat(free ^ 1u << other, single ^ one, doubled | two | (single & one), count + 2))
            return 1;
    }
    return 0;
}

/* Seats some irregular pairs with each other at random, and searches for the rest. */
static int attempt(int left_over) {
    int start = players % 2 ? 0 : 1, squares = players % 2 * 2 * left_over * left_over;
    pairs[0] = (Pair){q, left_over};
    for (int i = 0; i < traded; i++) {
        int j = below(i + 1);
        pairs[start + i] = pairs[start + j];
        pairs[start + j] = trades[i];
    }
    int joined = 2 * (1 + below(irregular / 2)), fits = irregular - joined <= 6;
    memset(used, 0, sizeof used);
    for (int i = 0; i < joined; i++) {
        seated[i] = pairs[i];
        squares += 2 * (pairs[i].a * pairs[i].a + pairs[i].b * pairs[i].b);
        if (i % 2) fits &= oppose(pairs[i - 1], pairs[i], 1);
    }
    /* At a table with a regular pair, the squares of the gaps add up to twice those of the
     * players. So these tables must make up what the round needs, which most attempts fail. */
    for (int g = 1; 2 * g < q; g++) squares -= (used[g] + 2) * g * g;
    if (!fits || squares % q) return 0;
    uint32_t single, doubled;
    tally(&single, &doubled);
    if (__builtin_popcount(single) > 4 * (irregular - joined)) return 0;
    tabulate(joined);
    return seat((uint32_t)((1ull << total) - (1ull << joined)), single, doubled, joined);
}

/* Pairs the loose points with each traded gap once. */
static int trade(int done) {
    for (int x = 0; x < q; x++) {
        if (!loose[x]) continue;
        if (done == traded) {
            for (int tries = 0; tries < 30; tries++)
                if (attempt(x)) return 1;
            return 0;
        }
        int y = (x + gaps[done]) % q;
        if (!loose[y]) continue;
        loose[x] = loose[y] = 0;
        trades[done] = (Pair){x, y};
        if (trade(done + 1)) return 1;
        loose[x] = loose[y] = 1;
    }
    return 0;
}

/* For 12n + 4 players there is a shorter way: find foursomes that have every gap once, and play
 * each at three tables a third of the ring apart, with its three choices of partner. */
static int foursomes(int *found, int count, uint32_t residues, uint32_t spent) {
    int third = q / 3, place = count % 4;
    if (count == third - 1) return 1;
    for (int x = place ? found[count - 1] + 1 : 1; x < q; x++) {
        if (residues >> x % third & 1) continue;
        uint32_t now = spent;
        for (int i = count - place; i < count; i++) now |= 1u << gap(x, found[i]);
        found[count] = x;
        if (__builtin_popcount(now ^ spent) == place
            && foursomes(found, count + 1, residues | 1u << x % third, now))
            return 1;
        if (!place) break;
    }
    return 0;
}

static int find_by_thirds(void) {
    int third = q / 3, found[20];
    if (!foursomes(found, 0, 1, 1u << third)) return 0;
    seated[0] = (Pair){q, 0};
    seated[1] = (Pair){third, 2 * third};
    total = 2;
    for (int *four = found; four < found + third - 1; four += 4)
        for (int turn = 0; turn < 3; turn++) {
            int at[4] = {four[0], four[1 + turn], four[1 + (turn + 1) % 3], four[1 + (turn + 2) % 3]};
            for (int i = 0; i < 4; i += 2)
                seated[total++] = (Pair){(at[i] + turn * third) % q, (at[i + 1] + turn * third) % q};
        }
    return 1;
}

static void find(void) {
    q = players - 1 + players % 2;
    state = players;
    if (players % 12 == 4 && find_by_thirds()) return;
    do {
        traded = 4 + below(6);
        if (traded > q / 2) traded = q / 2;
        memset(loose, 0, sizeof loose);
        loose[0] = 1;
        for (int i = 0; i < traded;) {
            int x = 1 + below(q / 2);
            if (loose[x]) continue;
            loose[x] = loose[q - x] = 1;
            gaps[i++] = gap(x, q - x);
        }
        total = irregular = traded + 1 - players % 2;
        for (int x = 1; 2 * x < q; x++)
            if (!loose[x]) pairs[total++] = (Pair){x, q - x};
    } while (!trade(0));
}

int main(void) {
    puts("\"\"\"First rounds of cyclic whist designs, written by `scripts/whist_starters.c`.\n\n"
         "Each four numbers are a table, with the first two as partners.\n\"\"\"\n\n"
         "# fmt: off\nSTARTERS: dict[int, tuple[int, ...]] = {");
    for (players = 4; players <= 64; players++) {
        /* Nine players have no starter modulo 9; whist.py has their design. */
        if (players % 4 > 1 || players == 9) continue;
        find();
        printf("    %d: (", players);
        for (int i = 0; i < total; i++)
            printf("%s%d, %d,", i % 8 ? (i % 2 ? " " : "  ") : "\n        ", seated[i].a, seated[i].b);
        puts("\n    ),");
        fflush(stdout);
    }
    puts("}");
}
