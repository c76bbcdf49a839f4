/* An instant game for outside.py, as a judge, a runner or a bot. Each bot answers TURNS times. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char line[256];

static int bot(void) {
    while (fgets(line, sizeof line, stdin)) {
        printf("%d\n", atoi(line) % 3 + 1);
        fflush(stdout);
    }
    return 0;
}

static int judge(unsigned seed, int turns) {
    if (!fgets(line, sizeof line, stdin)) return 1;
    for (int turn = 0; turn < 2 * turns; turn++) {
        printf("###Input %d\n%u\n###Output %d 1\n", turn % 2, (seed + turn) % 1000, turn % 2);
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin)) return 1;
    }
    printf("###End %u %u\n", seed % 2, 1 - seed % 2);
    return 0;
}

static int runner(unsigned seed, int turns, char **paths) {
    int to[2][2], from[2][2];
    pid_t bots[2];
    for (int seat = 0; seat < 2; seat++) {
        if (pipe(to[seat]) || pipe(from[seat])) return 1;
        if (!(bots[seat] = fork())) {
            dup2(to[seat][0], 0);
            dup2(from[seat][1], 1);
            execl(paths[seat], paths[seat], (char *)NULL);
            _exit(1);
        }
    }
    for (int turn = 0; turn < 2 * turns; turn++) {
        dprintf(to[turn % 2][1], "%u\n", (seed + turn) % 1000);
        if (read(from[turn % 2][0], line, sizeof line) <= 0) return 1;
    }
    for (int seat = 0; seat < 2; seat++) {
        kill(bots[seat], SIGKILL);
        waitpid(bots[seat], NULL, 0);
    }
    printf("%u\n%u\n", seed % 2, 1 - seed % 2);
    return 0;
}

int main(int count, char **words) {
    if (count < 4) return bot();
    unsigned seed = (unsigned)atoi(words[2]);
    if (!strcmp(words[1], "judge")) return judge(seed, atoi(words[3]));
    return runner(seed, atoi(words[3]), words + 4);
}
