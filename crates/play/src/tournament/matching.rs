//! Pairing as many players as can be, by Edmonds' blossom algorithm.

use std::collections::VecDeque;

/// Each player's opponent, if they have one.
pub(super) struct Matching(Vec<Option<usize>>);

/// A breadth-first search for a path that leads from an unpaired player to another, and that takes
/// a new pair and an old one in turn. Swapping old for new along it pairs two more.
struct Search<'a> {
    mates: &'a [Option<usize>],
    /// From where each player was reached by a new pair.
    parent: Vec<Option<usize>>,
    /// A cycle of odd length, a blossom, is searched as one player: its base.
    base: Vec<usize>,
    queued: Vec<bool>,
    queue: VecDeque<usize>,
}

impl Matching {
    pub(super) fn empty(players: usize) -> Matching {
        Matching(vec![None; players])
    }

    pub(super) fn is_free(&self, player: usize) -> bool {
        self.0[player].is_none()
    }

    pub(super) fn pair(&mut self, a: usize, b: usize) {
        (self.0[a], self.0[b]) = (Some(b), Some(a));
    }

    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        let pair = |(a, b): (usize, &Option<usize>)| Some([a, b.filter(|&b| a < b)?]);
        self.0.iter().enumerate().filter_map(pair).collect()
    }

    /// Pairs as many of `among` as can be, with the earlier preferred. Whoever has an opponent keeps
    /// one, who must be of `among` too. Returns those who are left.
    pub(super) fn extend(
        &mut self,
        among: &[usize],
        may_meet: impl Fn(usize, usize) -> bool,
    ) -> Vec<usize> {
        for &root in among {
            if self.is_free(root) {
                self.augment(root, among, &may_meet);
            }
        }
        among.iter().copied().filter(|&player| self.is_free(player)).collect()
    }

    fn augment(&mut self, root: usize, among: &[usize], may_meet: impl Fn(usize, usize) -> bool) {
        let count = self.0.len();
        let mut search = Search {
            mates: &self.0,
            parent: vec![None; count],
            base: (0..count).collect(),
            queued: vec![false; count],
            queue: VecDeque::new(),
        };
        let (mut end, parent) = (search.run(root, among, may_meet), search.parent);
        while let Some((player, from)) = end.and_then(|player| Some((player, parent[player]?))) {
            end = self.0[from];
            self.pair(player, from);
        }
    }
}

impl Search<'_> {
    /// The unpaired player at the end of a path.
    fn run(
        &mut self,
        root: usize,
        among: &[usize],
        may_meet: impl Fn(usize, usize) -> bool,
    ) -> Option<usize> {
        self.visit(root);
        while let Some(from) = self.queue.pop_front() {
            for &to in among.iter().filter(|&&to| may_meet(from, to)) {
                if self.base[from] == self.base[to] || self.mates[from] == Some(to) {
                    continue;
                } else if self.queued[to] {
                    self.contract(from, to, among);
                } else if self.parent[to].is_none() {
                    self.parent[to] = Some(from);
                    let Some(mate) = self.mates[to] else { return Some(to) };
                    self.visit(mate);
                }
            }
        }
        None
    }

    fn visit(&mut self, player: usize) {
        if !std::mem::replace(&mut self.queued[player], true) {
            self.queue.push_back(player);
        }
    }

    /// Makes one player of the cycle that a pair of `a` and `b` closes.
    fn contract(&mut self, a: usize, b: usize, among: &[usize]) {
        let above_a: Vec<usize> = self.bases_above(a).collect();
        let Some(base) = self.bases_above(b).find(|it| above_a.contains(it)) else { return };
        let mut in_blossom = vec![false; self.base.len()];
        for (mut player, mut child) in [(a, b), (b, a)] {
            while self.base[player] != base
                && let Some(mate) = self.mates[player]
            {
                (in_blossom[self.base[player]], in_blossom[self.base[mate]]) = (true, true);
                self.parent[player] = Some(child);
                (child, player) = (mate, self.parent[mate].unwrap_or(base));
            }
        }
        for &player in among {
            if in_blossom[self.base[player]] {
                self.base[player] = base;
                self.visit(player);
            }
        }
    }

    /// The bases on the way from `player` back to the root.
    fn bases_above(&self, player: usize) -> impl Iterator<Item = usize> {
        let up = |&base: &usize| Some(self.base[self.parent[self.mates[base]?]?]);
        std::iter::successors(Some(self.base[player]), up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn most_pairs(players: &[usize], edges: &[Vec<bool>]) -> usize {
        let [first, rest @ ..] = players else { return 0 };
        let with = |&other: &usize| {
            let others: Vec<_> = rest.iter().copied().filter(|&it| it != other).collect();
            edges[*first][other].then(|| 1 + most_pairs(&others, edges))
        };
        rest.iter().filter_map(with).fold(most_pairs(rest, edges), usize::max)
    }

    #[test]
    fn it_finds_as_many_pairs_as_trying_every_way() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2_000 {
            let (count, density) = (rng.usize(1..=12), rng.f32() * 0.5);
            let mut edges = vec![vec![false; count]; count];
            for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let is_edge = rng.f32() < density;
                (edges[a][b], edges[b][a]) = (is_edge, is_edge);
            }
            let (players, mut matching) = (Vec::from_iter(0..count), Matching::empty(count));
            let left = matching.extend(&players, |a, b| edges[a][b]);
            let pairs = matching.pairs();
            assert!(pairs.iter().all(|&[a, b]| edges[a][b]));
            assert_eq!(
                (pairs.len(), 2 * pairs.len() + left.len()),
                (most_pairs(&players, &edges), count)
            );
        }
    }
}
