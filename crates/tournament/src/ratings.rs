//! From the results of many players to the Elo of each.
//!
//! The ratings are those under which the results are likeliest (the Bradley-Terry model), found by
//! Newton's method. The curvature there gives their variances.

use std::f64::consts::LN_10;

use crate::Elo;
use crate::score::Z_95;

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const MOST_STEPS: usize = 100;

/// Each player's Elo against the mean of all. `points[a][b]` is what `a` scored against `b`.
///
/// Every player is given one more game, a draw that is spread over all the opponents, so that
/// someone who has won or lost every game still has a rating.
pub fn ratings(points: &[Vec<f64>]) -> Vec<Elo> {
    let count = points.len();
    let prior = 0.5 / (count.max(2) - 1) as f64;
    let (mut logits, mut covariance) = (vec![0.0; count], Vec::new());
    for _ in 0..MOST_STEPS {
        // Only differences can be known. Adding 1 / count throughout pins the mean at zero.
        let mut curvature = vec![vec![1.0 / count as f64; count]; count];
        let mut surplus = vec![0.0; count];
        for (a, b) in
            (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b)
        {
            let games = points[a][b] + points[b][a] + 2.0 * prior;
            let expected = 1.0 / (1.0 + f64::exp(logits[b] - logits[a]));
            surplus[a] += points[a][b] + prior - games * expected;
            curvature[a][a] += games * expected * (1.0 - expected);
            curvature[a][b] -= games * expected * (1.0 - expected);
        }
        covariance = inverse(curvature);
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum::<f64>();
        let steps: Vec<f64> = covariance.iter().map(step).collect();
        let longest = steps.iter().fold(0.0, |most, step| step.abs().max(most));
        // A long step could overshoot.
        logits.iter_mut().zip(steps).for_each(|(logit, step)| *logit += step / longest.max(1.0));
        if longest < 1e-6 {
            break;
        }
    }
    let rate = |player: usize| {
        let margin =
            Z_95 * ELO_PER_LOGIT * (covariance[player][player] - 1.0 / count as f64).sqrt();
        let difference = ELO_PER_LOGIT * logits[player];
        Elo { difference, low: difference - margin, high: difference + margin }
    };
    (0..count).map(rate).collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no exchange of rows.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|value| *value /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&pivot_row).for_each(|(value, by)| *value -= factor * by);
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo_and_a_clean_sweep_is_finite() {
        let rated = ratings(&[vec![0.0, 3000.0], vec![1000.0, 0.0]]);
        assert_eq!((rated[0].difference - rated[1].difference).round(), 191.0);
        let swept = ratings(&[vec![0.0, 9e3, 9e3], vec![0.0, 0.0, 9e3], vec![0.0; 3]]);
        assert!(
            swept[0].high.is_finite()
                && swept[0].difference > 1000.0
                && swept[1].difference.abs() < 1.0
        );
    }

    #[test]
    fn the_intervals_hold_the_true_ratings_nineteen_times_in_twenty() {
        const TRUTH: [f64; 5] = [-250.0, -100.0, 0.0, 50.0, 300.0];
        let (mut rng, mut held) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..400 {
            let mut points = vec![vec![0.0; 5]; 5];
            for (a, b) in (0..5).flat_map(|a| (0..a).map(move |b| (a, b))).cycle().take(200) {
                let wins = rng.f64() < crate::score::expected_share(TRUTH[a] - TRUTH[b]);
                *if wins { &mut points[a][b] } else { &mut points[b][a] } += 1.0;
            }
            held += ratings(&points)
                .iter()
                .zip(TRUTH)
                .filter(|(elo, truth)| (elo.low..elo.high).contains(truth))
                .count();
        }
        assert!((1_860..1_950).contains(&held), "{held}");
    }
}
