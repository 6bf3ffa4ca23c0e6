#include "core/golf/honours.h"

#include <string.h>

int wins_run(struct wins wins, const char *user)
{
    int run = 0;
    for (size_t left = wins.count; left > 0; run++) {
        int round = wins.list[left - 1].round;
        bool won = false;
        for (; left > 0 && wins.list[left - 1].round == round; left--) {
            won |= strcmp(wins.list[left - 1].user, user) == 0;
        }
        if (!won) {
            break;
        }
    }
    return run;
}
