format: "referee-log/1"
game: "openspiel:universal_poker"
rules: 1
openspiel: "2.0.2"
options: {betting: "nolimit", bettingAbstraction: "fcpa", blind: "100%20100", boardCards: "-", calcOddsNumSims: 0, firstPlayer: "1%201", handReaches: "-", maxRaises: "-", numBoardCards: "0%201", numHoleCards: 1, numPlayers: 2, numRanks: 6, numRounds: 2, numSuits: 4, potSize: 0, raiseSize: "100%20100", stack: "1200%201200"}
seed: "3"
limits: {move_ms: 1000, bank_ms: 2000, start_ms: 10000, memory_mb: 1024, clock: true, cores: 1}
players:
- {name: "A", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
- {name: "B", hash: "d3d69eee9a007f595b148d70cd0ef29737cb594c5835e6f193121a2f33cdfbf9"}
deal: {seed: "f153a38a3fe6227997f0b36b9b557342"}
turns:
- {seat: 0, move: "player=0_move=Bet", ms: 0.131}
- {seat: 1, move: "player=1_move=Call", ms: 0.117}
- {seat: 0, move: "player=0_move=Bet", ms: 0.13}
- {seat: 1, move: "player=1_move=AllIn", ms: 0.08}
- {seat: 0, move: "player=0_move=Fold", ms: 0.068}
result: {ranks: [2, 1], scores: [-900, 900], reason: "finished"}
