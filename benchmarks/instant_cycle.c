/* Plays light cycles at once, by the first free square. Any legal move would soon crash. */
#include <string.h>
#include <unistd.h>

static char first_free(const char *rows, const char *end, long stride, char seat) {
    const char *head = memchr(rows, seat, end - rows);
    const long steps[] = {-stride, 1, stride, -1};
    for (int tried = 0; head && tried < 4; tried++) {
        int way = (tried + 2 * (seat - '0')) % 4; /* so that two of them set off apart */
        long square = head - rows + steps[way];
        if (square >= 0 && square < end - rows && rows[square] == '.') return "NESW"[way];
    }
    return 'N';
}

int main(void) {
    static char input[1 << 17];
    char answer[] = "move N\n", seat = '0';
    size_t held = 0;
    ssize_t got;
    while ((got = read(0, input + held, sizeof input - 1 - held)) > 0) {
        char *line = input, *end = input + held + got, *newline, *rows = NULL;
        long stride = 0;
        *end = 0;
        for (; (newline = memchr(line, '\n', end - line)); line = newline + 1) {
            if (*line == 'r') {
                if (!rows) rows = line, stride = newline + 1 - line;
            } else if (rows && !strncmp(line, "legal ", 6)) {
                answer[5] = first_free(rows, line, stride, seat);
                rows = NULL;
            } else if (!strncmp(line, "go ", 3)) {
                if (write(1, answer, sizeof answer - 1) < 0) return 1;
            } else if (!strncmp(line, "start ", 6)) {
                seat = strstr(line, "seat=")[5];
                if (write(1, "ready reuse\n", 12) < 0) return 1;
            }
        }
        if (rows) line = rows; /* a view that is still coming is read again */
        held = end - line;
        memmove(input, line, held);
    }
    return 0;
}
