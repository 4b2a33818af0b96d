//! The search itself.

use super::order::{Ranked, Ranker, cell_of, drop_mirrored, promote};
use super::proof::Proof;
use super::threats::{answers_to_forks, win_by_fork};
use super::web::{Pairs, Side, Web};
use crate::solver::bits::Bits;
use crate::solver::crew::{Halt, Worker};
use crate::solver::key::Key;
use crate::solver::pairing::{Pairer, is_too_light};
use crate::solver::table::Entry;

/// Positions this close to the root are checked for symmetry.
const SYMMETRY_DEPTH: usize = 4;
/// Workers share out the moves of positions this close to the root. Further down, telling each
/// other would cost more than it saves.
const SHARED_DEPTH: usize = 16;
/// How many of the defender's moves are tested for a pairing before any is searched.
const LEADING_MOVES: usize = 8;
/// Pairings that lack this many cells or more count as equally far off.
const MOST_SHORTFALL: usize = 16;
/// How many nodes a worker visits between two checks that its work is still wanted.
const OVERTAKEN_EVERY: u64 = 512;

#[derive(Debug)]
struct Frame<const N: usize> {
    web: Web<N>,
    moves: Vec<Ranked>,
    /// The moves that are still to be refuted.
    open: Bits<N>,
}

pub(super) struct Search<'a, 'w, const N: usize> {
    pub(super) worker: &'a mut Worker<'w>,
    /// Renamings of the cells that may leave a position as it is.
    symmetries: &'a [Vec<u16>],
    /// One for each depth, kept for their memory.
    frames: Vec<Frame<N>>,
    pairer: Pairer<N>,
    ranker: Ranker<N>,
    /// The keys of the positions whose moves are being tried.
    path: Vec<Key>,
    next_check: u64,
    /// A position of `path` that another worker has solved.
    overtaken: Option<(Key, Entry)>,
}

impl<'a, 'w, const N: usize> Search<'a, 'w, N> {
    pub(super) fn run(
        root: &Web<N>,
        symmetries: &'a [Vec<u16>],
        worker: &'a mut Worker<'w>,
    ) -> Result<Proof<N>, Halt> {
        worker.expect_node_cost(N * (root.attack.all.len() + root.defence.all.len()));
        let mut search = Search {
            worker,
            symmetries,
            frames: vec![Frame { web: root.clone(), moves: Vec::new(), open: Bits::ALL }],
            pairer: Pairer::new(),
            ranker: Ranker::new(),
            path: Vec::new(),
            next_check: OVERTAKEN_EVERY,
            overtaken: None,
        };
        search.solve(0)
    }

    pub(super) fn web(&self, depth: usize) -> &Web<N> {
        &self.frames[depth].web
    }

    fn solve(&mut self, depth: usize) -> Result<Proof<N>, Halt> {
        self.worker.visit()?;
        let web = &self.frames[depth].web;
        let (own, other) = (web.lines(web.mover), web.lines(web.mover.other()));
        if web.attack.all.is_empty() {
            return Ok(Proof::held(Bits::NONE));
        }
        if let Some(cell) = own.threats.first() {
            return Ok(Proof::filled(web.mover, 1, Some(cell), other.cover(Bits::one(cell), 1)));
        }
        if let Some(cell) = other.threats.first() {
            if other.threats.has_several() {
                let zone = own.cover(other.threats, 2);
                return Ok(Proof::filled(web.mover.other(), 1, Some(cell), zone));
            }
            self.frames[depth].open = Bits::ALL;
            let proof = self.try_move(depth, cell, |search| search.solve(depth + 1))?;
            return Ok(self.forced(depth, cell, proof));
        }
        if web.mover == Side::Defender {
            return self.branch(depth);
        }
        let avoid = depth.checked_sub(2).map_or(Bits::NONE, |above| self.frames[above].open);
        let web = &mut self.frames[depth].web;
        self.pairer.group(&web.attack.all);
        if let Some(zone) = self.pairer.pair(&web.attack.all, avoid) {
            return Ok(Proof::held(zone));
        }
        let reserved = web.defence.cells() | web.defence.flank_cells();
        let reserved = if web.attack.flanks.is_empty() { reserved } else { Bits::ALL };
        let paired = self.pairer.remove_paired(&mut web.attack.all, reserved);
        let mut proof = if is_too_light(&web.attack.all) {
            Proof::held(web.attack.cells())
        } else {
            self.branch(depth)?
        };
        if proof.favours() == Side::Defender {
            proof.zone |= paired;
        }
        Ok(proof)
    }

