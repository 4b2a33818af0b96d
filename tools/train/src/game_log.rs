//! Self-play games on disk, one a line: the game, the rule, the opening's moves, and then
//! `played:best:chance` for each move that was searched.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use noughts_rules::{Cell, Rule, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turn {
    pub(crate) played: Cell,
    pub(crate) best: Cell,
    /// What the search expected the mover to score with `best`.
    pub(crate) chance: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameLog {
    pub(crate) shape: Shape,
    pub(crate) rule: Rule,
    pub(crate) opening: Vec<Cell>,
    pub(crate) turns: Vec<Turn>,
}

impl fmt::Display for GameLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.shape, self.rule)?;
        self.opening.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        self.turns
            .iter()
            .try_for_each(|turn| write!(f, " {}:{}:{:.3}", turn.played, turn.best, turn.chance))
    }
}

impl FromStr for GameLog {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<GameLog> {
        let mut words = line.split_whitespace();
        let shape: Shape = words.next().context("no game")?.parse()?;
        let rule = words.next().context("no rule")?.parse()?;
        let mut log = GameLog { shape, rule, opening: Vec::new(), turns: Vec::new() };
        for word in words {
            match word.split(':').collect::<Vec<_>>()[..] {
                [cell] => log.opening.push(shape.parse_cell(cell)?),
                [played, best, chance] => log.turns.push(Turn {
                    played: shape.parse_cell(played)?,
                    best: shape.parse_cell(best)?,
                    chance: chance.parse()?,
                }),
                _ => anyhow::bail!("{word:?} is not a move"),
            }
        }
        Ok(log)
    }
}
