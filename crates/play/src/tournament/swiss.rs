//! The Swiss system.
//!
//! Two rules are never broken: no pair meets twice, and nobody has a second bye. A round is found
//! whenever they allow one. Within them, players on equal points meet, and X is shared out.

use std::cmp::Reverse;

use fastrand::Rng;

use super::Round;
use super::history::History;
use super::matching::Matching;

/// Only a small field can run out of opponents, and only in its last few rounds.
const SMALL_FIELD: usize = 32;
const LOOK_AHEAD: usize = 6;
/// How many times the rounds ahead are paired at random before they are taken for a dead end.
const TRIALS: usize = 24;

/// The best round that leaves a way to pair `rounds_after` more, or else the best.
pub(super) fn pair(history: &History, rounds_after: usize, rng: &mut Rng) -> Option<Round> {
    let mut ranked = history.present.clone();
    rng.shuffle(&mut ranked);
    ranked.sort_by_key(|&player| Reverse(history.half_points[player]));
    let best = best_round(history, &ranked)?;
    if ranked.len() > SMALL_FIELD || lasts(history, &best, rounds_after, rng) {
        return Some(best);
    }
    let without = |&pair: &[usize; 2]| {
        let mut history = history.clone();
        history.meet(pair);
        best_round(&history, &ranked)
    };
    let other = best
        .pairs
        .iter()
        .rev()
        .filter_map(without)
        .find(|it| lasts(history, it, rounds_after, rng));
    other.or(Some(best))
}

/// The bye goes to the lowest player without whom the rest can be paired.
fn best_round(history: &History, ranked: &[usize]) -> Option<Round> {
    let round = |bye: Option<usize>| {
        let players: Vec<_> = ranked.iter().copied().filter(|&it| Some(it) != bye).collect();
        let mut pairs = by_score_groups(history, &players).filter(|pairs| !pairs.is_empty())?;
        while exchange_opponents(history, &mut pairs) {}
        pairs.sort_by_key(|&[a, b]| Reverse(history.half_points[a] + history.half_points[b]));
        let pairs = pairs.into_iter().map(|pair| history.give_marks(pair)).collect();
        Some(Round { pairs, byes: bye.into_iter().collect() })
    };
    if ranked.len().is_multiple_of(2) {
        return round(None);
    }
    ranked
        .iter()
        .rev()
        .filter(|&&player| !history.had_bye[player])
        .find_map(|&bye| round(Some(bye)))
}

/// Pairs as many as it can in each group of equal points, from the top; the rest float down to the
/// next. Any who are left at the bottom are fitted in by breaking up the lowest pairs that will do.
fn by_score_groups(history: &History, ranked: &[usize]) -> Option<Vec<[usize; 2]>> {
    let may_meet = |a, b| history.may_meet(a, b);
    let (mut matching, mut group) = (Matching::empty(history.entrants()), Vec::new());
    for equals in ranked.chunk_by(|&a, &b| history.half_points[a] == history.half_points[b]) {
        group.extend(equals);
        for &a in &group {
            let free = group
                .iter()
                .filter(|&&b| matching.is_free(a) && matching.is_free(b) && may_meet(a, b));
            if let Some(&b) = free.min_by_key(|&&b| cost(history, [a, b])) {
                matching.pair(a, b);
            }
        }
        group = matching.extend(&group, may_meet);
    }
    let lowest_first: Vec<_> = ranked.iter().rev().copied().collect();
    matching.extend(&lowest_first, may_meet).is_empty().then(|| matching.pairs())
}

/// Has any two pairs change opponents where that costs less, and says whether some did.
fn exchange_opponents(history: &History, pairs: &mut [[usize; 2]]) -> bool {
    let mut improved = false;
    for second in 0..pairs.len() {
        for first in 0..second {
            let ([a, b], [c, d]) = (pairs[first], pairs[second]);
            for [one, other] in [[[a, c], [b, d]], [[a, d], [b, c]]] {
                if history.may_meet(one[0], one[1])
                    && history.may_meet(other[0], other[1])
                    && cost(history, one) + cost(history, other)
                        < cost(history, pairs[first]) + cost(history, pairs[second])
                {
                    (pairs[first], pairs[second], improved) = (one, other, true);
                }
            }
        }
    }
    improved
}

/// Worst is to give someone one mark three times more than the other. Next comes a gap in points,
/// and least, that both are due the same mark.
fn cost(history: &History, [a, b]: [usize; 2]) -> u64 {
    let gap = u64::from(history.half_points[a].abs_diff(history.half_points[b]));
    let (balance, other) = (history.balance[a], history.balance[b]);
    let clash = if balance * other > 0 { balance.abs().min(other.abs()) } else { 0 };
    16 * gap * gap + [0, 1, 1 << 24][clash.min(2) as usize]
}

/// Whether so many more rounds can follow `round`, or as many as anyone has opponents for.
fn lasts(history: &History, round: &Round, rounds: usize, rng: &mut Rng) -> bool {
    let mut after = history.clone();
    round.pairs.iter().for_each(|&pair| after.meet(pair));
    round.byes.iter().for_each(|&player| after.had_bye[player] = true);
    // In an odd field, a bye is a game against one player more.
    let (mut players, nobody) = (after.present.clone(), after.entrants());
    let has_byes = !round.byes.is_empty();
    players.extend(has_byes.then_some(nobody));
    let choices = |&player: &usize| {
        after.opponents_left(player) + usize::from(has_byes && !after.had_bye[player])
    };
    let rounds = after.present.iter().map(choices).fold(rounds.min(LOOK_AHEAD), usize::min);
    (0..TRIALS).any(|_| {
        let mut ahead = after.clone();
        (0..rounds).all(|_| {
            rng.shuffle(&mut players);
            let mut matching = Matching::empty(nobody + 1);
            let left = matching.extend(&players, |a, b| match a.max(b) == nobody {
                true => a != b && !ahead.had_bye[a.min(b)],
                false => ahead.may_meet(a, b),
            });
            for [a, b] in matching.pairs() {
                if b == nobody { ahead.had_bye[a] = true } else { ahead.meet([a, b]) }
            }
            left.is_empty()
        })
    })
}
