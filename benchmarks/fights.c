/* The fight of fights.py as a loop that only finds the winner: the limit for any simulator. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state = 1;

/* A 64-bit linear congruential generator, whose top bits are good enough for dice. */
static int die(int sides) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return 1 + (int)((state >> 32) * sides >> 32);
}

static int party_wins(void) {
    int front[2] = {0, 0}, wounds[2] = {0, 0}, dice[2] = {6, 6};
    for (;;)
        for (int place = 0; place < 4; place++)
            for (int side = 0; side < 2; side++) {
                int other = 1 - side;
                if (place < front[side]) continue;
                int penalty = place == front[side] ? 2 * wounds[side] : 0;
                if (die(20) + 3 - penalty < 14) continue;
                int damage = die(8);
                if (dice[other]) {
                    dice[other]--;
                    damage -= die(8);
                }
                if (damage <= 0 || (wounds[other] += damage) < 3) continue;
                wounds[other] = 0;
                dice[other] = 6;
                if (++front[other] == 4) return side == 0;
            }
}

int main(int count, char **words) {
    long fights = count > 1 ? atol(words[1]) : 1, wins = 0;
    for (long each = 0; each < fights; each++) wins += party_wins();
    printf("%.9f\n", (double)wins / fights);
}
