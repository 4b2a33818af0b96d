use noughts_rules::Outcome;

/// The results of a run of games between the same two players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeriesScore {
    /// The wins of each player.
    pub wins: [u32; 2],
    /// The drawn games.
    pub draws: u32,
}

impl SeriesScore {
    /// The same score, with the two players changing places if `swap` is set.
    #[must_use]
    pub fn swapped_if(self, swap: bool) -> SeriesScore {
        let [first, second] = self.wins;
        if swap { SeriesScore { wins: [second, first], ..self } } else { self }
    }

    /// Counts `games` more, or fewer, that ended as `result`, in a score that has X first.
    #[must_use]
    pub fn counting(mut self, games: i32, result: Option<Outcome>) -> SeriesScore {
        let count = match result {
            None => return self,
            Some(Outcome::Win(mark)) => &mut self.wins[mark.index()],
            Some(Outcome::Draw) => &mut self.draws,
        };
        *count = count.saturating_add_signed(games);
        self
    }
}
