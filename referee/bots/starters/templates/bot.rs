// {introduction}

use std::collections::HashMap;
use std::io::{self, BufRead};

pub struct Event {
    pub seat: usize,
    pub kind: String,
    pub words: Vec<String>,
}

/// All that this seat knows. Each game gets a new one, so keep anything you remember here.
#[derive(Default)]
pub struct Game {
    pub seat: usize,
    pub players: usize,
    pub options: HashMap<String, String>,
    pub events: Vec<Event>, // since the game began
    pub view: HashMap<String, Vec<String>>,
    pub lines: HashMap<String, Vec<Vec<String>>>, // for keys that repeat
    pub legal: Vec<String>,
    pub move_ms: u64,
    pub bank_ms: u64,
    dice: u32,
}

/// Returns one of `game.legal`. To debug, use `eprintln!`.
fn choose(game: &mut Game) -> String {
    if param(game, "first", 0.0) > 0.0 {
        return game.legal[0].clone(); // try --set NAME:first=1
    }
    note(&format!("one of {}, at random", game.legal.len()));
    let place = game.roll(game.legal.len());
    game.legal[place].clone()
}

/// The number from `--set NAME:KEY=VALUE` or `referee tune`, or else the usual one.
fn param(game: &Game, key: &str, usual: f64) -> f64 {
    let value = game.options.get(&format!("param.{key}"));
    value.map_or(usual, |text| text.parse().unwrap())
}

/// Explains the next move, in the log and in replays.
fn note(text: &str) {
    println!("note {text}");
}

impl Game {
    fn new(pairs: &[String]) -> Self {
        let options: HashMap<String, String> = pairs
            .iter()
            .filter_map(|pair| pair.split_once('='))
            .map(|(key, value)| (key.into(), value.into()))
            .collect();
        Self {
            seat: options["seat"].parse().unwrap(),
            players: options["players"].parse().unwrap(),
            dice: options["seed"].parse().unwrap(),
            options,
            ..Self::default()
        }
    }

    /// A random number below `limit`, which follows from the seed.
    pub fn roll(&mut self, limit: usize) -> usize {
        self.dice = self.dice.wrapping_mul(1664525).wrapping_add(1013904223);
        ((u64::from(self.dice) * limit as u64) >> 32) as usize
    }
}

fn main() -> io::Result<()> {
    let mut game = Game::default();
    for line in io::stdin().lock().lines() {
        let line = line?;
        let (key, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let words: Vec<String> = rest.split_whitespace().map(String::from).collect();
        // Rust flushes stdout at the end of each line.
        match key {
            "start" => {
                game = Game::new(&words);
                println!("ready reuse");
            }
            "event" => game.events.push(Event {
                seat: words[0].parse().unwrap(),
                kind: words[1].clone(),
                words: words[2..].to_vec(),
            }),
            "legal" => game.legal = words,
            "go" => {
                game.move_ms = words[0].parse().unwrap();
                game.bank_ms = words[1].parse().unwrap();
                println!("move {}", choose(&mut game));
                game.view.clear();
                game.lines.clear();
            }
            _ => {
                game.view.insert(key.into(), words.clone());
                game.lines.entry(key.into()).or_default().push(words);
            }
        }
    }
    Ok(())
}
