//! The search itself.
//!
//! Most defences change nothing: a mark far away, or a threat that is blocked at once. So a
//! position may have a *twin*, a similar one that is already won, and the twin's winning move is
//! tried first. That only orders moves; every position is still proved for itself.

use noughts_rules::Mark;

use super::moves::{Expander, Expansion, Options};
use super::standing::{INFINITE, LARGEST_FINITE, Standing};
use super::{Node, guess};
use crate::solver::board::Board;
use crate::solver::crew::{Halt, Worker};
use crate::solver::key::Key;
use crate::solver::tune;

/// A move to try, with what is known or guessed of the position after it.
#[derive(Clone, Copy, Debug)]
struct Child {
    /// `None` is a pass.
    cell: Option<usize>,
    key: Key,
    standing: Standing,
    /// What the work of proving an attack is multiplied by, in sixteenths: more the less likely it
    /// looks. So a line of several odd moves waits until the natural ones have been tried.
    toll: u32,
    /// Whether it is a defence that most likely changes nothing, and so waits for the others.
    waits: bool,
}

impl Child {
    /// The work left for the mover to succeed by this move, and for the move to fail.
    fn work(&self, attacks: bool) -> (u32, u32) {
        let (own, share) = self.standing.seen_by(attacks);
        if own == 0 || own == INFINITE {
            return (own, share);
        }
        ((u64::from(own) * u64::from(self.toll) / 16).min(LARGEST_FINITE.into()) as u32, share)
    }

    fn before_toll(&self, work: u32) -> u32 {
        if work > LARGEST_FINITE { INFINITE } else { (u64::from(work) * 16).div_ceil(self.toll.into()) as u32 }
    }
}

/// A position is left once the work for its mover to succeed, or to fail, reaches these.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    succeed: u32,
    fail: u32,
}

/// What the children of a position add up to.
struct Survey {
    standing: Standing,
    /// The child to work on, or the move that goes with a settled standing.
    best: Option<usize>,
    /// The work left for the mover to succeed by the next best child.
    rival: u32,
}

