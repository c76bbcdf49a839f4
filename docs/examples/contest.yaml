# Six sample bots play a round robin. The best four then play a double elimination.
# To run it in referee's clone:
#   referee tournament docs/examples/contest.yaml --out cup
# docs/contests.md is the guide, and protocols/contest.md lists every key.
name: Sample cup
game: dominoes
bots: [random, doubles, heavy, variety, blocker, guesser]
stages:
  - {name: league, format: round-robin, games: 10, advance: 4}
  - {name: finals, format: double-elimination, games: 10}
