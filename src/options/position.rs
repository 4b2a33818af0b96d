use noughts_rules::{Game, Rule, Shape};

use crate::failure::bad_input;

/// The game and the position that a command starts from.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct PositionOptions {
    /// WIDTH,HEIGHT,K as in 7,6,4, or classic or gomoku [default: classic]
    #[arg(long)]
    game: Option<Shape>,
    /// freestyle (K or more in a row wins) or exact (a longer run does not) [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The moves so far, X first, as in "5 1 9" or h8i9j10
    #[arg(long)]
    moves: Option<String>,
    /// The marks on the board, row by row, as in xo./.x./..o
    #[arg(long, conflicts_with = "moves", allow_hyphen_values = true)]
    board: Option<String>,
}

impl PositionOptions {
    /// The game, with its cursor after the last move.
    pub(crate) fn game(&self) -> anyhow::Result<Game> {
        let rule = self.rule.unwrap_or_default();
        if let Some(board) = &self.board {
            return Game::from_board(self.game, rule, board).map_err(bad_input);
        }
        let moves = self.moves.as_deref().unwrap_or_default();
        Game::from_moves(self.game.unwrap_or_default(), rule, moves).map_err(bad_input)
    }
}
