//! A board on which either side may be given a mark at any time, to ask "what if?".
//!
//! A *threat* is an empty cell that would win. A *fork* is a move that makes two threats or more.

use noughts_rules::{Cell, Direction, Mark, Position, Shape};

use crate::terms::Terms;

#[derive(Clone, Debug)]
pub(crate) struct ScratchBoard {
    shape: Shape,
    terms: Terms,
    marks: Vec<Option<Mark>>,
}

/// k cells in a row that one side can still fill.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    first: Cell,
    pub(crate) direction: Direction,
    /// How many of them it holds.
    pub(crate) held: usize,
}

impl ScratchBoard {
    pub(crate) fn of(position: &Position) -> ScratchBoard {
        let shape = position.shape();
        let marks = shape.cells().map(|cell| position.get(cell)).collect();
        ScratchBoard { shape, terms: Terms::of(position), marks }
    }

    #[must_use]
    pub(crate) fn with(&self, cell: Cell, mark: Mark) -> ScratchBoard {
        let mut next = self.clone();
        next.marks[self.shape.index(cell)] = Some(mark);
        next
    }

    fn get(&self, cell: Cell) -> Option<Mark> {
        self.marks[self.shape.index(cell)]
    }

    fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self.get(cell).is_none())
    }

    /// How many of `mark`'s marks follow `cell` unbroken, forwards (1) or backwards (-1).
    fn reach(&self, cell: Cell, mark: Mark, direction: Direction, way: isize) -> isize {
        let holds = |steps: &isize| {
            let cell = self.shape.step(cell, direction, way * steps);
            cell.is_some_and(|cell| self.get(cell) == Some(mark))
        };
        (1..).take_while(holds).count() as isize
    }

    fn wins_along(&self, cell: Cell, mark: Mark, direction: Direction) -> bool {
        let [back, on] = [-1, 1].map(|way| self.reach(cell, mark, direction, way));
        self.terms.wins((back + 1 + on) as usize)
    }

    /// The directions in which `mark` would win by taking `cell`.
    pub(crate) fn winning_directions(
        &self,
        cell: Cell,
        mark: Mark,
    ) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.wins_along(cell, mark, direction))
    }

    fn wins_at(&self, cell: Cell, mark: Mark) -> bool {
        self.winning_directions(cell, mark).next().is_some()
    }

    /// Every cell of the runs that `mark` would make by taking any one of `cells`.
    pub(crate) fn runs_at(&self, cells: &[Cell], mark: Mark) -> Vec<Cell> {
        let mut lines = Vec::new();
        for &cell in cells {
            for direction in self.winning_directions(cell, mark) {
                let [back, on] = [-1, 1].map(|way| self.reach(cell, mark, direction, way));
                lines
                    .extend((-back..=on).flat_map(|steps| self.shape.step(cell, direction, steps)));
            }
        }
        lines
    }

    pub(crate) fn threats(&self, mark: Mark) -> Vec<Cell> {
        self.empty_cells().filter(|&cell| self.wins_at(cell, mark)).collect()
    }

    /// The cells at which `mark`, having no threat now, would make a fork.
    pub(crate) fn forks(&self, mark: Mark) -> Vec<Cell> {
        let mut trial = self.clone();
        let mut is_fork = |cell: Cell| {
            trial.marks[self.shape.index(cell)] = Some(mark);
            // A new threat lies just past one end of a run through the new mark.
            let ends =
                Direction::ALL.into_iter().flat_map(|direction| [(direction, -1), (direction, 1)]);
            let is_threat = |&(direction, way): &(Direction, isize)| {
                let steps = way * (self.reach(cell, mark, direction, way) + 1);
                let end = self.shape.step(cell, direction, steps);
                end.is_some_and(|end| {
                    self.get(end).is_none() && trial.wins_along(end, mark, direction)
                })
            };
            let threats = ends.filter(is_threat).count();
            trial.marks[self.shape.index(cell)] = None;
            threats >= 2
        };
        self.empty_cells().filter(|&cell| is_fork(cell)).collect()
    }

    /// The lines through `cell` that `mark` can still win with.
    pub(crate) fn lines_through(&self, cell: Cell, mark: Mark) -> impl Iterator<Item = Line> {
        let k = self.shape.k() as isize;
        Direction::ALL.into_iter().flat_map(move |direction| {
            let firsts = (1 - k..=0).flat_map(move |steps| self.shape.step(cell, direction, steps));
            firsts.flat_map(move |first| self.line(first, direction, mark))
        })
    }

    /// The line that starts at `first`, if `mark` can still win with it.
    fn line(&self, first: Cell, direction: Direction, mark: Mark) -> Option<Line> {
        let k = self.shape.k();
        let at = |steps| self.shape.step(first, direction, steps).map(|cell| self.get(cell));
        at(k as isize - 1)?;
        let mut held = 0;
        for holder in (0..k as isize).flat_map(at).flatten() {
            held += (holder == mark).then_some(1)?;
        }
        let flanks = [-1, k as isize].into_iter().filter(|&end| at(end) == Some(Some(mark)));
        self.terms.wins(k + flanks.count()).then_some(Line { first, direction, held })
    }

    /// For each cell in reading order, the sum of `worth` over the lines through it that either side
    /// can still win with. `worth` gets the side, and how many of the line's cells it holds.
    pub(crate) fn promise(&self, worth: impl Fn(Mark, usize) -> u64) -> Vec<u64> {
        let mut promise = vec![0; self.shape.area()];
        let starts = self.shape.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way)));
        for (first, direction) in starts {
            for mark in Mark::BOTH {
                let Some(line) = self.line(first, direction, mark) else { continue };
                let worth = worth(mark, line.held);
                self.cells_of(line).for_each(|cell| promise[self.shape.index(cell)] += worth);
            }
        }
        promise
    }

    pub(crate) fn cells_of(&self, line: Line) -> impl Iterator<Item = Cell> {
        let steps = 0..self.shape.k() as isize;
        steps.flat_map(move |steps| self.shape.step(line.first, line.direction, steps))
    }
}
