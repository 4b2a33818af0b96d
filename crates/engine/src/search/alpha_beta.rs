//! The principal-variation search below the root.

use super::cache::Judgement;
use super::evaluator::LOGIT_ONE;
use super::picker::Picker;
use super::score::{self, INFINITE, Score};
use super::spot::Threat;
use super::square::Square;
use super::threats::Tactics;
use super::transposition::{Bound, Entry};
use super::tuning::{Depth, PLY};
use super::worker::Worker;

/// No line is followed further than this, which bounds the stack.
const MAX_HEIGHT: usize = 128;
/// The least depth at which threads share out the moves of a position.
const SHARED_DEPTH: Depth = 3 * PLY;

/// What is expected of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It lies on the principal variation, and needs an exact score.
    Pv,
    /// Some move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

impl Kind {
    /// The kind of the first child.
    fn next(self) -> Kind {
        match self {
            Kind::Pv => Kind::Pv,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        }
    }
}

/// A question to the search: where does the score lie, relative to `alpha` and `beta`?
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) kind: Kind,
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
}

impl Node {
    fn child(self, depth: Depth) -> Node {
        Node { kind: self.kind.next(), alpha: -self.beta, beta: -self.alpha, depth }
    }

    /// The child that only asks whether a move passes alpha.
    fn scout(self, kind: Kind, depth: Depth) -> Node {
        Node { kind, alpha: -self.alpha - 1, beta: -self.alpha, depth }
    }
}

/// A move's place in the order of its position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rank {
    /// How many moves were tried before it.
    pub(super) tried: i32,
    /// How far its rating lies below the top one.
    pub(super) gap: i32,
}

