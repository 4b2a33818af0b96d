//! Players of fixed habits, and their games against level `auto`.

use fastrand::Rng;
use noughts_engine::{Limits, Machine, PlayerProgress};
use noughts_rules::{Cell, Level, Mark, Outcome, Position, Variant};

/// How many games `auto` has to find a player's strength.
pub(crate) const SETTLING_GAMES: usize = 15;

/// A player that takes a win and blocks so often, and otherwise plays as `rest` does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scripted {
    pub(crate) name: &'static str,
    wins: f32,
    blocks: f32,
    rest: Level,
}

pub(crate) const PLAYERS: [Scripted; 6] = [
    Scripted { name: "nearly random", wins: 0.1, blocks: 0.0, rest: Level::Random },
    Scripted { name: "wins and blocks half the time", wins: 0.5, blocks: 0.5, rest: Level::Random },
    Scripted { name: "always wins", wins: 1.0, blocks: 0.0, rest: Level::Random },
    Scripted { name: "always wins and blocks", wins: 1.0, blocks: 1.0, rest: Level::Random },
    Scripted { name: "plays as easy", wins: 1.0, blocks: 0.0, rest: Level::Easy },
    Scripted { name: "plays as medium", wins: 1.0, blocks: 1.0, rest: Level::Medium },
];

impl Scripted {
    fn choose(self, position: &Position, own: Mark, rng: &mut Rng) -> Option<Cell> {
        let winning = |mark| position.legal_moves().find(|&cell| position.wins_at(cell, mark));
        (winning(own).filter(|_| rng.f32() < self.wins))
            .or_else(|| winning(own.other()).filter(|_| rng.f32() < self.blocks))
            .or_else(|| Machine::new(self.rest, rng.u64(..)).choose(position, &Limits::default()))
    }

    /// Meets `auto` as a newcomer, starting every other game. Returns the percentage scored in the
    /// `games` after the settling ones, and the strength at the end.
    pub(crate) fn meet_auto(self, variant: Variant, games: usize, seed: u64) -> (f32, f32) {
        let (mut rng, mut progress) = (Rng::with_seed(seed), PlayerProgress::default());
        let mut points = 0.0;
        for number in 0..SETTLING_GAMES + games {
            let (own, mut position) = (Mark::after(number), Position::from(variant));
            let mut auto =
                Machine::new(Level::Auto, rng.u64(..)).with_strength(progress.strength(variant));
            while let Some(mover) = position.to_move() {
                let cell = match mover == own {
                    true => self.choose(&position, own, &mut rng),
                    false => auto.choose(&position, &Limits::default()),
                };
                position.play(cell.expect("an unfinished game")).expect("a legal move");
            }
            let outcome = position.status().outcome().expect("a finished game");
            progress.record_game(variant, own, outcome);
            points += match outcome {
                _ if number < SETTLING_GAMES => 0.0,
                Outcome::Win(winner) => f32::from(winner == own),
                Outcome::Draw => 0.5,
            };
        }
        (100.0 * points / games as f32, progress.strength(variant).value())
    }
}
