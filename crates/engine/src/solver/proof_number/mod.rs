//! Depth-first proof-number search (df-pn), led by threats. It finds wins on boards of any size,
//! and it plays the real game under both rules.
//!
//! Every defence is always considered. What can be limited is the attack: a *quiet* move is one
//! after which the attacker has no series of threats ready, and with few of those allowed the
//! search is narrow. A win that it then finds is a proof, but its failure proves nothing.

mod moves;
mod series;

use noughts_rules::Mark;

use super::bits::{Bits, MOST_WORDS};
use super::board::Board;
use super::crew::{Halt, Worker};
use super::key::{Domain, Key};
use super::question::{Answer, Question, UNLIMITED};
use super::table::Entry;
use super::tune;
use moves::{Child, Expander, Expansion};

type Cells = Bits<MOST_WORDS>;

/// Allows any number of quiet moves, which makes the search complete.
pub(super) const ANY_QUIET: u8 = u8::MAX;

const INFINITE: u32 = u32::MAX;
const LARGEST_FINITE: u32 = INFINITE / 4;

/// What is asked of a position.
#[derive(Clone, Copy, Debug)]
struct Node {
    mover: Mark,
    /// How many more moves the attacker has.
    moves: u16,
    /// How many more of them may be quiet.
    quiet: u8,
}

impl Node {
    fn after(self, attacker: Mark) -> Node {
        let used = u16::from(self.mover == attacker && self.moves < UNLIMITED);
        Node { mover: self.mover.other(), moves: self.moves.saturating_sub(used), ..self }
    }

    fn after_quiet_move(self) -> Node {
        Node { quiet: self.quiet - u8::from(!self.is_complete()), ..self }
    }

    fn is_complete(self) -> bool {
        self.quiet == ANY_QUIET
    }

    fn key(self, attacker: Mark) -> Key {
        let fields = [attacker as u64, self.mover as u64, self.moves.into(), self.quiet.into()];
        Key::of(Domain::BoardQuestion, [fields.iter().fold(0, |all, field| all << 16 | field)])
    }
}

/// Estimates of the work that is left to prove a win, and to disprove it. Only 0 is a fact.
#[derive(Clone, Copy, Debug)]
struct Standing {
    proof: u32,
    disproof: u32,
    wins_in: Option<u16>,
}

impl Standing {
    const HELD: Standing = Standing { proof: INFINITE, disproof: 0, wins_in: None };

    fn won(moves: u16) -> Standing {
        Standing { proof: 0, disproof: INFINITE, wins_in: Some(moves) }
    }

    fn open(proof: u32, disproof: u32) -> Standing {
        let finite = |number: u32| number.clamp(1, LARGEST_FINITE);
        Standing { proof: finite(proof), disproof: finite(disproof), wins_in: None }
    }

    fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }

    /// The work left for a side to succeed, and for it to fail.
    fn seen_by(self, attacks: bool) -> (u32, u32) {
        if attacks { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }
}

impl From<Entry> for Standing {
    fn from(Entry { wins_in, payload, .. }: Entry) -> Standing {
        Standing { proof: (payload >> 32) as u32, disproof: payload as u32, wins_in }
    }
}

struct Search<'a, 'w> {
    worker: &'a mut Worker<'w>,
    board: Board,
    attacker: Mark,
    expander: Expander,
    /// The children of every position on the path.
    children: Vec<Child>,
}

/// Answers `question` for an attacker that may make at most `quiet` quiet moves.
pub(super) fn solve(
    board: &Board,
    mover: Mark,
    question: Question,
    quiet: u8,
    worker: &mut Worker,
) -> Result<Answer, Halt> {
    let Question { attacker, moves } = question;
    let expander = Expander::new(attacker, board.shape().area());
    let mut search =
        Search { worker, board: board.clone(), attacker, expander, children: Vec::new() };
    let (standing, cell) = search.grow(Node { mover, moves, quiet }, INFINITE, INFINITE)?;
    Ok(Answer {
        wins_in: standing.wins_in,
        cell: cell.and_then(|cell| board.shape().cell_at(cell)),
    })
}

