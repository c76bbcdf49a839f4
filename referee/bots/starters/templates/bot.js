// {introduction}

const readline = require("node:readline");

/** All that this seat knows. Each game gets a new one, so keep anything you remember here. */
class Game {
  /** @type {{seat: number, kind: string, words: string[]}[]} since the game began */
  events = [];
  /** @type {Record<string, string[]>} */
  view = {};
  /** @type {Record<string, string[][]>} for keys that repeat */
  lines = Object.create(null);
  /** @type {string[]} */
  legal = [];
  moveMs = 0;
  bankMs = 0;
  #dice;

  /** @param {Record<string, string>} options */
  constructor(options) {
    this.options = options;
    this.seat = Number(options.seat);
    this.players = Number(options.players);
    this.#dice = Number(options.seed);
  }

  /** A whole number below `limit`. Unlike Math.random, it follows the seed. */
  roll(limit) {
    this.#dice = (Math.imul(this.#dice, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#dice / 2 ** 32) * limit);
  }
}

/**
 * Returns one of game.legal. To debug, use console.error.
 * @param {Game} game
 */
function choose(game) {
  if (param(game, "first", 0) > 0) return game.legal[0]; // try --set NAME:first=1
  note(`one of ${game.legal.length}, at random`);
  return game.legal[game.roll(game.legal.length)];
}

/** The number from `--set NAME:KEY=VALUE` or `referee tune`, or else the usual one. */
function param(game, key, usual) {
  return Number(game.options[`param.${key}`] ?? usual);
}

/** Explains the next move, in the log and in replays. */
function note(text) {
  console.log(`note ${text}`);
}

let game = new Game({});
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [key, ...words] = line.trim().split(/\s+/);
  if (key === "start") {
    game = new Game(Object.fromEntries(words.map((word) => word.split(/=(.*)/))));
    console.log("ready reuse");
  } else if (key === "event") {
    game.events.push({ seat: Number(words[0]), kind: words[1], words: words.slice(2) });
  } else if (key === "legal") {
    game.legal = words;
  } else if (key === "go") {
    [game.moveMs, game.bankMs] = words.map(Number);
    console.log(`move ${choose(game)}`);
    game.view = {};
    game.lines = Object.create(null);
  } else {
    game.view[key] = words;
    game.lines[key] ??= [];
    game.lines[key].push(words);
  }
});
