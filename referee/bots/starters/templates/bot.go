// {introduction}

package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

// Event is something that a seat did.
type Event struct {
	Seat  int
	Kind  string
	Words []string
}

// Game is all that this seat knows. Each game gets a new one, so keep anything you remember here.
type Game struct {
	Seat, Players  int
	Options        map[string]string
	Dice           *rand.Rand
	Events         []Event // since the game began
	View           map[string][]string
	Lines          map[string][][]string // for keys that repeat
	Legal          []string
	MoveMs, BankMs int
}

// choose returns one of game.Legal. To debug, print to os.Stderr.
func choose(game *Game) string {
	if param(game, "first", 0) > 0 { // try --set NAME:first=1
		return game.Legal[0]
	}
	note(fmt.Sprintf("one of %d, at random", len(game.Legal)))
	return game.Legal[game.Dice.Intn(len(game.Legal))]
}

// param is the number from `--set NAME:KEY=VALUE` or `referee tune`, or else the usual one.
func param(game *Game, key string, usual float64) float64 {
	if value, err := strconv.ParseFloat(game.Options["param."+key], 64); err == nil {
		return value
	}
	return usual
}

// note explains the next move, in the log and in replays.
func note(text string) {
	fmt.Println("note", text)
}

func number(word string) int {
	value, _ := strconv.Atoi(word)
	return value
}

func newGame(pairs []string) *Game {
	options := map[string]string{}
	for _, pair := range pairs {
		if key, value, found := strings.Cut(pair, "="); found {
			options[key] = value
		}
	}
	return &Game{
		Seat:    number(options["seat"]),
		Players: number(options["players"]),
		Options: options,
		Dice:    rand.New(rand.NewSource(int64(number(options["seed"])))),
		View:    map[string][]string{},
		Lines:   map[string][][]string{},
	}
}

func main() {
	game := newGame(nil)
	input := bufio.NewScanner(os.Stdin)
	input.Buffer(nil, 1<<20) // the default is just too small for the longest line
	for input.Scan() {
		key, rest, _ := strings.Cut(input.Text(), " ")
		words := strings.Fields(rest)
		switch key {
		case "start":
			game = newGame(words)
			fmt.Println("ready reuse")
		case "event":
			game.Events = append(game.Events, Event{number(words[0]), words[1], words[2:]})
		case "legal":
			game.Legal = words
		case "go":
			game.MoveMs, game.BankMs = number(words[0]), number(words[1])
			fmt.Println("move", choose(game))
			game.View = map[string][]string{}
			game.Lines = map[string][][]string{}
		default:
			game.View[key] = words
			game.Lines[key] = append(game.Lines[key], words)
		}
	}
}
