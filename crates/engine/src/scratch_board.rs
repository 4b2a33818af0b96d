//! A board on which either side may be given a mark at any time, to ask "what if?".
//!
//! A *threat* is an empty cell that would win. A *fork* is a move that makes two threats or more,
//! which no one mark can stop. A *trap* is a move that makes one threat, whose block is forbidden.

use noughts_rules::{Cell, Direction, Foul, Mark, Position, Shape};

use crate::terms::{Blocking, Terms};

#[derive(Clone, Debug)]
pub(crate) struct ScratchBoard {
    shape: Shape,
    terms: Terms,
    /// Its turn and its status mean nothing.
    marks: Position,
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
        let (shape, terms) = (position.shape(), Terms::of(position));
        ScratchBoard { shape, terms, marks: position.clone() }
    }

    #[must_use]
    pub(crate) fn with(&self, cell: Cell, mark: Mark) -> ScratchBoard {
        let mut next = self.clone();
        next.marks.toggle(cell, mark);
        next
    }

    fn get(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(cell)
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
        let flanks =
            || [-1 - back, 1 + on].map(|end| self.get(self.shape.step(cell, direction, end)?));
        let length = (back + 1 + on) as usize;
        length >= self.shape.k() && self.terms.wins(mark, length, flanks())
    }

    /// The directions in which `mark` would win by taking `cell`.
    pub(crate) fn winning_directions(
        &self,
        cell: Cell,
        mark: Mark,
    ) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.wins_along(cell, mark, direction))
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
        self.shape.cells().filter(|&cell| self.marks.wins_at(cell, mark)).collect()
    }

    /// Why `mark` may not take `cell`, and the cells of the lines that make it so.
    pub(crate) fn foul(&self, cell: Cell, mark: Mark) -> Option<(Foul, Vec<Cell>)> {
        self.marks.foul_by(cell, mark).map(|(foul, lines)| (foul, lines.concat()))
    }

    fn allowed_cells(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.empty_cells().filter(move |&cell| self.foul(cell, mark).is_none())
    }

    /// The moves of the other side's that stop all of the threats of `mark`, which has some.
    pub(crate) fn blocks(&self, mark: Mark) -> Vec<Cell> {
        let (threats, mut trial) = (self.threats(mark), self.marks.clone());
        let stops_all = |&cell: &Cell| {
            trial.toggle(cell, mark.other());
            let stopped = !threats.iter().any(|&threat| trial.wins_at(threat, mark));
            trial.toggle(cell, mark.other());
            stopped && self.foul(cell, mark.other()).is_none()
        };
        self.empty_cells().filter(stops_all).collect()
    }

    /// Whether the other side has to move, and no move stops all of the threats of `mark`.
    pub(crate) fn is_unstoppable(&self, mark: Mark) -> bool {
        self.blocks(mark).is_empty() && self.allowed_cells(mark.other()).next().is_some()
    }

    /// The cells at which `mark`, having no threat now, would make a fork.
    pub(crate) fn forks(&self, mark: Mark) -> Vec<Cell> {
        let is_plain = self.terms.blocking == Blocking::Plain;
        let mut forks = self.threat_makers(mark, |threats| threats >= 2);
        forks.retain(|&cell| is_plain || self.with(cell, mark).is_unstoppable(mark));
        forks
    }

    /// The cells at which `mark`, having no threat now, would set a trap.
    pub(crate) fn traps(&self, mark: Mark) -> Vec<Cell> {
        if !self.terms.has_fouls(mark.other()) {
            return Vec::new();
        }
        let mut traps = self.threat_makers(mark, |threats| threats == 1);
        traps.retain(|&cell| self.with(cell, mark).is_unstoppable(mark));
        traps
    }

    /// The moves with which `mark` would make a number of threats that `is_wanted`.
    fn threat_makers(&self, mark: Mark, is_wanted: impl Fn(usize) -> bool) -> Vec<Cell> {
        let mut trial = self.clone();
        let mut threats = |cell: Cell| {
            trial.marks.toggle(cell, mark);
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
            trial.marks.toggle(cell, mark);
            threats
        };
        self.allowed_cells(mark).filter(|&cell| is_wanted(threats(cell))).collect()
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
        let flanks = [-1, k as isize].map(|end| at(end).flatten());
        let length = k + flanks.iter().filter(|&&flank| flank == Some(mark)).count();
        self.terms.wins(mark, length, flanks).then_some(Line { first, direction, held })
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
