/// A player's place, which they keep when the marks change hands. Clocks and scores go by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Holds X in the first game.
    First,
    /// Holds O in the first game.
    Second,
}

impl Seat {
    /// Both, in the order of their indices.
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    /// The opponent's.
    #[must_use]
    pub const fn other(self) -> Seat {
        Seat::BOTH[1 - self.index()]
    }

    /// 0 or 1, to index a pair.
    pub const fn index(self) -> usize {
        self as usize
    }
}
