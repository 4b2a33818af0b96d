//! Moves as text: `5 1 9`, `H8, I9, J10`, `h8i9j10`, `h8_i9` or `1. h8 i9 2. j10`.

use crate::{CellError, Game, MoveError, Rule, Shape, Variant, VariantError};

/// Why a list of moves is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveListError {
    /// A move names no cell of the board.
    #[error("move {number}: {reason}")]
    Cell {
        /// Which move, from 1.
        number: usize,
        /// What is wrong with it.
        reason: CellError,
    },
    /// A move cannot be played.
    #[error("move {number}: {reason}")]
    Illegal {
        /// Which move, from 1.
        number: usize,
        /// What is wrong with it.
        reason: MoveError,
    },
    /// The rule does not fit the board.
    #[error(transparent)]
    Variant(#[from] VariantError),
}

impl Game {
    /// Plays a list of cells, X first, split by spaces or commas or run together. Move numbers
    /// such as `2.` are skipped.
    pub fn from_moves(shape: Shape, rule: Rule, text: &str) -> Result<Game, MoveListError> {
        let mut game = Game::from(Variant::new(shape, rule).checked()?);
        for (number, word) in (1..).zip(words(text)) {
            let cell =
                shape.parse_cell(word).map_err(|reason| MoveListError::Cell { number, reason })?;
            game.play(cell).map_err(|reason| MoveListError::Illegal { number, reason })?;
        }
        Ok(game)
    }
}

/// The text of each move in a list.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}'))
        .map(without_move_number)
        .flat_map(run_together)
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = rest.len() < word.len() && rest.starts_with(['.', ')']);
    if numbered { rest.trim_start_matches(['.', ')']) } else { word }
}

/// Splits `h8i9` and `h8_i9` after each digit that a letter or an underscore follows.
fn run_together(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let boundary = |pair: &[u8]| {
            pair[0].is_ascii_digit() && (pair[1].is_ascii_alphabetic() || pair[1] == b'_')
        };
        let end = word.as_bytes().windows(2).position(boundary).map_or(word.len(), |at| at + 1);
        let (first, rest) = word.split_at(end);
        word = rest.trim_start_matches('_');
        (!first.is_empty()).then_some(first)
    })
}
