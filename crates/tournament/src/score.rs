//! From results to Elo.
//!
//! The two games of an opening are not independent: a lopsided opening tends to give each side
//! one win. So the sample here is the pair, which scores 0, ½, 1, 1½ or 2 points.

use std::str::FromStr;

/// The normal quantile of a two-sided 95% interval.
pub(crate) const Z_95: f64 = 1.959_964;
/// What a pair can score, as a share of its two points.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The results of the first contestant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Games won.
    pub wins: u32,
    /// Games lost.
    pub losses: u32,
    /// Games drawn.
    pub draws: u32,
    /// How many whole pairs scored 0, ½, 1, 1½ and 2 points.
    pub pairs: [u32; 5],
}

/// A difference in strength. A figure is infinite where the games set no bound on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The difference that would give this score.
    pub difference: f64,
    /// The lower end of the 95% interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Score {
    /// Counts a game of 0, 1 or 2 half points. `first` is what the first game of the pair scored,
    /// if this is the second.
    pub(crate) fn add(&mut self, half_points: usize, first: Option<usize>) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
        if let Some(first) = first {
            self.pairs[first + half_points] += 1;
        }
    }

    /// How many games there were.
    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }

    /// The share of the points, from 0 to 1, once there is a game.
    pub fn share(&self) -> Option<f64> {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (self.games() > 0).then(|| points / f64::from(self.games()))
    }

    /// The difference in strength, once there is a whole pair.
    pub fn elo(&self) -> Option<Elo> {
        // A game whose pair is not whole counts too, so that this agrees with the share.
        let (mean, (_, variance_of_mean)) = self.share().zip(self.moments())?;
        let margin = Z_95 * variance_of_mean.sqrt();
        Some(Elo { difference: elo(mean), low: elo(mean - margin), high: elo(mean + margin) })
    }

    /// The mean share of the pairs, and the variance of that mean. One imaginary pair, spread over
    /// all five results, keeps a few equal results from passing for certainty.
    fn moments(&self) -> Option<(f64, f64)> {
        let counts = || self.pairs.into_iter().map(f64::from).zip(SHARES);
        let pairs: f64 = counts().map(|(count, _)| count).sum();
        let mean = counts().map(|(count, share)| count * share).sum::<f64>() / pairs;
        let squares: f64 = counts().map(|(n, share)| (n + 0.2) * (share - mean).powi(2)).sum();
        (pairs > 0.0).then(|| (mean, squares / (pairs + 1.0) / pairs))
    }
}

fn elo(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    400.0 * (share / (1.0 - share)).log10()
}

pub(crate) fn expected_share(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A sequential probability ratio test between two guesses at the difference in Elo. It errs one
/// time in twenty at either guess. As text it is the two guesses, as in `0,10`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

/// Which guess a test has settled on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The lower one: H0.
    Lower,
    /// The higher one: H1.
    Higher,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_439;

    /// The two guesses, the lower first.
    pub fn guesses(&self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// The log-likelihood ratio of the higher guess to the lower, by the normal approximation.
    pub fn ratio(&self, score: &Score) -> f64 {
        let Some((mean, variance_of_mean)) = score.moments() else { return 0.0 };
        let [low, high] = self.guesses().map(expected_share);
        (high - low) * (2.0 * mean - low - high) / (2.0 * variance_of_mean)
    }

    /// The decision, if there are enough games for one.
    pub fn decide(&self, score: &Score) -> Option<Decision> {
        let ratio = self.ratio(score);
        let decision = if ratio > 0.0 { Decision::Higher } else { Decision::Lower };
        (ratio.abs() >= Self::BOUND).then_some(decision)
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 2000.0);
        match text.split_once(',').map(|(low, high)| (number(low), number(high))) {
            Some((Some(elo0), Some(elo1))) if elo0 < elo1 => Ok(Sprt { elo0, elo1 }),
            _ => Err("give two differences in Elo within 2000, the lower first, as in 0,10"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_pairs(pairs: [u32; 5]) -> Score {
        let mut score = Score::default();
        for (half_points, count) in pairs.into_iter().enumerate() {
            let first = half_points / 2;
            for _ in 0..count {
                score.add(first, None);
                score.add(half_points - first, Some(first));
            }
        }
        score
    }

    /// Adds a pair of independent games with no draws, between players `difference` apart.
    fn play_pair(score: &mut Score, difference: f64, rng: &mut fastrand::Rng) {
        let [first, second] =
            [0; 2].map(|_| 2 * usize::from(rng.f64() < expected_share(difference)));
        score.add(first, None);
        score.add(second, Some(first));
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        let elo = of_pairs([0, 0, 50, 0, 50]).elo().unwrap();
        assert_eq!([elo.low, elo.difference, elo.high].map(f64::round), [148.0, 191.0, 240.0]);
    }

    #[test]
    fn an_odd_game_counts_in_the_elo_as_it_does_in_the_share() {
        let mut score = of_pairs([0, 1, 0, 0, 0]);
        score.add(2, None);
        assert_eq!((score.share(), score.elo().unwrap().difference), (Some(0.5), 0.0));
    }

    #[test]
    fn a_clean_sweep_has_a_lower_bound_only() {
        let elo = of_pairs([0, 0, 0, 0, 10]).elo().unwrap();
        assert!(elo.low.is_finite() && elo.low > 200.0);
        assert_eq!((elo.difference, elo.high), (f64::INFINITY, f64::INFINITY));
        assert_eq!(Score::default().elo(), None);
    }

    #[test]
    fn the_interval_holds_the_true_difference_nineteen_times_in_twenty() {
        let mut rng = fastrand::Rng::with_seed(1);
        let holds = |_: &u32| {
            let mut score = Score::default();
            (0..100).for_each(|_| play_pair(&mut score, 60.0, &mut rng));
            let elo = score.elo().unwrap();
            (elo.low..elo.high).contains(&60.0)
        };
        let held = (0..2_000).filter(holds).count();
        assert!((1_860..1_940).contains(&held), "{held}");
    }

    #[test]
    fn the_sequential_test_errs_about_one_time_in_twenty() {
        let test: Sprt = "0,40".parse().unwrap();
        let mut rng = fastrand::Rng::with_seed(2);
        for (truth, wrong) in [(0.0, Decision::Higher), (40.0, Decision::Lower)] {
            let errs = |_: &u32| {
                let mut score = Score::default();
                while test.decide(&score).is_none() {
                    play_pair(&mut score, truth, &mut rng);
                }
                test.decide(&score) == Some(wrong)
            };
            let errors = (0..500).filter(errs).count();
            assert!((10..40).contains(&errors), "{errors}");
        }
    }

    #[test]
    fn guesses_must_be_two_numbers_in_order() {
        for text in ["", "5", "10,0", "0,0", "0,inf", "NaN,1", "0,1,2"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
