//! Everyone against everyone: by a fixed schedule, for as long as nobody comes late.

use std::cmp::Reverse;

use super::Round;
use super::history::History;
use super::matching::Matching;

/// The rounds that it takes for so many to meet each other.
pub(super) fn length(players: usize) -> usize {
    if players < 2 { 0 } else { (players - 1) | 1 }
}

/// At least this many rounds are still to come.
pub(super) fn rounds_left(history: &History) -> usize {
    let games =
        history.present.iter().map(|&player| history.opponents_left(player)).max().unwrap_or(0);
    if games == 0 { 0 } else { games.max(length(history.starters).saturating_sub(history.rounds)) }
}

pub(super) fn pair(history: &History) -> Option<Round> {
    let pairs = scheduled(history).unwrap_or_else(|| catching_up(history));
    let is_paired = |player: &usize| pairs.iter().any(|pair| pair.contains(player));
    let byes = history.present.iter().copied().filter(|player| !is_paired(player)).collect();
    (!pairs.is_empty()).then_some(Round { pairs, byes })
}

/// The circle method. Of an odd number of players, `a` and `b` meet in round `a + b`, counted round
/// the circle. Whoever would meet themselves meets the one player more, if there is one.
fn scheduled(history: &History) -> Option<Vec<[usize; 2]>> {
    let (round, circle) = (history.rounds, length(history.starters));
    if round >= circle || history.present.iter().any(|&player| player >= history.starters) {
        return None;
    }
    let pair = |a: usize| match (round + circle - a) % circle {
        b if b == a => Some(if round.is_multiple_of(2) { [a, circle] } else { [circle, a] }),
        b => (a < b).then(|| if (b - a).is_multiple_of(2) { [b, a] } else { [a, b] }),
    };
    let can_play = |&[a, b]: &[usize; 2]| {
        history.present.contains(&a) && history.present.contains(&b) && history.may_meet(a, b)
    };
    Some((0..circle).filter_map(pair).filter(can_play).collect::<Vec<_>>())
        .filter(|pairs| !pairs.is_empty())
}

/// As many games as there can be, and first for those who have most left to play.
fn catching_up(history: &History) -> Vec<[usize; 2]> {
    let mut players = history.present.clone();
    players.sort_by_cached_key(|&player| Reverse(history.opponents_left(player)));
    let mut matching = Matching::empty(history.entrants());
    matching.extend(&players, |a, b| history.may_meet(a, b));
    matching.pairs().into_iter().map(|pair| history.give_marks(pair)).collect()
}