    /// Plays `cell`, lets `solve` judge what follows, and turns that into a proof about the move.
    #[inline]
    pub(super) fn try_move<E>(
        &mut self,
        depth: usize,
        cell: usize,
        solve: impl FnOnce(&mut Self) -> Result<Proof<N>, E>,
    ) -> Result<Proof<N>, E> {
        if self.frames.len() == depth + 1 {
            let web = Web::new(Side::Attacker, 0);
            self.frames.push(Frame { web, moves: Vec::new(), open: Bits::ALL });
        }
        let (above, below) = self.frames.split_at_mut(depth + 1);
        below[0].web.follow(&above[depth].web, cell);
        let mover = above[depth].web.mover;
        let mut proof = solve(self)?;
        // Gifts must not shorten the lines that were too long to count.
        proof.zone |= self.frames[depth + 1].web.lines(proof.favours().other()).too_long;
        proof.zone -= Bits::one(cell);
        if proof.favours() == mover {
            proof.zone.insert(cell);
        }
        proof.wins_in = proof.wins_in.map(|moves| moves + u16::from(mover == Side::Attacker));
        proof.cell = Some(cell as u16);
        Ok(proof)
    }

    /// Turns a proof about the block of a threat into one about the position. Any other move loses
    /// at once, unless gifts let the mover win first, which two cells of each of its lines prevent.
    pub(super) fn forced(&self, depth: usize, block: usize, mut proof: Proof<N>) -> Proof<N> {
        let web = &self.frames[depth].web;
        if proof.favours() != web.mover {
            proof.zone = web.lines(web.mover).cover(proof.zone | Bits::one(block), 2);
        }
        proof
    }

    /// Solves a position in which neither side has a threat.
    fn branch(&mut self, depth: usize) -> Result<Proof<N>, Halt> {
        let web = &self.frames[depth].web;
        let pairs = web.lines(web.mover).pairs();
        if let Some(proof) = win_by_fork(web, pairs) {
            return Ok(proof);
        }
        let key = web.key(|line| line);
        if let Some(entry) = self.worker.table.get(key) {
            return Ok(entry.into());
        }
        let since = self.worker.nodes;
        let proof = match self.win_by_threats(depth, pairs.forcing, pairs.forcing) {
            Some(proof) => proof,
            None => {
                self.path.push(key);
                let proof = self.try_moves(depth, key, pairs);
                self.path.pop();
                match proof {
                    Ok(proof) => proof,
                    Err(halt) => {
                        let solved = self.overtaken.take_if(|&mut (solved, _)| solved == key);
                        return solved.map(|(_, entry)| entry.into()).ok_or(halt);
                    }
                }
            }
        };
        self.worker.remember(key, proof.entry(), since);
        Ok(proof)
    }

