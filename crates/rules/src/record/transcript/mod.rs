//! Formats that hold whole games with names and dates, and no variations. Each becomes SGF.

pub(super) mod contest;
pub(super) mod playok;
pub(super) mod renjunet;

use super::sgf::colour;
use super::tree::{escaped, written};
use crate::{Cell, Mark, MoveListError, Shape};

/// One game.
#[derive(Default)]
struct Transcript {
    /// Texts by the names of their SGF properties.
    info: Vec<(&'static str, String)>,
    /// The moves, as SGF.
    moves: String,
    ply: usize,
}

impl Transcript {
    fn on_board(side: &str) -> Transcript {
        Transcript { info: vec![("SZ", side.into()), ("NK", "5".into())], ..Transcript::default() }
    }

    fn state(&mut self, name: &'static str, text: &str) {
        self.info.extend((!text.trim().is_empty()).then(|| (name, text.trim().to_owned())));
    }

    /// Adds a move such as `h8`, by `mark` or else by the side whose turn it is.
    fn play(&mut self, mark: Option<Mark>, word: &str) -> Result<(), MoveListError> {
        let number = self.ply + 1;
        let cell = Cell::parse_lettered(word, Shape::LARGEST);
        self.add(mark, &cell.map_err(|reason| MoveListError::Cell { number, reason })?.point());
        Ok(())
    }

    fn add(&mut self, mark: Option<Mark>, value: &str) {
        let mark = mark.unwrap_or(Mark::after(self.ply));
        self.moves.extend([";", colour(mark), "[", &escaped(value), "]"]);
        self.ply += 1;
    }

    fn write(&self, sgf: &mut String) {
        let info = written(self.info.iter().map(|(name, text)| (*name, escaped(text))));
        sgf.extend(["(;", &info, &self.moves, ")\n"]);
    }
}
