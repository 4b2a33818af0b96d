//! A winning line, told move by move.

use noughts_rules::{Cell, Position};

use crate::coach::motive::{fork_clause, trap_clause};
use crate::coach::phrases;
use crate::scratch_board::ScratchBoard;

/// A reader can follow this many of the winner's moves. A longer line skips to its end.
const MOVES_TOLD: usize = 4;

/// Tells `line`, which starts at `position` with the winner to move, up to the fork or the line
/// that settles it.
pub(super) fn narrate(position: &Position, line: &[Cell]) -> String {
    let (shape, winner) = (position.shape(), position.mover());
    let loser = winner.other();
    let mut board = ScratchBoard::of(position);
    let mut sentences = Vec::new();
    let mut skipped = 0;
    for (nth, turn) in line.chunks(2).enumerate() {
        let name = shape.cell_name(turn[0]);
        let opening = match (nth, skipped) {
            (0, _) => format!("{winner} plays {name}"),
            (_, 0) => format!("Then {winner} plays {name}"),
            _ => format!("{} later {winner} plays {name}", phrases::count(skipped + 1, "move")),
        };
        if let Some(direction) = board.winning_directions(turn[0], winner).next() {
            sentences.push(format!("{opening} and completes a {}.", phrases::line(direction)));
            return sentences.join(" ");
        }
        board = board.with(turn[0], winner);
        let threats = board.threats(winner);
        let at = phrases::cells(shape, &threats, "or");
        if !threats.is_empty() && board.is_unstoppable(winner) {
            sentences.push(match (threats.len(), board.foul(threats[0], loser)) {
                (1, Some((foul, _))) => {
                    format!("{opening}, ready to win at {at}, {}.", trap_clause(foul, loser))
                }
                _ => {
                    let fork = fork_clause(&threats, loser);
                    format!("{opening}, a fork, ready to win at {at}: {fork}.")
                }
            });
            return sentences.join(" ");
        }
        let reply = turn.get(1).map(|&reply| shape.cell_name(reply));
        if nth >= MOVES_TOLD {
            skipped += 1;
        } else if !threats.is_empty() {
            let blocks = board.blocks(winner);
            let at = phrases::cells(shape, &blocks, "or");
            sentences.push(format!("{opening}, and {loser} must block at {at}."));
            let choice = reply.filter(|_| blocks.len() > 1);
            sentences.extend(choice.map(|reply| format!("Say {loser} answers {reply}.")));
        } else {
            let forks = board.forks(winner);
            let aim = match phrases::cells(shape, &forks, "or") {
                _ if forks.is_empty() => String::new(),
                at => format!(", which prepares a fork at {at}"),
            };
            sentences.push(format!("{opening}{aim}."));
            sentences.extend(reply.map(|reply| format!("Say {loser} answers {reply}.")));
        }
        if let Some(&reply) = turn.get(1) {
            board = board.with(reply, loser);
        }
    }
    sentences.push(format!("{winner} goes on to win, whatever {loser} does."));
    sentences.join(" ")
}

/// The empty cells that the winner takes or threatens in the course of `line`.
pub(super) fn cells_needed(position: &Position, line: &[Cell]) -> Vec<Cell> {
    let winner = position.mover();
    let mut board = ScratchBoard::of(position);
    let mut needed = Vec::new();
    for (&mark, &cell) in [winner, winner.other()].iter().cycle().zip(line) {
        board = board.with(cell, mark);
        if mark == winner {
            needed.push(cell);
            needed.extend(board.threats(winner));
        }
    }
    needed
}
