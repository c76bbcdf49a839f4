# Six sample bots play a round robin, and the best four a double elimination.
#   referee tournament docs/examples/contest.yaml --out cup
name: Sample cup
game: dominoes
bots: [random, doubles, heavy, variety, blocker, guesser]
stages:
  - {name: league, format: round-robin, games: 10, advance: 4}
  - {name: finals, format: double-elimination, games: 10}
