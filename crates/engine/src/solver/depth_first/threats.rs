//! Wins that need no choice of the other side's to be searched, and what it takes to avoid them.

use super::hypergraph::{Hypergraph, Lines, Pairs};
use super::proof::ZonedProof;
use super::search::Search;
use crate::solver::bits::Bits;

/// With no threat against it, a side that makes two threats at once wins with its next move.
pub(super) fn win_by_fork<const N: usize>(
    graph: &Hypergraph<N>,
    pairs: Pairs<N>,
) -> Option<ZonedProof<N>> {
    let fork = graph.lines(graph.mover).forks(pairs).next()?;
    let zone = graph.lines(graph.mover.other()).cover(fork.cells, 2);
    Some(ZonedProof::filled(graph.mover, 2, Some(fork.cell), zone))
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
    /// Looks for a win by a threat sequence, starting on one of `cells`. Each later
    /// threat must be one that the one before made possible: not among `forcing`.
    pub(super) fn win_by_threats(
        &mut self,
        depth: usize,
        cells: Bits<N>,
        forcing: Bits<N>,
    ) -> Option<ZonedProof<N>> {
        let graph = self.graph(depth);
        let mover = graph.mover;
        // Only a cell on a line that lacks three marks can make a further threat possible.
        let mut leads_on = Bits::NONE;
        if !cells.is_empty() {
            for &line in &graph.lines(mover).all {
                let rest = line.without_first().without_first();
                if !rest.is_empty() && !rest.has_several() {
                    leads_on |= line;
                }
            }
        }
        (cells & leads_on).iter().find_map(|cell| {
            let threaten = |search: &mut Self| {
                search.worker.visit().map_err(drop)?;
                let block = search.graph(depth + 1).lines(mover).threats.first().ok_or(())?;
                let go_on =
                    |search: &mut Self| search.go_on_threatening(depth + 2, forcing).ok_or(());
                let proof = search.try_move(depth + 1, block, go_on)?;
                Ok::<_, ()>(search.forced(depth + 1, block, proof))
            };
            self.try_move(depth, cell, threaten).ok()
        })
    }

    fn go_on_threatening(&mut self, depth: usize, before: Bits<N>) -> Option<ZonedProof<N>> {
        let graph = self.graph(depth);
        if !graph.lines(graph.mover.other()).threats.is_empty()
            || !graph.lines(graph.mover).threats.is_empty()
        {
            return None;
        }
        let pairs = graph.lines(graph.mover).pairs();
        win_by_fork(graph, pairs)
            .or_else(|| self.win_by_threats(depth, pairs.forcing - before, pairs.forcing))
    }
}
