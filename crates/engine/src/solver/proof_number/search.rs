//! The search itself.
//!
//! Most defences change nothing: a mark far away, or a threat that is blocked at once. So a
//! position may have a *twin*, a similar one that is already won, and the twin's winning move is
//! tried first. That only orders moves; every position is still proved for itself.

use noughts_rules::Mark;

use super::Node;
use super::children::{Child, estimate, settle};
use super::guess::{self, NO_TOLL};
use super::moves::{Expander, Expansion, Options};
use super::numbers::{INFINITE, ProofNumbers};
use crate::solver::board::Board;
use crate::solver::key::Key;
use crate::solver::thread_pool::{Halt, Worker};

// The work that is expected of a position that has not been visited.
const ATTACK_PROOF: u32 = 16;
const ATTACK_DISPROOF: u32 = 4;
const DEFENCE_PROOF: u32 = 12;
const PASS_PROOF: u32 = 10;
const PASS_DISPROOF: u32 = 4;
/// A defence against no threat most likely loses as the pass did.
const QUIET_DEFENCE_PROOF: u32 = 1;

/// The toll of the move that a twin wins with, and what those of the others are multiplied by.
const TWIN_TOLL: u32 = NO_TOLL / 2;
const OFF_TWIN: u32 = 2;
/// The search stays with a child until it looks harder than its rival by one part in this many,
/// which saves much switching to and fro.
const PATIENCE: u32 = 3;

/// A position is left once the work for its mover to succeed, or to fail, reaches these.
#[derive(Clone, Copy, Debug)]
struct Thresholds {
    succeed: u32,
    fail: u32,
}

/// Proof numbers, and the move that goes with them.
type NodeResult = (ProofNumbers, Option<usize>);

pub(super) struct Search<'a, 'w> {
    worker: &'a mut Worker<'w>,
    board: Board,
    attacker: Mark,
    expander: Expander,
    /// The children of every position on the path.
    children: Vec<Child>,
    /// Set when the turn is over. The positions on the path still store what they have learned.
    halted: bool,
}

impl<'a, 'w> Search<'a, 'w> {
    pub(super) fn run(
        board: Board,
        attacker: Mark,
        root: Node,
        worker: &'a mut Worker<'w>,
    ) -> Result<NodeResult, Halt> {
        let area = board.shape().area();
        worker.expect_node_cost(2 * area);
        worker.visit()?;
        let expander = Expander::new(attacker, area);
        let mut search =
            Search { worker, board, attacker, expander, children: Vec::new(), halted: false };
        let result = search.grow(root, Thresholds { succeed: INFINITE, fail: INFINITE }, None);
        if result.0.is_settled() { Ok(result) } else { Err(Halt) }
    }

    fn look_up(&self, key: Key) -> Option<NodeResult> {
        self.worker.table.get(key).map(|entry| (entry.into(), entry.cell.map(usize::from)))
    }

    fn count(&mut self, nodes: u64) {
        self.halted |= (0..nodes).any(|_| self.worker.visit().is_err());
    }

    /// Works on a position until it is settled or passes its thresholds. `twin` is a board's key.
    fn grow(&mut self, node: Node, thresholds: Thresholds, twin: Option<Key>) -> NodeResult {
        let key = self.board.key() + node.key(self.attacker);
        let known = self.look_up(key);
        if let Some(result) = known.filter(|result| result.0.is_settled()) {
            return result;
        }
        let (since, threats) = (self.worker.nodes, self.expander.finder.nodes);
        let expansion = self.expander.expand(&mut self.board, node, known.is_none());
        self.count(self.expander.finder.nodes - threats);
        let result = match expansion {
            Expansion::Settled(numbers, cell) => (numbers, cell),
            Expansion::Open(options) => {
                let base = self.children.len();
                if node.mover == self.attacker {
                    self.list_attacks(node, &options, twin);
                } else {
                    self.list_defences(node, &options);
                }
                let result = self.grow_children(node, &options, base, thresholds, twin);
                self.children.truncate(base);
                result
            }
        };
        let by_another = self.worker.is_parallel().then(|| self.look_up(key)).flatten();
        by_another.filter(|result| result.0.is_settled()).unwrap_or_else(|| {
            self.worker.remember(key, result.0.entry(result.1), since);
            result
        })
    }

    fn list_attacks(&mut self, node: Node, options: &Options, twin: Option<Key>) {
        let next_key = self.board.key() + options.next.key(self.attacker);
        let twin = twin.and_then(|twin| self.look_up(twin + node.key(self.attacker)));
        let hint = twin.filter(|twin| twin.0.wins_in.is_some()).and_then(|twin| twin.1);
        let hint = hint.filter(|&cell| options.cells.has(cell));
        let is_forced = !options.cells.has_several();
        for cell in options.cells.iter() {
            let key = next_key + self.board.mark_key(cell, node.mover);
            let toll = match hint {
                _ if is_forced => NO_TOLL,
                Some(hint) if hint == cell => TWIN_TOLL,
                Some(_) => guess::toll(&self.board, cell, node.mover) * OFF_TWIN,
                None => guess::toll(&self.board, cell, node.mover),
            };
            let known = self.look_up(key).map(|known| known.0);
            let numbers = known.unwrap_or(ProofNumbers::open(ATTACK_PROOF, ATTACK_DISPROOF));
            self.children.push(Child { cell: Some(cell), key, numbers, toll, waits: false });
        }
    }

