//! What a board screen shows, wherever it is put.

use noughts_play::SeriesScore;
use noughts_play::wording::game_name;
use noughts_rules::{Game, Mark};

use super::graph::Bar;
use crate::screen::board::Board;
use crate::screen::canvas::Key;
use crate::screen::row::Row;
use crate::screen::theme::{Theme, Tone};

/// Everything that one frame of a board screen shows.
pub(in crate::screen) struct Scene<'a> {
    pub(super) game: &'a Game,
    pub(in crate::screen) board: Board<'a>,
    pub(in crate::screen) title: String,
    pub(in crate::screen) headline: (String, Tone),
    pub(in crate::screen) players: Option<Players>,
    pub(in crate::screen) message: (String, Tone),
    /// What the board's labels mean, in their short form and as symbols.
    pub(in crate::screen) legends: Option<[&'static str; 2]>,
    /// Who stood better after each number of moves.
    pub(in crate::screen) graph: Vec<Bar>,
    pub(in crate::screen) buttons: Vec<&'a str>,
    /// The first move that the move list shows, from 0.
    pub(in crate::screen) first_listed: usize,
    /// A sign after some of the moves, each counted from 0.
    pub(in crate::screen) signs: Vec<(usize, &'static str, Tone)>,
    pub(in crate::screen) keys: Vec<Key>,
    /// Stands in for the move list on a board that is edited, which numbers its own moves and
    /// keeps its highlight once the game is over.
    pub(in crate::screen) listing: Option<Listing<'a>>,
}

/// Fills at most so many columns and rows.
pub(in crate::screen) type Listing<'a> = &'a dyn Fn(usize, usize, &Theme) -> Vec<Row>;

pub(in crate::screen) struct Players {
    pub(in crate::screen) names: [String; 2],
    pub(in crate::screen) score: SeriesScore,
    /// The time left to X and to O, in a timed game.
    pub(in crate::screen) clocks: Option<[(String, Tone); 2]>,
    pub(in crate::screen) to_move: Option<Mark>,
}

impl<'a> Scene<'a> {
    pub(in crate::screen) fn new(game: &'a Game) -> Self {
        Scene {
            game,
            board: Board::new(game.position(), game.last_move()),
            title: game_name(game.variant()),
            headline: Default::default(),
            players: None,
            message: Default::default(),
            legends: None,
            graph: Vec::new(),
            buttons: Vec::new(),
            first_listed: 0,
            signs: Vec::new(),
            keys: Vec::new(),
            listing: None,
        }
    }
}
