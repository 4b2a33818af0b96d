//! Swap2, in the words of the protocol and of Yixin-Board.

use noughts_rules::{Cell, Choice, Game, Mark, Position, Swap2, Turn};

use super::commands::Command;
use super::stones::{Owner, Stones};
use super::{Brain, Reply, point};
use crate::wire;

impl Brain {
    /// Answers `SWAP2BOARD`.
    pub(super) fn swap2_board(&mut self, command: &Command) -> Reply {
        let mut game = Game::from(self.variant()?);
        for line in &command.cells {
            let [x, y] = point(line)?;
            let cell =
                wire::cell(game.shape(), [x, y]).ok_or(format!("{x},{y} is off the board"))?;
            game.play(cell).map_err(|_| format!("{x},{y} cannot be played"))?;
        }
        let mut position = game.position().clone();
        let (choice, mut cells) = self.open(&mut position, command)?;
        if choice == Some(Choice::Take(Mark::O)) {
            cells.push(self.place(&mut position, None, command)?);
        }
        self.stones = Some(Stones::of(&position, Owner::Opponent));
        self.time.spend(command.received.elapsed());
        let cells: Vec<String> = cells.into_iter().map(wire::coordinates).collect();
        Ok(if cells.is_empty() { "SWAP".into() } else { cells.join(" ") })
    }

    /// Answers `yxswap2step1`, `2` or `3`, on the board that was set before.
    pub(super) fn yixin_swap2(&mut self, command: &Command) -> Reply {
        let variant = self.variant()?;
        let mut position = match command.word.ends_with('1') {
            true => Position::from(variant),
            false => self.stones()?.position(variant)?,
        };
        let ply = position.ply();
        let (choice, cells) = self.open(&mut position, command)?;
        let mut lines: Vec<String> = (ply + 1..)
            .zip(cells)
            .map(|(number, cell)| {
                format!("MESSAGE SWAP2 MOVE{number} {} {}", cell.column(), cell.row())
            })
            .collect();
        if let Some(Choice::Take(mark)) = choice {
            let answer = if mark == Mark::X { "YES" } else { "NO" };
            lines.push(format!("MESSAGE SWAP2 SWAP{} {answer}", ply / 2));
        }
        Ok(lines.join("\n"))
    }

    /// Makes the choice that `position` calls for, if any, and then places the marks that are due.
    fn open(
        &mut self,
        position: &mut Position,
        command: &Command,
    ) -> Result<(Option<Choice>, Vec<Cell>), String> {
        if ![0, 3, 5].contains(&position.ply()) {
            return Err("a swap2 opening has 0, 3 or 5 stones".into());
        }
        let (mut swap2, mut choice, mut cells) =
            (Swap2::implied_by(position.ply()), None, Vec::new());
        if position.ply() > 0
            && let Turn::Choose(made) =
                self.take_turn(position, swap2.step(position.ply()), command)?
        {
            (swap2, choice) = (swap2.after(made), Some(made));
        }
        while position.ply() < swap2.length() && !position.status().is_over() {
            cells.push(self.place(position, swap2.step(position.ply()), command)?);
        }
        Ok((choice, cells))
    }
}
