format: "referee-run/2"
kind: "match"
game: "dominoes"
rules: 1
options: {}
seed: "3bf95298755fb2477c69145527c8766a"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
entries:
- {name: "learner", hash: "01263149b86452d78708437d706958e87fcc405d012a5ff85717f9073da98f35", chosen: "bot.sh, because it is the only source file"}
- {name: "owl-4.0", hash: "4b48b100eacc96fa2bcdb482cc89082c3c26df034c724cdb30c077fedca11bc3"}
games: 2
sprt: null
fresh: true
finished: true
digest: "5fb430f60094d36e4b7c1b1dc00a4c3862e32596d835004d5a48ade43f65c034"