    /// Tries moves until one succeeds or all are refuted. A move after the first that another
    /// worker is searching goes to the back of the queue.
    fn try_moves(&mut self, depth: usize, key: Key, pairs: Pairs<N>) -> Result<Proof<N>, Halt> {
        self.check_overtaken()?;
        let frame = &mut self.frames[depth];
        let (web, mover) = (&frame.web, frame.web.mover);
        let live = web.attack.cells() | web.defence.cells();
        let (answers, forks) = answers_to_forks(web.lines(mover.other()), pairs);
        let wanted = live & answers;
        let dominated = self.ranker.rank(web, wanted, &mut frame.moves);
        let mut refuted = Proof::filled(mover.other(), 2, forks.first(), forks);
        let mut longest = 0;
        if depth < SYMMETRY_DEPTH && drop_mirrored(web, key, self.symmetries, &mut frame.moves) {
            refuted.zone = Bits::ALL;
        }
        frame.open = wanted;

        if mover == Side::Defender
            && let Some(proof) = self.hold_at_once(depth)?
        {
            return Ok(proof);
        }

        let mut at = 0;
        let (first_pass, is_shared) = (self.frames[depth].moves.len(), depth < SHARED_DEPTH);
        while let Some(&ranked) = self.frames[depth].moves.get(at) {
            let (cell, claim) = (cell_of(ranked), key.1.wrapping_add(cell_of(ranked) as u64));
            at += 1;
            if !self.frames[depth].open.has(cell) {
                continue;
            }
            if is_shared && at > 1 && at <= first_pass && self.worker.is_claimed(claim) {
                self.frames[depth].moves.push(ranked);
                continue;
            }
            if is_shared {
                self.worker.claim(claim);
            }
            let proof = self.try_move(depth, cell, |search| search.solve(depth + 1));
            if is_shared {
                self.worker.release(claim);
            }
            let proof = proof?;
            if proof.favours() == mover {
                return Ok(proof);
            }
            // A move outside the zone is no better than this move together with gifts.
            self.frames[depth].open &= proof.zone;
            refuted.zone |= proof.zone;
            refuted.wins_in = refuted.wins_in.max(proof.wins_in);
            if proof.wins_in.unwrap_or(1) > longest {
                (longest, refuted.cell) = (proof.wins_in.unwrap_or(1), proof.cell);
            }
        }

        let Frame { web, open, .. } = &self.frames[depth];
        // A dominated move is refuted only while a cell that dominates it is still to be had.
        for cell in (*open & dominated).iter() {
            let lines = web.attack.all.iter().chain(&web.defence.all);
            refuted.zone |=
                lines.filter(|line| line.has(cell)).fold(wanted, |all, &line| all & line);
        }
        // With gifts, still no move may win at once, nor make a new threat that upsets a fork.
        refuted.zone = web.lines(mover).cover(refuted.zone, if forks.is_empty() { 2 } else { 3 });
        Ok(refuted)
    }

    /// Looks for a pairing after each of the defender's leading moves. If there is none, those that
    /// come nearest to one move up.
    fn hold_at_once(&mut self, depth: usize) -> Result<Option<Proof<N>>, Halt> {
        let avoid = depth.checked_sub(1).map_or(Bits::NONE, |above| self.frames[above].open);
        let count = self.frames[depth].moves.len().min(LEADING_MOVES);
        for at in 0..count {
            self.worker.visit()?;
            let paired = self.try_move(depth, cell_of(self.frames[depth].moves[at]), |search| {
                let lines = &search.frames[depth + 1].web.attack.all;
                search.pairer.group(lines);
                search.pairer.pair_or_count(lines, avoid, MOST_SHORTFALL).map(Proof::held)
            });
            match paired {
                Ok(proof) => return Ok(Some(proof)),
                Err(short) => promote(&mut self.frames[depth].moves[at], MOST_SHORTFALL - short),
            }
        }
        self.frames[depth].moves[..count].sort_unstable_by(|a, b| b.cmp(a));
        Ok(None)
    }

    /// Gives up if another worker has solved a position on the way to this one.
    fn check_overtaken(&mut self) -> Result<(), Halt> {
        if self.worker.nodes >= self.next_check && self.worker.has_company() {
            self.next_check = self.worker.nodes + OVERTAKEN_EVERY;
            let table = self.worker.table;
            self.overtaken = self.path.iter().find_map(|&key| Some((key, table.get(key)?)));
        }
        if self.overtaken.is_some() { Err(Halt) } else { Ok(()) }
    }
}