    fn list_defences(&mut self, node: Node, options: &Options) {
        let next_key = self.board.key() + options.next.key(self.attacker);
        // Under freestyle a pass is no better than any move, so offering it changes no answer: if
        // it holds, so does every move. Under other rules it could only make a win harder to prove.
        let offers_pass = options.is_quiet && (self.board.is_monotone() || !node.is_complete());
        // The other defences wait for the pass, and it mostly holds, so they are not yet weighed.
        let mut pass_is_open = false;
        if offers_pass {
            let known = self.look_up(next_key).map(|known| known.0);
            let numbers = known.unwrap_or(ProofNumbers::open(PASS_PROOF, PASS_DISPROOF));
            pass_is_open = !numbers.is_settled();
            self.children.push(Child {
                cell: None,
                key: next_key,
                numbers,
                toll: NO_TOLL,
                waits: false,
            });
        }
        let proof = if options.is_quiet { QUIET_DEFENCE_PROOF } else { DEFENCE_PROOF };
        for cell in options.cells.iter() {
            let key = next_key + self.board.mark_key(cell, node.mover);
            let guess =
                || ProofNumbers::open(proof, guess::disproof(&self.board, cell, node.mover));
            let known = if pass_is_open {
                Some(ProofNumbers::open(proof, 1))
            } else {
                self.look_up(key).map(|known| known.0)
            };
            let numbers = known.unwrap_or_else(guess);
            let waits = offers_pass || guess::is_idle_threat(&self.board, cell, node.mover);
            self.children.push(Child { cell: Some(cell), key, numbers, toll: NO_TOLL, waits });
        }
    }

    fn grow_children(
        &mut self,
        node: Node,
        options: &Options,
        base: usize,
        thresholds: Thresholds,
        twin: Option<Key>,
    ) -> NodeResult {
        let attacks = node.mover == self.attacker;
        loop {
            let children = &self.children[base..];
            let survey = settle(children, attacks, options.others_lose_in)
                .unwrap_or_else(|| estimate(children, attacks, self.worker));
            let Some(best) = survey.best else { return (survey.numbers, None) };
            let child = children[best];
            let (succeed, fail) = survey.numbers.seen_by(attacks);
            let goes_on = !survey.numbers.is_settled()
                && succeed < thresholds.succeed
                && fail < thresholds.fail;
            self.count(goes_on.into());
            if !goes_on || self.halted {
                return (survey.numbers, child.cell);
            }
            let (own, share) = child.work(attacks);
            let rival = survey.rival.max(own);
            let leave_at = rival.saturating_add(1 + rival / PATIENCE).min(thresholds.succeed);
            let thresholds = Thresholds {
                succeed: (thresholds.fail - fail).saturating_add(share),
                fail: child.before_toll(leave_at).max(child.numbers.seen_by(attacks).0 + 1),
            };
            self.worker.claim(child.key.1);
            self.children[base + best].numbers = match child.cell {
                None => {
                    let (numbers, _) = self.grow(options.next, thresholds, twin);
                    if numbers.wins_in.is_some() {
                        self.children.truncate(base);
                        self.list_defences(node, options);
                    }
                    numbers
                }
                Some(cell) => {
                    let parent = self.board.key();
                    self.board.play(cell, node.mover);
                    let mut twin = twin.map(|twin| twin + self.board.mark_key(cell, node.mover));
                    if !attacks {
                        twin = self.twin_after_defence(parent, options.next, base, twin);
                    }
                    let (numbers, _) = self.grow(options.next, thresholds, twin);
                    self.board.undo();
                    numbers
                }
            };
            self.worker.release(child.key.1);
            if self.worker.is_parallel() {
                self.refresh(base);
            }
        }
    }

    /// The twin for the position after a defence, which is on the board: the same defence in the
    /// parent's twin if that is won, or else another defence that has lost here.
    fn twin_after_defence(
        &self,
        parent: Key,
        next: Node,
        base: usize,
        inherited: Option<Key>,
    ) -> Option<Key> {
        let question = next.key(self.attacker);
        let is_won = |&twin: &Key| {
            self.look_up(twin + question).is_some_and(|known| known.0.wins_in.is_some())
        };
        inherited.filter(is_won).or_else(|| {
            match self.board.threats(self.attacker.other()).cell() {
                // After the block, the twin is the position before this threat.
                Some(block) => Some(parent - self.board.mark_key(block, self.attacker)),
                None => {
                    let won = self.children[base..]
                        .iter()
                        .filter(|child| child.numbers.wins_in.is_some());
                    won.min_by_key(|child| child.numbers.wins_in).map(|child| child.key - question)
                }
            }
        })
    }

    /// Takes in what other workers have found.
    fn refresh(&mut self, base: usize) {
        for child in self.children[base..].iter_mut().filter(|child| !child.numbers.is_settled()) {
            child.numbers =
                self.worker.table.get(child.key).map_or(child.numbers, ProofNumbers::from);
        }
    }
}