impl Search<'_, '_> {
    /// Works on a position until it is settled, or the work left for its mover to succeed or to
    /// fail reaches the bound for that.
    fn grow(
        &mut self,
        node: Node,
        succeed_bound: u32,
        fail_bound: u32,
    ) -> Result<(Standing, Option<usize>), Halt> {
        self.worker.visit()?;
        let key = self.board.key() + node.key(self.attacker);
        let known = self.worker.table.get(key);
        if let Some(entry) = known.filter(|&entry| Standing::from(entry).is_settled()) {
            return Ok((entry.into(), entry.cell.map(usize::from)));
        }
        let (since, base) = (self.worker.nodes, self.children.len());
        let before = self.expander.series.nodes;
        let expansion =
            self.expander.expand(&mut self.board, node, known.is_none(), &mut self.children);
        let mut going = (before..self.expander.series.nodes).try_for_each(|_| self.worker.visit());
        let (standing, cell) = match expansion {
            Expansion::Settled(standing, cell) => (standing, cell),
            Expansion::Open { next, others_lose_in } => {
                let next_key = self.board.key() + next.key(self.attacker);
                self.look_up(base, next_key, node.mover);
                loop {
                    let survey = self.survey(base, node.mover, next_key, others_lose_in);
                    let (succeed, fail) = survey.standing.seen_by(node.mover == self.attacker);
                    let Some(best) = survey.best else { break (survey.standing, None) };
                    let Child { cell, standing } = self.children[best];
                    if survey.standing.is_settled()
                        || succeed >= succeed_bound
                        || fail >= fail_bound
                        || going.is_err()
                    {
                        break (survey.standing, Some(cell));
                    }
                    let (own, share) = standing.seen_by(node.mover == self.attacker);
                    let rival = survey.rival.max(own);
                    let stay = rival
                        .saturating_add((rival as f64 * tune!("EPS", 0.5)) as u32)
                        .saturating_add(1);
                    let child_fail = succeed_bound.max(own + 1).min(stay);
                    let child_succeed = (fail_bound - fail).saturating_add(share);
                    let claim = (next_key + self.board.mark_key(cell, node.mover)).1;
                    self.worker.claim(claim);
                    self.board.play(cell, node.mover);
                    let grown = self.grow(next, child_succeed, child_fail);
                    self.board.undo();
                    self.worker.release(claim);
                    match grown {
                        Ok((standing, _)) => self.children[best].standing = standing,
                        Err(halt) => going = Err(halt),
                    }
                    if self.worker.has_company() || going.is_err() {
                        self.look_up(base, next_key, node.mover);
                    }
                }
            }
        };
        self.children.truncate(base);
        let payload = u64::from(standing.proof) << 32 | u64::from(standing.disproof);
        let entry =
            Entry { wins_in: standing.wins_in, cell: cell.map(|cell| cell as u16), payload };
        // Another worker may have settled it meanwhile.
        let overtaken = self.worker.has_company()
            && self.worker.table.get(key).is_some_and(|entry| Standing::from(entry).is_settled());
        if !overtaken {
            self.worker.remember(key, entry, since);
        }
        if !standing.is_settled() {
            going?;
        }
        Ok((standing, cell))
    }

    fn look_up(&mut self, base: usize, next_key: Key, mover: Mark) {
        for child in self.children[base..].iter_mut().filter(|child| !child.standing.is_settled()) {
            if let Some(entry) =
                self.worker.table.get(next_key + self.board.mark_key(child.cell, mover))
            {
                child.standing = entry.into();
            }
        }
    }

    fn survey(&self, base: usize, mover: Mark, next_key: Key, others_lose_in: u16) -> Survey {
        let attacks = mover == self.attacker;
        let (mut best, mut least, mut rival) = (None, INFINITE, INFINITE);
        let (mut succeed, mut fail) = (INFINITE, 0u32);
        let (mut largest, mut count) = (0, 0);
        for (at, child) in self.children.iter().enumerate().skip(base) {
            let (own, share) = child.standing.seen_by(attacks);
            succeed = succeed.min(own);
            fail = fail.saturating_add(share);
            largest = largest.max(share);
            count += u32::from(share > 0);
            let busy = self.worker.has_company()
                && self.worker.is_claimed((next_key + self.board.mark_key(child.cell, mover)).1);
            let rank = if busy && own < INFINITE { 2 * own + own.min(4) } else { own };
            if rank < least {
                (best, rival, least) = (Some(at), least, rank);
            } else {
                rival = rival.min(rank);
            }
        }
        if (attacks && tune!("WA", 0.0) > 0.0) || (!attacks && tune!("WD", 0.0) > 0.0) {
            fail = largest.saturating_add(count.saturating_sub(1) * 2);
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

/// What the children of a position add up to.
struct Survey {
    standing: Standing,
    /// The child to work on, or the move that goes with a settled standing.
    best: Option<usize>,
    /// The work left for the mover to succeed by the next best child.
    rival: u32,
}