/// A standing, and the move that goes with it.
type Finding = (Standing, Option<usize>);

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
    pub(super) fn run(board: Board, attacker: Mark, root: Node, worker: &'a mut Worker<'w>) -> Result<Finding, Halt> {
        worker.expect_node_cost(2 * board.shape().area());
        worker.visit()?;
        let expander = Expander::new(attacker, board.shape().area());
        let mut search = Search { worker, board, attacker, expander, children: Vec::new(), halted: false };
        let finding = search.grow(root, Bounds { succeed: INFINITE, fail: INFINITE }, None);
        if finding.0.is_settled() { Ok(finding) } else { Err(Halt) }
    }

    fn look_up(&self, key: Key) -> Option<Finding> {
        self.worker.table.get(key).map(|entry| (entry.into(), entry.cell.map(usize::from)))
    }

    fn count(&mut self, nodes: u64) {
        self.halted |= (0..nodes).any(|_| self.worker.visit().is_err());
    }

    /// Works on a position until it is settled or passes its bounds. `twin` is a board's key.
    fn grow(&mut self, node: Node, bounds: Bounds, twin: Option<Key>) -> Finding {
        let key = self.board.key() + node.key(self.attacker);
        let known = self.look_up(key);
        if let Some(finding) = known.filter(|finding| finding.0.is_settled()) {
            return finding;
        }
        let (since, threats) = (self.worker.nodes, self.expander.series.nodes);
        let expansion = self.expander.expand(&mut self.board, node, known.is_none());
        self.count(self.expander.series.nodes - threats);
        let finding = match expansion {
            Expansion::Settled(standing, cell) => (standing, cell),
            Expansion::Open(options) => {
                let base = self.children.len();
                self.list_children(node, &options, twin);
                let finding = self.grow_children(node, &options, base, bounds, twin);
                self.children.truncate(base);
                finding
            }
        };
        let by_another = self.worker.has_company().then(|| self.look_up(key)).flatten();
        by_another.filter(|finding| finding.0.is_settled()).unwrap_or_else(|| {
            self.worker.remember(key, finding.0.entry(finding.1), since);
            finding
        })
    }

    fn list_children(&mut self, node: Node, options: &Options, twin: Option<Key>) {
        let next_key = self.board.key() + options.next.key(self.attacker);
        // Under freestyle a pass is no better than any move, so offering it changes no answer. If
        // it holds, so does every move; if it loses, its proof guides the others.
        let offers_pass = options.is_quiet && (self.board.is_freestyle() || !node.is_complete());
        if offers_pass {
            let standing = self.look_up(next_key).map_or(Standing::open(tune!("NP", 16.0) as u32, tune!("ND", 4.0) as u32), |known| known.0);
            self.children.push(Child { cell: None, key: next_key, standing, toll: 16, waits: false });
        }
        let attacks = node.mover == self.attacker;
        let twin = twin.filter(|_| attacks).and_then(|twin| self.look_up(twin + node.key(self.attacker)));
        let hint = twin.filter(|twin| twin.0.wins_in.is_some()).and_then(|twin| twin.1);
        let hint = hint.filter(|&cell| options.cells.has(cell));
        for cell in options.cells.iter() {
            let key = next_key + self.board.mark_key(cell, node.mover);
            let forced = !options.cells.has_several();
            let toll = match hint {
                _ if forced || !attacks || hint == Some(cell) => 16,
                Some(_) => guess::toll(&self.board, cell, node.mover) * tune!("HA", 4.0) as u32,
                None => guess::toll(&self.board, cell, node.mover),
            };
            let waits = !attacks && !forced && (offers_pass || (tune!("IDLE", 1.0) > 0.0 && guess::is_idle_threat(&self.board, cell, node.mover)));
            let guess = || match () {
                _ if attacks => Standing::open(tune!("AP", 16.0) as u32, tune!("AD_", 4.0) as u32),
                _ if options.is_quiet => Standing::open(tune!("QP", 1.0) as u32, guess::defence(&self.board, cell, node.mover).disproof),
                _ => guess::defence(&self.board, cell, node.mover),
            };
            let standing = self.look_up(key).map_or_else(guess, |known| known.0);
            self.children.push(Child { cell: Some(cell), key, standing, toll, waits });
        }
    }

    fn grow_children(&mut self, node: Node, options: &Options, base: usize, bounds: Bounds, twin: Option<Key>) -> Finding {
        let attacks = node.mover == self.attacker;
        loop {
            let survey = self.survey(base, attacks, options.others_lose_in);
            let Some(best) = survey.best else { return (survey.standing, None) };
            let child = self.children[best];
            let (succeed, fail) = survey.standing.seen_by(attacks);
            if self.halted && tune!("DBG", 0.0) > 0.0 {
                let mut v: Vec<_> = self.children[base..].iter().map(|c| (c.work(attacks), c.cell.and_then(|c| self.board.shape().cell_at(c)))).collect();
                v.sort(); let n = v.len(); v.truncate(8);
                eprintln!("{:?} {n} {:?}", node.mover, v.iter().map(|((a,b),c)| format!("{}:{}/{}", c.map_or("pass".into(), |c| c.to_string()), *a as i32, *b as i32)).collect::<Vec<_>>().join(" "));
            }
            if survey.standing.is_settled() || succeed >= bounds.succeed || fail >= bounds.fail {
                return (survey.standing, child.cell);
            }
            self.count(1);
            if self.halted {
                return (survey.standing, child.cell);
            }
            // Staying with a child somewhat past its rival saves much switching to and fro.
            let (own, share) = child.work(attacks);
            let rival = survey.rival.max(own);
            let stay = rival.saturating_add((rival as f64 * tune!("EPS", 0.5)) as u32).saturating_add(1);
            let bounds = Bounds {
                succeed: (bounds.fail - fail).saturating_add(share),
                fail: child.before_toll(stay.min(bounds.succeed)).max(child.standing.seen_by(attacks).0.saturating_add(1)),
            };
            self.worker.claim(child.key.1);
            self.children[best].standing = match child.cell {
                None => self.grow(options.next, bounds, twin).0,
                Some(cell) => {
                    let parent = self.board.key();
                    self.board.play(cell, node.mover);
                    let mut twin = twin.map(|twin| twin + self.board.mark_key(cell, node.mover));
                    if !attacks {
                        twin = self.twin_after_defence(parent, options.next, base, twin);
                    }
                    let (standing, _) = self.grow(options.next, bounds, twin);
                    self.board.undo();
                    standing
                }
            };
            self.worker.release(child.key.1);
            if self.worker.has_company() {
                self.refresh(base);
            }
        }
    }

    /// The twin for the position after a defence, which is on the board.
    fn twin_after_defence(&self, parent: Key, next: Node, base: usize, inherited: Option<Key>) -> Option<Key> {
        let question = next.key(self.attacker);
        let is_won = |&twin: &Key| self.look_up(twin + question).is_some_and(|known| known.0.wins_in.is_some());
        inherited.filter(is_won).or_else(|| match self.board.threats(self.attacker.other()).cell() {
            // After the block, the twin is the position before this threat.
            Some(block) => Some(parent - self.board.mark_key(block, self.attacker)),
            None => {
                let won = self.children[base..].iter().filter(|child| child.standing.wins_in.is_some());
                won.min_by_key(|child| child.standing.wins_in).map(|child| child.key - question)
            }
        })
    }

    /// Takes in what other workers have found.
    fn refresh(&mut self, base: usize) {
        for child in self.children[base..].iter_mut().filter(|child| !child.standing.is_settled()) {
            child.standing = self.worker.table.get(child.key).map_or(child.standing, Standing::from);
        }
    }

    fn survey(&self, base: usize, attacks: bool, others_lose_in: u16) -> Survey {
        let (mut best, mut least, mut rival) = (None, INFINITE, INFINITE);
        let (mut succeed, mut fail) = (INFINITE, 0u32);
        let (mut largest, mut count) = (0, 0);
        let is_urgent = |child: &Child| !child.waits && !child.standing.is_settled();
        let some_urgent = !attacks && self.children[base..].iter().any(is_urgent);
        for (at, child) in self.children.iter().enumerate().skip(base) {
            if some_urgent && child.waits && !child.standing.is_settled() {
                fail = fail.saturating_add(tune!("QC", 20.0) as u32);
                continue;
            }
            let (own, share) = child.work(attacks);
            succeed = succeed.min(own);
            fail = fail.saturating_add(share);
            largest = largest.max(share);
            count += u32::from(share > 0);
            let shun = own < INFINITE && self.worker.is_claimed(child.key.1);
            let rank = if shun { 2 * own + own.min(4) } else { own };
            if rank < least {
                (best, rival, least) = (Some(at), least, rank);
            } else {
                rival = rival.min(rank);
            }
        }
        let weak = if attacks { tune!("WA", 2.0) } else { 0.0 };
        if weak > 0.0 && fail > 0 {
            fail = largest.saturating_add(count.saturating_sub(1) * weak as u32);
        }
        let wins_in = |at: usize| self.children[at].standing.wins_in;
        let all = base..self.children.len();
        let standing = match (attacks, succeed, fail) {
            (true, 0, _) => {
                best = all.filter(|&at| wins_in(at).is_some()).min_by_key(|&at| wins_in(at));
                Standing::won(best.and_then(wins_in).unwrap_or_default() + 1)
            }
            (false, 0, _) | (true, _, 0) => Standing::HELD,
            (false, _, 0) => {
                best = all.max_by_key(|&at| wins_in(at));
                Standing::won(best.and_then(wins_in).unwrap_or_default().max(others_lose_in))
            }
            (true, ..) => Standing::open(succeed, fail),
            (false, ..) => Standing::open(fail, succeed),
        };
        Survey { standing, best, rival }
    }
}
