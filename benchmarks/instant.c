/* Plays its first legal move at once, in any game. */
#include <string.h>
#include <unistd.h>

int main(void) {
    static char input[1 << 17];
    char answer[64] = "move ";
    size_t held = 0, answer_size = 0;
    ssize_t got;
    while ((got = read(0, input + held, sizeof input - held)) > 0) {
        char *line = input, *end = input + held + got, *newline;
        for (; (newline = memchr(line, '\n', end - line)); line = newline + 1) {
            if (!strncmp(line, "legal ", 6)) {
                answer_size = 5;
                for (char *c = line + 6; *c > ' ' && answer_size < sizeof answer - 1; c++)
                    answer[answer_size++] = *c;
                answer[answer_size++] = '\n';
            } else if (!strncmp(line, "go ", 3)) {
                if (write(1, answer, answer_size) < 0) return 1;
            } else if (!strncmp(line, "start ", 6)) {
                if (write(1, "ready reuse\n", 12) < 0) return 1;
            }
        }
        held = end - line;
        memmove(input, line, held);
    }
    return 0;
}