impl Worker<'_> {
    fn search(&mut self, mut node: Node) -> Score {
        match self.tactics() {
            Tactics::Settled(score) => return score,
            _ if self.stopped || self.board.height() >= MAX_HEIGHT => return 0,
            Tactics::MustBlock(block) => return self.search_block(node, block),
            Tactics::TwoBlocks([gap, flank]) => {
                let score = self.search_block(node, gap);
                if score >= node.beta {
                    return score;
                }
                // The flank is seldom better, and at full depth each four would double the work.
                let (alpha, depth) = (node.alpha.max(score), node.depth - PLY);
                return score.max(self.search_block(Node { alpha, depth, ..node }, flank));
            }
            Tactics::Open => {}
        }
        // `tactics` has seen every quicker end.
        node.alpha = node.alpha.max(-score::win_at(self.board.ply() + 4));
        node.beta = node.beta.min(score::win_at(self.board.ply() + 5));
        if node.alpha >= node.beta {
            return node.alpha;
        }
        if node.depth <= 0 {
            let (judgement, estimate) = self.estimate();
            return if estimate >= node.beta {
                estimate
            } else {
                self.win_by_fours(judgement).unwrap_or(estimate)
            };
        }

        let key = self.board.key();
        let entry = self.shared.table.probe(key);
        let known = entry.filter(|entry| entry.settles(node.beta));
        if let Some(Entry { score, depth, .. }) = known {
            let certain = score::is_decisive(score) && (score > 0) == (score >= node.beta);
            if node.kind != Kind::Pv && (depth >= node.depth || certain) {
                return score;
            }
        }
        let (judgement, estimate) = self.estimate();
        let outlook =
            entry.filter(|entry| entry.settles(estimate)).map_or(estimate, |entry| entry.score);
        if node.kind != Kind::Pv && self.is_far_above(node, outlook) {
            return (outlook + node.beta) / 2;
        }
        if entry.is_none()
            && let Some(win) = self.win_by_fours(judgement).filter(|&win| win >= node.beta)
        {
            return win;
        }
        if node.kind != Kind::Pv && self.is_far_below(node, outlook) {
            return outlook;
        }

        let hint = entry.and_then(|entry| entry.best).filter(|&square| self.board.is_empty(square));
        if hint.is_none() && node.kind != Kind::All && node.depth >= 4 * PLY {
            node.depth -= self.tuning.unknown_cost;
        }
        let mut gain = 0;
        if let Some((hint, entry)) = hint.zip(entry) {
            match self.test_singular(node, hint, entry) {
                Ok(singular_gain) => gain = singular_gain,
                Err(score) => return score,
            }
        }
        let (score, best) = self.search_moves(node, Hint::First(hint, gain));
        let score = self.tempered(node, score);
        if !self.stopped {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if score >= node.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let entry = Entry { best, score, bound, depth: node.depth };
            self.shared.table.store(key, entry);
            if entry.settles(estimate) {
                self.corrections.learn(self.board, &self.tuning, score - estimate, node.depth);
            }
        }
        score
    }

    /// The network's judgement, and its estimate once that is corrected.
    #[inline(always)]
    fn estimate(&mut self) -> (Judgement, Score) {
        let judgement = self.judge();
        (judgement, self.corrections.apply(self.board, &self.tuning, judgement.estimate))
    }

    /// A shallow search that passes beta overstates its case, so its `score` is drawn back.
    fn tempered(&self, node: Node, score: Score) -> Score {
        if node.kind == Kind::Pv || score::is_decisive(score) || score::is_decisive(node.beta) {
            return score;
        }
        let span = node.depth.max(0) + 2 * PLY;
        score - (score - node.beta).max(0) * self.tuning.tempering.min(span) / span
    }

    /// A forced block uses up no depth.
    #[inline(always)]
    fn search_block(&mut self, node: Node, block: Square) -> Score {
        self.play_to_depth(block, node.depth);
        let score = -self.search(node.child(node.depth));
        self.undo();
        score
    }

    /// Plays a move that will be searched to `depth`. A leaf has no use for the table.
    fn play_to_depth(&mut self, square: Square, depth: Depth) {
        let key = self.board.key_after(square);
        self.shared.cache.prefetch(key);
        if depth > 0 {
            self.shared.table.prefetch(key);
        }
        self.play(square);
    }

    fn is_far_above(&self, node: Node, outlook: Score) -> bool {
        let tuning = &self.tuning;
        let margin = tuning.futility_base
            + tuning.futility_per_ply * node.depth / PLY
            + tuning.futility_threatened * Score::from(self.board.is_threatened());
        outlook - margin >= node.beta && !score::is_loss(node.beta) && !score::is_win(outlook)
    }

    fn is_far_below(&self, node: Node, outlook: Score) -> bool {
        let growth = self.tuning.razor_per_ply * node.depth * node.depth / (PLY * PLY);
        outlook + self.tuning.razor_base + growth < node.alpha && !score::is_win(node.alpha)
    }

    /// The depth that the table's move gains for being the only good one. If another move reaches
    /// beta as well, the error is a score to cut off with.
    fn test_singular(&mut self, node: Node, hint: Square, entry: Entry) -> Result<Depth, Score> {
        if node.depth < self.tuning.singular_depth
            || entry.bound == Bound::Upper
            || entry.depth < node.depth - 3 * PLY
            || score::is_decisive(entry.score)
        {
            return Ok(0);
        }
        let beta = entry.score - self.tuning.singular_margin * node.depth / PLY;
        let others = Node { kind: Kind::All, alpha: beta - 1, beta, depth: node.depth / 2 };
        match self.search_moves(others, Hint::Without(hint)) {
            (_, None) => Ok(self.tuning.singular_gain.min(self.cost(hint) - 1)),
            _ if beta >= node.beta => Err(beta),
            _ => Ok(0),
        }
    }

    /// The best score among the moves, and the move if it passes alpha.
    fn search_moves(&mut self, mut node: Node, hint: Hint) -> (Score, Option<Square>) {
        let (mut first, skipped, mut gain) = match hint {
            Hint::First(square, gain) => (square, square, gain),
            Hint::Without(square) => (None, Some(square), 0),
        };
        let (mut best_score, mut best) = (-INFINITE, None);
        let mut picker: Option<Picker> = None;
        let mut failed = [Square::default(); 8];
        let claims = self.shared.claims.as_ref().filter(|_| node.depth >= SHARED_DEPTH);
        let (mut put_off, mut picked) = (Vec::new(), 0);
        for tried in 0.. {
            let next = loop {
                // The table's move often cuts off, so the others are rated only when needed.
                let next = first.take().map(|square| (square, 0)).or_else(|| {
                    let picker = picker.get_or_insert_with(|| self.rate_moves());
                    std::iter::from_fn(|| self.pick(picker))
                        .find(|&(square, _)| Some(square) != skipped)
                });
                let Some((square, gap)) = next else { break None };
                let rank = Rank { tried: picked, gap };
                picked += 1;
                // While everything tried loses, the search goes on to the last move.
                if !score::is_loss(best_score) && self.is_unpromising(node, rank) {
                    break None;
                }
                let key = self.board.key_after(square);
                if tried == 0 || !claims.is_some_and(|claims| claims.has(key)) {
                    break Some((square, rank));
                }
                put_off.push((square, rank));
            };
            let Some((square, rank)) = next.or_else(|| put_off.pop()) else { break };
            let (key, gain) = (self.board.key_after(square), std::mem::take(&mut gain));
            let score = match claims {
                Some(claims) => claims.during(key, || self.search_move(node, square, rank, gain)),
                None => self.search_move(node, square, rank, gain),
            };
            if self.stopped {
                break;
            }
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best) = (score, Some(square));
            }
            if score >= node.beta {
                let failed = &failed[..tried.min(failed.len())];
                self.history[self.board.side().index()]
                    .record(self.board, node.depth, square, failed);
                break;
            }
            if let Some(slot) = failed.get_mut(tried) {
                *slot = square;
            }
        }
        picker.inspect(|picker| self.moves.pop(picker));
        (best_score, best)
    }

    fn is_unpromising(&self, node: Node, rank: Rank) -> bool {
        let tuning = &self.tuning;
        let depth = node.depth + if node.kind == Kind::Pv { 2 * PLY } else { 0 };
        let narrowing = tuning.gap_threatened * i32::from(self.board.is_threatened());
        rank.tried * 16 >= tuning.width_base + tuning.width_per_ply * depth / PLY
            || rank.gap > tuning.gap_base + tuning.gap_per_ply * depth / PLY - narrowing
    }

    /// Forcing moves use up less depth, since they leave few replies.
    fn cost(&self, square: Square) -> Depth {
        if self.board.threat(square, self.board.side()) >= Threat::Four {
            self.tuning.four_cost
        } else if self.board.is_threatened() {
            self.tuning.defence_cost
        } else {
            PLY
        }
    }

    /// Searches one move: the first in full, and a later one at less depth and with no window
    /// until it shows promise.
    pub(super) fn search_move(
        &mut self,
        node: Node,
        square: Square,
        rank: Rank,
        gain: Depth,
    ) -> Score {
        let depth = node.depth - self.cost(square) + gain;
        self.play_to_depth(square, depth);
        let mut score = INFINITE;
        if rank.tried > 0 {
            let reduced = depth - self.reduction(node, rank);
            score = -self.search(node.scout(Kind::Cut, reduced));
            if score > node.alpha && reduced < depth && depth > 0 && !score::is_win(score) {
                let kind = if node.kind == Kind::Cut { Kind::All } else { Kind::Cut };
                score = -self.search(node.scout(kind, depth));
            }
        }
        if rank.tried == 0 || (node.kind == Kind::Pv && score > node.alpha) {
            score = -self.search(node.child(depth));
        }
        self.undo();
        score
    }

    fn reduction(&self, node: Node, rank: Rank) -> Depth {
        let tuning = &self.tuning;
        let lateness = log2(node.depth / PLY + 1) * log2(rank.tried + 1);
        let by_kind = match node.kind {
            Kind::Pv => -tuning.reduction_pv,
            Kind::Cut => tuning.reduction_cut,
            Kind::All => 0,
        };
        let by_gap = tuning.reduction_per_gap * rank.gap / LOGIT_ONE;
        let by_threat = -tuning.reduction_threatened * i32::from(self.board.is_threatened());
        (by_gap + tuning.reduction_late * lateness / (16 * 16 * 16) + by_kind + by_threat).max(0)
    }
}

/// What to do with the move that the table suggests.
#[derive(Clone, Copy, Debug)]
enum Hint {
    /// Try it first, with this much more depth.
    First(Option<Square>, Depth),
    /// Leave it out.
    Without(Square),
}

/// The binary logarithm in sixteenths, on a straight line between powers of two.
fn log2(n: i32) -> i32 {
    let whole = n.max(1).ilog2();
    (16 * whole) as i32 + (n << 4 >> whole) - 16
}
