/* A UCI engine that plays a random legal move at once.
 *
 *     cc -O2 -o instant_uci instant_uci.c
 *     referee match chess a=uci:./instant_uci b=uci:./instant_uci --games 1000
 *
 * Its dice run on from game to game and begin at its process id, so its games differ. It plays only
 * the moves that are new in each `position`, so a long game costs it no more than a short one.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"
#define LONGEST_LINE (1 << 17)

/* A square is 16 * rank + file, so one that is off the board has a bit of 0x88. */
typedef struct {
    char at[128];
    int is_black;
} Board;

static const int LINES[] = {1, -1, 16, -16, 15, -15, 17, -17};
static const int JUMPS[] = {14, -14, 18, -18, 31, -31, 33, -33};

static int is_movers(const Board *board, int square) {
    return board->at[square] && (board->at[square] >= 'a') == board->is_black;
}

/* Lists the squares that the piece on `from` attacks, and returns their number. */
static int attacks(const Board *board, int from, int *targets) {
    int kind = board->at[from] | 32, count = 0, slides = kind == 'b' || kind == 'r' || kind == 'q';
    for (int way = kind == 'b' || kind == 'p' ? 4 : 0; way < (kind == 'r' ? 4 : 8); way++) {
        int step = (kind == 'n' ? JUMPS : LINES)[way];
        if (kind == 'p' && (step > 0) != (board->at[from] == 'P')) continue;
        for (int to = from + step; !(to & 0x88); to += step) {
            targets[count++] = to;
            if (!slides || board->at[to]) break;
        }
    }
    return count;
}

static int can_take_king(const Board *board) {
    int targets[32];
    for (int from = 0; from < 128; from++)
        if (is_movers(board, from))
            for (int i = attacks(board, from, targets); i--;)
                if (board->at[targets[i]] == (board->is_black ? 'K' : 'k')) return 1;
    return 0;
}

static void play(Board *board, int from, int to, int promoted) {
    int kind = board->at[from] | 32;
    if (kind == 'p' && (from ^ to) & 7 && !board->at[to]) board->at[(from & 0x70) | (to & 7)] = 0;
    if (kind == 'k' && abs(from - to) == 2) {
        int rook = to > from ? from + 3 : from - 4;
        board->at[(from + to) / 2] = board->at[rook];
        board->at[rook] = 0;
    }
    board->at[to] = !promoted ? board->at[from] : board->is_black ? promoted : toupper(promoted);
    board->at[from] = 0;
    board->is_black ^= 1;
}

static void read_fen(Board *board, const char *fen) {
    memset(board, 0, sizeof *board);
    for (int square = 0x70; *fen != ' '; fen++) {
        if (*fen == '/') square -= 24;
        else if (isdigit(*fen)) square += *fen - '0';
        else board->at[square++] = *fen;
    }
    board->is_black = fen[1] == 'b';
}

/* Sets up a `position` line, and returns the square that the last move's pawn passed over, or -1. */
static int set_up(Board *board, const char *line) {
    static char last[LONGEST_LINE];
    size_t known = strlen(last);
    const char *moves = line + known, *fen = strstr(line, " fen ");
    int passed = -1;
    if (!strstr(last, " moves ") || strncmp(line, last, known) || *moves != ' ') {
        read_fen(board, fen ? fen + 5 : START);
        const char *field = fen ? strchr(strchr(fen + 5, ' ') + 3, ' ') + 1 : "-";
        if (*field != '-') passed = 16 * (field[1] - '1') + field[0] - 'a';
        moves = strstr(line, " moves ") ? strstr(line, " moves ") + 6 : "";
    }
    while (*moves == ' ' && moves[1]) {
        int from = 16 * (moves[2] - '1') + moves[1] - 'a', to = 16 * (moves[4] - '1') + moves[3] - 'a';
        int promoted = isalpha(moves[5]) ? moves[5] : 0;
        passed = (board->at[from] | 32) == 'p' && abs(from - to) == 32 ? (from + to) / 2 : -1;
        play(board, from, to, promoted);
        moves += promoted ? 6 : 5;
    }
    strcpy(last, line);
    return passed;
}

/* It never castles, since a side that can castle always has another move. */
static void answer(const Board *board, int passed) {
    int moves[512], count = 0, targets[32], forward = board->is_black ? -16 : 16;
    for (int from = 0; from < 128; from++) {
        if (!is_movers(board, from)) continue;
        int is_pawn = (board->at[from] | 32) == 'p';
        for (int i = attacks(board, from, targets); i--;)
            if (!is_movers(board, targets[i]) && (!is_pawn || board->at[targets[i]] || targets[i] == passed))
                moves[count++] = from << 8 | targets[i];
        if (is_pawn && !board->at[from + forward]) {
            moves[count++] = from << 8 | (from + forward);
            if (from >> 4 == (board->is_black ? 6 : 1) && !board->at[from + 2 * forward])
                moves[count++] = from << 8 | (from + 2 * forward);
        }
    }
    while (count) {
        int pick = rand() % count, from = moves[pick] >> 8, to = moves[pick] & 255;
        int promoted = (board->at[from] | 32) == 'p' && (to >> 4) % 7 == 0 ? 'q' : 0;
        char move[] = {'a' + (from & 7), '1' + (from >> 4), 'a' + (to & 7), '1' + (to >> 4), promoted, 0};
        Board after = *board;
        play(&after, from, to, promoted);
        if (!can_take_king(&after)) {
            printf("info depth 1 score cp 0 nodes 1 pv %s\nbestmove %s\n", move, move);
            return;
        }
        moves[pick] = moves[--count];
    }
    puts("bestmove 0000");
}

int main(void) {
    static char line[LONGEST_LINE];
    Board board;
    int passed = -1;
    read_fen(&board, START);
    srand(getpid());
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = 0;
        if (!strncmp(line, "position ", 9)) passed = set_up(&board, line);
        else if (!strncmp(line, "go", 2)) answer(&board, passed);
        else if (!strcmp(line, "uci")) puts("id name instant\nid author referee\nuciok");
        else if (!strcmp(line, "isready")) puts("readyok");
        else if (!strcmp(line, "quit")) break;
        fflush(stdout);
    }
    return 0;
}
