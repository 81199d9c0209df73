/* Finds the first rounds of the cyclic whist designs that rotating partners uses.
 *
 *   cc -O2 -o /tmp/whist scripts/whist_starters.c
 *   /tmp/whist > tournaments/formats/whist_starters.py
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

static int players, q, traded, gaps[32], loose[64], used[32], odd, taken[33];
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
        odd += used[g] % 2 ? 1 : -1;
        fits &= used[g] <= 2;
    }
    return fits;
}

/* Seats the first free pair with each regular pair in turn. */
static int seat(int first, int count) {
    while (first < total && taken[first]) first++;
    if (first == total) return 1;
    if (odd > 4 * (first < irregular ? irregular - first : 0)) return 0;
    for (int other = first < irregular ? irregular : first + 1; other < total; other++) {
        if (taken[other]) continue;
        taken[other] = 1;
        seated[count] = pairs[first];
        seated[count + 1] = pairs[other];
        if (oppose(pairs[first], pairs[other], 1) && seat(first + 1, count + 2)) return 1;
        oppose(pairs[first], pairs[other], -1);
        taken[other] = 0;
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
    memset(taken, 0, sizeof taken);
    odd = 0;
    for (int i = 0; i < joined; i++) {
        seated[i] = pairs[i];
        squares += 2 * (pairs[i].a * pairs[i].a + pairs[i].b * pairs[i].b);
        if (i % 2) fits &= oppose(pairs[i - 1], pairs[i], 1);
    }
    /* At a table with a regular pair, the squares of the gaps add up to twice those of the
     * players. So these tables must make up what the round needs, which most attempts fail. */
    for (int g = 1; 2 * g < q; g++) squares -= (used[g] + 2) * g * g;
    return fits && squares % q == 0 && seat(joined, joined);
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

static void find(void) {
    q = players - 1 + players % 2;
    state = players;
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
