//! The board as the protocol sees it: own stones and the opponent's, with no colours and no order.

use noughts_rules::{BoardError, Cell, Game, Mark, Position, Shape, Variant};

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
    /// Whether the brain has moved since it was last told of a stone.
    has_moved: bool,
}

impl Stones {
    pub(super) fn new(board: Shape) -> Stones {
        Stones { board, cells: vec![None; board.area()], has_moved: false }
    }

    /// The stones of `position`, in which `mover` is to move.
    pub(super) fn of(position: &Position, mover: Owner) -> Stones {
        let has_moved = mover == Owner::Opponent;
        let is_brains = |mark| (mark == Mark::after(position.ply())) != has_moved;
        let owner = |mark| if is_brains(mark) { Owner::Brain } else { Owner::Opponent };
        let cells = position.shape().cells().map(|cell| position.get(cell).map(owner)).collect();
        Stones { board: position.shape(), cells, has_moved }
    }

    pub(super) fn board(&self) -> Shape {
        self.board
    }

    pub(super) fn set(&mut self, cell: Cell, owner: Owner) {
        self.cells[self.board.index(cell)] = Some(owner);
        self.has_moved = owner == Owner::Brain;
    }

    pub(super) fn put(&mut self, [x, y]: [i64; 2], owner: Owner) -> Result<(), String> {
        match self.at([x, y])? {
            Some(_) => Err(format!("{x},{y} is already taken")),
            empty => {
                *empty = Some(owner);
                self.has_moved = false;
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
    pub(super) fn position(&self, variant: Variant) -> Result<Position, String> {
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
        even.with_colours(variant, brain_is_x).map_err(|error| match error {
            BoardError::WonEarlier(_) => "the game is over".into(),
            error => error.to_string(),
        })
    }

    /// What X may not take, if the counts say that it is X's turn.
    pub(super) fn forbidden_cells(&self, variant: Variant) -> Vec<Cell> {
        let position = self.with_colours(variant, !self.has_moved);
        position.map(|position| position.forbidden_cells().collect()).unwrap_or_default()
    }

    fn with_colours(&self, variant: Variant, brain_is_x: bool) -> Result<Position, BoardError> {
        let letter = |held: &Option<Owner>| match held {
            None => '.',
            Some(owner) if (*owner == Owner::Brain) == brain_is_x => 'x',
            Some(_) => 'o',
        };
        let text: String = self.cells.iter().map(letter).collect();
        Ok(Game::from_board(Some(variant.shape), variant.rule, &text)?.position().clone())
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
