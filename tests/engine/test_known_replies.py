"""A reply that is only looked up, since it came before, must mean what it would if read."""

from authoring import need_language, write

import referee

NEW_KEYS_IN_EACH_GAME = r"""#include <stdio.h>
#include <string.h>
int main(void) {
    char line[8192], move[64];
    int game = 0;
    while (fgets(line, sizeof line, stdin)) {
        if (!strncmp(line, "start", 5)) { game++; puts("ready reuse"); }
        sscanf(line, "legal %63s", move);
        if (!strncmp(line, "go ", 3)) {
            for (int key = 0; key < 17; key++) printf("stat game%d_%d=1\n", game, key);
            printf("move %s\n", move);
        }
        fflush(stdout);
    }
}
"""


def test_a_reused_bot_may_send_other_figures_in_each_game(tmp_path):
    need_language("c")
    write("bot.c", NEW_KEYS_IN_EACH_GAME)
    referee.match("dominoes", ["a=bot.c", "b=bot.c"], games=60, seed="1", jobs=1, out="run")
    logs = [referee.load_log(path) for path in tmp_path.glob("run/games/*.yaml")]
    assert len(logs) == 60
    assert {len(turn.stats or ()) for log in logs for turn in log.turns} == {17}
