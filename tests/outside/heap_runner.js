// Heap's runner in JavaScript: SEED BOT BOT. Node talks to its children over sockets, not pipes.
const { spawn } = require("node:child_process");
const { createInterface } = require("node:readline");

const [seed, ...paths] = process.argv.slice(2);
const bots = paths.map((path) => spawn(path));
let stones = 10 + (Number(seed) % 10);

for (const [seat, bot] of bots.entries()) {
  createInterface({ input: bot.stdout }).on("line", (line) => {
    stones -= Number(line);
    if (stones > 0) return bots[1 - seat].stdin.write(`${stones}\n`);
    console.log(`${1 - seat}\n${seat}\nseed=${seed}`);
    process.exit(0);
  });
}
bots[0].stdin.write(`${stones}\n`);
