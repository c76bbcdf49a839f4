// {introduction}

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A line of input: its first word, and the `count` words after it.
typedef struct {
    char *key;
    char **words;
    int count;
} Line;

typedef struct {
    Line *lines;
    int count;
} Lines;

// All that this seat knows. It is zeroed for each game, so keep anything you remember here.
typedef struct {
    int seat, players;
    Line start;   // read it with option()
    Lines events; // since the game began; words[0] is the seat, and words[1] the kind
    Lines turn;   // read it with view() and lines()
    Line legal;
    long move_ms, bank_ms;
} Game;

// The line of the view that begins with `key`. If there is none, its count is 0.
Line view(const Game *game, const char *key) {
    for (int i = 0; i < game->turn.count; i++)
        if (strcmp(game->turn.lines[i].key, key) == 0) return game->turn.lines[i];
    return (Line){0};
}

// Every line of the view that begins with `key`, in order, for keys that repeat.
Lines lines(const Game *game, const char *key) {
    Lines found = {0};
    for (int i = 0; i < game->turn.count; i++)
        if (strcmp(game->turn.lines[i].key, key) == 0 && found.count++ == 0)
            found.lines = &game->turn.lines[i];
    return found;
}

// The value of a KEY=VALUE in the `start` line, or "".
const char *option(const Game *game, const char *key) {
    size_t length = strlen(key);
    for (int i = 0; i < game->start.count; i++) {
        const char *word = game->start.words[i];
        if (strncmp(word, key, length) == 0 && word[length] == '=') return word + length + 1;
    }
    return "";
}

// The number from `--set NAME:KEY=VALUE` or `referee tune`, or else the usual one.
double param(const Game *game, const char *key, double usual) {
    char name[256];
    snprintf(name, sizeof name, "param.%s", key);
    const char *value = option(game, name);
    return *value ? atof(value) : usual;
}

// Returns one of game->legal.words. To debug, print to stderr.
static const char *choose(Game *game) {
    if (param(game, "first", 0) > 0) return game->legal.words[0]; // try --set NAME:first=1
    // A note explains the next move, in the log and in replays.
    printf("note one of %d, at random\n", game->legal.count);
    return game->legal.words[rand() % game->legal.count];
}

static void *resized(void *block, size_t size) {
    block = realloc(block, size);
    if (block == NULL) abort();
    return block;
}

// One block holds the pointers and the text, so free(line.words) frees it all.
static Line split(const char *text) {
    size_t length = strlen(text), most_words = length / 2 + 1;
    Line line = {.words = resized(NULL, most_words * sizeof(char *) + length + 1)};
    line.key = strcpy((char *)(line.words + most_words), text);
    if (strtok(line.key, " \r\n") != NULL)
        for (char *word; (word = strtok(NULL, " \r\n")) != NULL;) line.words[line.count++] = word;
    return line;
}

static void append(Lines *list, Line line) {
    list->lines = resized(list->lines, (size_t)(list->count + 1) * sizeof(Line));
    list->lines[list->count++] = line;
}

// Lines with the same key are kept together, so that lines() need copy nothing.
static void add_to_turn(Game *game, Line line) {
    Lines same = lines(game, line.key), *turn = &game->turn;
    int place = same.count ? (int)(same.lines - turn->lines) + same.count : turn->count;
    append(turn, line);
    for (int i = turn->count - 1; i > place; i--) turn->lines[i] = turn->lines[i - 1];
    turn->lines[place] = line;
}

static void clear(Lines *list) {
    for (int i = 0; i < list->count; i++) free(list->lines[i].words);
    free(list->lines);
    *list = (Lines){0};
}

static void forget(Game *game) {
    clear(&game->events);
    clear(&game->turn);
    free(game->start.words);
    *game = (Game){0};
}

int main(void) {
    Game game = {0};
    char *text = NULL;
    size_t size = 0;
    while (getline(&text, &size, stdin) > 0) {
        Line line = split(text);
        if (strcmp(line.key, "start") == 0) {
            forget(&game);
            game.start = line;
            game.seat = atoi(option(&game, "seat"));
            game.players = atoi(option(&game, "players"));
            srand((unsigned)atol(option(&game, "seed")));
            puts("ready reuse");
        } else if (strcmp(line.key, "event") == 0) {
            append(&game.events, line);
        } else {
            add_to_turn(&game, line);
        }
        if (strcmp(line.key, "go") == 0) {
            game.legal = view(&game, "legal");
            game.move_ms = atol(line.words[0]);
            game.bank_ms = atol(line.words[1]);
            printf("move %s\n", choose(&game));
            clear(&game.turn);
        }
        fflush(stdout);
    }
    forget(&game);
    free(text);
    return 0;
}
