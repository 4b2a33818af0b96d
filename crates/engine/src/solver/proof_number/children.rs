//! How the proof numbers of a position's moves add up to its own.

use super::guess::NO_TOLL;
use super::numbers::{INFINITE, LARGEST_FINITE, ProofNumbers};
use crate::solver::key::Key;
use crate::solver::thread_pool::Worker;

/// What a defence that waits adds to the work of a proof.
const WAITING_WORK: u32 = 12;
/// What each attack but the hardest adds to the work of a disproof. Attacks transpose into each
/// other so often that a true sum would count the same work many times over.
const FURTHER_ATTACK_WORK: u32 = 2;

/// A move to try, with what is known or guessed of the position after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    /// `None` is a pass.
    pub(super) cell: Option<usize>,
    pub(super) key: Key,
    pub(super) numbers: ProofNumbers,
    pub(super) toll: u32,
    /// Whether it is a defence that most likely changes nothing, and so waits for the others.
    pub(super) waits: bool,
}

impl Child {
    /// The work left for the mover to succeed by this move, toll included, and for it to fail.
    pub(super) fn work(&self, attacks: bool) -> (u32, u32) {
        let (succeed, fail) = self.numbers.seen_by(attacks);
        let tolled = u64::from(succeed) * u64::from(self.toll) / u64::from(NO_TOLL);
        (tolled.clamp(1, LARGEST_FINITE.into()) as u32, fail)
    }

    /// The least work that comes to `work` with the toll.
    pub(super) fn before_toll(&self, work: u32) -> u32 {
        let untolled = (u64::from(work) * u64::from(NO_TOLL)).div_ceil(self.toll.into());
        if work > LARGEST_FINITE { INFINITE } else { untolled.min(INFINITE.into()) as u32 }
    }
}

/// What the children of a position add up to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    pub(super) numbers: ProofNumbers,
    /// The child to work on, or the move that goes with settled numbers.
    pub(super) best: Option<usize>,
    /// The work left for the mover to succeed by the next best child.
    pub(super) rival: u32,
}

/// The numbers of a position, if its children settle it. No estimate enters here.
pub(super) fn settle(children: &[Child], attacks: bool, others_lose_in: u16) -> Option<Survey> {
    let wins_in = |&at: &usize| children[at].numbers.wins_in;
    let succeeds =
        |at: &usize| children[*at].numbers.is_settled() && wins_in(at).is_some() == attacks;
    let best = (0..children.len()).filter(succeeds).min_by_key(wins_in).or_else(|| {
        let all_fail = children.iter().all(|child| child.numbers.is_settled());
        all_fail.then(|| (0..children.len()).max_by_key(wins_in))?
    });
    if best.is_none() && !children.is_empty() {
        return None;
    }
    let numbers = match best.map(|at| wins_in(&at)) {
        Some(Some(moves)) if attacks => ProofNumbers::won(moves + 1),
        Some(Some(moves)) => ProofNumbers::won(moves.max(others_lose_in)),
        Some(None) | None => ProofNumbers::HELD,
    };
    Some(Survey { numbers, best, rival: INFINITE })
}

/// The estimates for a position that its children leave open.
pub(super) fn estimate(children: &[Child], attacks: bool, worker: &Worker) -> Survey {
    let open = || children.iter().enumerate().filter(|(_, child)| !child.numbers.is_settled());
    let some_urgent = open().any(|(_, child)| !child.waits);
    let (mut best, mut least, mut rival) = (None, INFINITE, INFINITE);
    let (mut succeed, mut fail, mut hardest) = (INFINITE, 0u32, 0);
    for (at, child) in open() {
        if child.waits && some_urgent {
            fail = fail.saturating_add(WAITING_WORK);
            continue;
        }
        let (own, share) = child.work(attacks);
        succeed = succeed.min(own);
        fail = fail.saturating_add(if attacks { FURTHER_ATTACK_WORK } else { share });
        hardest = hardest.max(share);
        // Workers spread out by making each other's moves look harder.
        let rank = if worker.is_claimed(child.key.1) { 3 * own } else { own };
        if rank < least {
            (best, rival, least) = (Some(at), least, rank);
        } else {
            rival = rival.min(rank);
        }
    }
    let numbers = if attacks {
        ProofNumbers::open(succeed, hardest + fail - FURTHER_ATTACK_WORK)
    } else {
        ProofNumbers::open(fail, succeed)
    };
    Survey { numbers, best, rival }
}
