format: "referee-run/1"
kind: "contest"
game: "dendoku"
rules: 1
options: {rack_size: 2, penalty: 20, diagonals: true, line_score: "sum"}
seed: "7c1e94b2d05a8f36e21b7d49c0a5f83e"
limits: {move_ms: 20000, bank_ms: 2000, start_ms: 60000, memory_mb: 1024, clock: true, cores: 1}
sandbox: false
name: "Stored"
seed_hash: "b35c9a53fd607831cf2ec419badf06b8656cc2c73b5963c31923062370477c47"
entries:
- {name: "greedy", hash: "8e746b58b77bdfd8ba799dfacccd84343dc37299ded53e7cc02c0aebdd5649a6"}
- {name: "cautious", hash: "bbba5ff86f20b9fe1812c0f83c2dd245a5ddc04ae4087a3841115202cb72a105"}
- {name: "zipped", hash: "89375874edee6c9c7a2930a0739e7ae2487b67860e8a4109913456a336312839", draw: 3}
- {name: "first", hash: "8d784da66af5078401d4f30f5aa5c5994fc8870fcc410ee046e0b97df3d75599", draw: 3}
- {name: "folder", hash: "3952838b410b627e7a48549ef85e3ad6a0d19b4d072332561596923232cf884d", draw: 3}
- {name: "Zoë", hash: "99b5580a52568d43d1e27d539ef50074ac2f0af420677f35e791532435e5a63c", draw: 3}
- {name: "typo", draw: 3, left_out: "typo.txt is not executable, and not a source file (.py .js .sh .c .cpp .rs .go .java); if it is a program, run `chmod +x` on it"}
stages:
- {name: "tables", format: "swiss", games: 4, table: 4, rounds: 2, advance: 4, third_place: false, extra_sets: 10}
- {name: "threes", format: "round-robin", games: 3, table: 3, third_place: false, extra_sets: 10}
- {name: "trial", format: "gauntlet", games: 2, table: 2, advance: 2, third_place: false, extra_sets: 10}
- {name: "final", format: "single-elimination", games: 2, table: 2, third_place: false, extra_sets: 10}
rulings: []
