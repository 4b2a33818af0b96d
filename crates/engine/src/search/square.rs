//! Cells as indices into a grid 32 wide, and sets of them.

use noughts_rules::{Cell, Direction};

use super::pattern::bits;

/// The length of an array that any square can index.
pub(super) const SQUARES: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Square(u16);

impl Square {
    /// Keeps the low ten bits.
    #[inline(always)]
    pub(super) fn from_index(index: usize) -> Square {
        Square((index % SQUARES) as u16)
    }

    #[inline(always)]
    pub(super) fn new(column: u32, row: u32) -> Square {
        Square((row * 32 + column) as u16)
    }

    /// The remainder changes nothing, and spares a bounds check.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % SQUARES
    }

    #[inline(always)]
    pub(super) fn column(self) -> u32 {
        u32::from(self.0 % 32)
    }

    #[inline(always)]
    pub(super) fn row(self) -> u32 {
        u32::from(self.0 / 32 % 32)
    }

    /// Which of the board's rays in `direction` runs through here, below 64, and the square's bit
    /// on that ray.
    #[inline(always)]
    pub(super) fn on_ray(self, direction: Direction) -> (usize, u32) {
        let (column, row) = (self.column(), self.row());
        let (ray, bit) = match direction {
            Direction::Row => (row, column),
            Direction::Column => (column, row),
            Direction::Diagonal => (31 + column - row, row),
            Direction::AntiDiagonal => (column + row, row),
        };
        (ray as usize, bit)
    }

    /// The square at `bit` of the ray through here.
    #[inline(always)]
    pub(super) fn along(self, direction: Direction, bit: u32) -> Square {
        self.step(direction, bit as isize - self.on_ray(direction).1 as isize)
    }

    /// Wraps round, so that a path may pass through squares that are off the board.
    #[inline(always)]
    pub(super) fn step(self, direction: Direction, steps: isize) -> Square {
        let (right, down) = direction.step();
        Square((self.0 as isize + steps * (down * 32 + right)) as u16)
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.column() as usize, self.row() as usize).expect("squares lie on the board")
    }
}

impl From<Cell> for Square {
    fn from(cell: Cell) -> Square {
        Square::new(cell.column() as u32, cell.row() as u32)
    }
}

/// A set that is quick to walk when it is nearly empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SquareSet {
    words: [u64; SQUARES / 64],
    /// A bit for each word that is not zero.
    used: u16,
}

impl SquareSet {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.used == 0
    }

    #[cfg(any(test, feature = "training"))]
    pub(super) fn contains(&self, square: Square) -> bool {
        self.words[square.index() / 64] >> (square.index() % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, square: Square) {
        self.words[square.index() / 64] |= 1 << (square.index() % 64);
        self.used |= 1 << (square.index() / 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, square: Square) {
        let word = square.index() / 64;
        self.words[word] &= !(1 << (square.index() % 64));
        self.used &= !(u16::from(self.words[word] == 0) << word);
    }

    /// Keeps the squares that are in `other` too.
    pub(super) fn intersect(&mut self, other: &SquareSet) {
        for word in bits(self.used) {
            self.words[word as usize] &= other.words[word as usize];
            self.used &= !(u16::from(self.words[word as usize] == 0) << word);
        }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = Square> + '_ {
        let (mut used, mut word, mut base) = (self.used, 0, 0);
        std::iter::from_fn(move || {
            if word == 0 {
                let next = (used != 0).then(|| used.trailing_zeros() as usize)?;
                (used, word, base) = (used & (used - 1), self.words[next], next * 64);
            }
            let square = Square::from_index(base + word.trailing_zeros() as usize);
            word &= word - 1;
            Some(square)
        })
    }
}

impl Extend<Square> for SquareSet {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

impl FromIterator<Square> for SquareSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> SquareSet {
        let mut set = SquareSet::default();
        set.extend(squares);
        set
    }
}
