//! Wins that need no choice of the other side's to be searched, and what it takes to avoid them.

use super::proof::Proof;
use super::search::Search;
use super::web::{Lines, Pairs, Web};
use crate::solver::bits::Bits;

/// With no threat against it, a side that makes two threats at once wins with its next move.
pub(super) fn win_by_fork<const N: usize>(web: &Web<N>, pairs: Pairs<N>) -> Option<Proof<N>> {
    let fork = web.lines(web.mover).forks(pairs).next()?;
    let zone = web.lines(web.mover.other()).cover(fork.cells, 2);
    Some(Proof::filled(web.mover, 2, Some(fork.cell), zone))
}

/// The moves that do not lose to a fork of `other`, and the cells of those forks. A move must spoil
/// every fork or make a threat of its own. A fork of three threats is spoiled only at its cell.
pub(super) fn answers_to_forks<const N: usize>(
    other: &Lines<N>,
    own: Pairs<N>,
) -> (Bits<N>, Bits<N>) {
    let (mut answers, mut forks) = (Bits::ALL, Bits::NONE);
    for fork in other.forks(other.pairs()) {
        answers &= if fork.cells.len() == 3 { fork.cells } else { Bits::one(fork.cell) };
        forks |= fork.cells;
    }
    (answers | own.forcing, forks)
}

impl<const N: usize> Search<'_, '_, N> {
    /// Looks for a win by an unbroken series of threats, starting on one of `cells`. Each later
    /// threat must be one that the one before made possible: not among `forcing`.
    pub(super) fn win_by_threats(
        &mut self,
        depth: usize,
        cells: Bits<N>,
        forcing: Bits<N>,
    ) -> Option<Proof<N>> {
        let web = self.web(depth);
        let mover = web.mover;
        // Only a cell on a line that lacks three marks can make a further threat possible.
        let mut leads_on = Bits::NONE;
        if !cells.is_empty() {
            for &line in &web.lines(mover).all {
                let rest = line.without_first().without_first();
                if !rest.is_empty() && !rest.has_several() {
                    leads_on |= line;
                }
            }
        }
        (cells & leads_on).iter().find_map(|cell| {
            let threaten = |search: &mut Self| {
                search.worker.visit().map_err(drop)?;
                let block = search.web(depth + 1).lines(mover).threats.first().ok_or(())?;
                let go_on =
                    |search: &mut Self| search.go_on_threatening(depth + 2, forcing).ok_or(());
                let proof = search.try_move(depth + 1, block, go_on)?;
                Ok::<_, ()>(search.forced(depth + 1, block, proof))
            };
            self.try_move(depth, cell, threaten).ok()
        })
    }

    fn go_on_threatening(&mut self, depth: usize, before: Bits<N>) -> Option<Proof<N>> {
        let web = self.web(depth);
        if !web.lines(web.mover.other()).threats.is_empty()
            || !web.lines(web.mover).threats.is_empty()
        {
            return None;
        }
        let pairs = web.lines(web.mover).pairs();
        win_by_fork(web, pairs)
            .or_else(|| self.win_by_threats(depth, pairs.forcing - before, pairs.forcing))
    }
}
