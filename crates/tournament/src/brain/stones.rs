//! The board as the protocol sees it: own stones and the opponent's, with no colours and no order.

use noughts_rules::{Cell, Game, Position, Rule, Shape};

use crate::wire;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Brain,
    Opponent,
}

#[derive(Clone, Debug)]
pub(super) struct Stones {
    board: Shape,
    cells: Vec<Option<Owner>>,
}

impl Stones {
    pub(super) fn new(board: Shape) -> Stones {
        Stones { board, cells: vec![None; board.area()] }
    }

    pub(super) fn board(&self) -> Shape {
        self.board
    }

    pub(super) fn set(&mut self, cell: Cell, owner: Owner) {
        self.cells[self.board.index(cell)] = Some(owner);
    }

    pub(super) fn put(&mut self, [x, y]: [i64; 2], owner: Owner) -> Result<(), String> {
        match self.at([x, y])? {
            Some(_) => Err(format!("{x},{y} is already taken")),
            empty => {
                *empty = Some(owner);
                Ok(())
            }
        }
    }

    pub(super) fn remove(&mut self, [x, y]: [i64; 2]) -> Result<(), String> {
        self.at([x, y])?.take().map(drop).ok_or_else(|| format!("{x},{y} is empty"))
    }

    fn at(&mut self, [x, y]: [i64; 2]) -> Result<&mut Option<Owner>, String> {
        let cell = wire::cell(self.board, [x, y]);
        let cell = cell.ok_or_else(|| format!("{x},{y} is off the board"))?;
        Ok(&mut self.cells[self.board.index(cell)])
    }

    /// The position with the brain to move.
    ///
    /// A board that someone has edited need not have the counts of alternating turns. The side
    /// that is short is then lent stones, as far from the fight as they will go.
    pub(super) fn position(&self, shape: Shape, rule: Rule) -> Result<Position, String> {
        let mut even = self.clone();
        let brain_is_x = loop {
            let [own, theirs] = [Owner::Brain, Owner::Opponent].map(|owner| even.count(owner));
            let short = match theirs.checked_sub(own) {
                Some(lead @ (0 | 1)) => break lead == 0,
                Some(_) => Owner::Brain,
                None => Owner::Opponent,
            };
            even.set(even.loneliest().ok_or("the stones do not fit alternating turns")?, short);
        };
        let letter = |held: &Option<Owner>| match held {
            None => '.',
            Some(owner) if (*owner == Owner::Brain) == brain_is_x => 'x',
            Some(_) => 'o',
        };
        let text: String = even.cells.iter().map(letter).collect();
        let game = Game::from_board(Some(shape), rule, &text).map_err(|_| "the game is over")?;
        Ok(game.position().clone())
    }

    fn count(&self, owner: Owner) -> usize {
        self.cells.iter().filter(|&&held| held == Some(owner)).count()
    }

    /// The empty cell farthest from every stone.
    fn loneliest(&self) -> Option<Cell> {
        let (taken, empty): (Vec<Cell>, Vec<Cell>) =
            self.board.cells().partition(|&cell| self.cells[self.board.index(cell)].is_some());
        let apart =
            |a: Cell, b: Cell| a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row()));
        empty.into_iter().max_by_key(|&cell| taken.iter().map(|&stone| apart(cell, stone)).min())
    }
}
