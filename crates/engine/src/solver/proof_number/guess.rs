//! First guesses at how hard a move will be to prove or refute. They steer the search, and no
//! answer depends on them. The numbers were fitted to won gomoku positions.

use noughts_rules::Mark;

use crate::solver::board::Board;

/// The toll that leaves the work of a proof as it is.
pub(super) const NO_TOLL: u32 = 16;
/// What even the most promising attack pays.
const LEAST_TOLL: u32 = 6;
/// An attack with this much promise pays nothing on top; each [`PROMISE_PER_HALVING`] less doubles
/// what it pays.
const FULL_PROMISE: u32 = 96;
const PROMISE_PER_HALVING: u32 = 8;

// What an attack promises in one direction, with examples for k = 5.
/// `xxx*.`
const THREAT: u32 = 28;
/// `.xx*..`
const OPEN_PREPARATION: u32 = 41;
/// `oxx*..`
const CLOSED_PREPARATION: u32 = 19;
/// `.x*...`, for each of up to three lines.
const START: u32 = 8;
// What it promises besides.
const SPOILS_THREAT: u32 = 10;
const SPOILS_PREPARATION: u32 = 2;
const BUILDS_ON_LAST_MOVE: u32 = 11;

/// What the work of proving an attack is multiplied by, in units of 1/[`NO_TOLL`]: more the less
/// likely the move looks. So a line of several odd moves waits until the natural ones are tried.
pub(super) fn toll(board: &Board, cell: usize, attacker: Mark) -> u32 {
    let last = board.last_move(attacker);
    // By direction, how many lines lack 2, 3, 4 and more marks.
    let mut counts = [[0; 4]; 4];
    let (mut promise, mut builds_on) = (0, last.is_none());
    for (line, direction) in board.lines_by_direction(cell) {
        if let Some(lacks) = board.lacks(line, attacker, u16::MAX) {
            counts[direction][usize::from(lacks.clamp(2, 5)) - 2] += 1;
            builds_on = builds_on || last.is_some_and(|last| board.holds(line, last));
        } else if let Some(lacks) = board.lacks(line, attacker.other(), 3) {
            promise += if lacks == 2 { SPOILS_THREAT } else { SPOILS_PREPARATION };
        }
    }
    promise += if builds_on { BUILDS_ON_LAST_MOVE } else { 0 };
    for counts in counts {
        promise += match counts {
            [0, 0, 0, empty] => u32::min(empty, 5) / 2,
            [0, 0, started, _] => START * started.min(3),
            [0, 1, ..] => CLOSED_PREPARATION,
            [0, ..] => OPEN_PREPARATION,
            _ => THREAT,
        };
    }
    // Powers of two, with straight lines between them.
    let shortfall = FULL_PROMISE.saturating_sub(promise);
    let (doublings, part) = (shortfall / PROMISE_PER_HALVING, shortfall % PROMISE_PER_HALVING);
    LEAST_TOLL + ((PROMISE_PER_HALVING + part) << doublings) / PROMISE_PER_HALVING
}

/// The work of showing that a defence holds: less the more lines it spoils or builds.
pub(super) fn disproof(board: &Board, cell: usize, defender: Mark) -> u32 {
    // By the marks that a line lacks, from 2 to 5.
    const BUILDS: [u32; 4] = [0, 30, 10, 1];
    const SPOILS: [u32; 4] = [60, 40, 15, 2];
    const SCALE: u32 = 640;
    const BASE: u32 = 10;
    let weigh = |line, mark, weights: [u32; 4]| {
        let lacks = board.lacks(line, mark, u16::MAX);
        lacks.map_or(0, |lacks| weights[usize::from(lacks.clamp(2, 5)) - 2])
    };
    let worth = |line| weigh(line, defender, BUILDS) + weigh(line, defender.other(), SPOILS);
    1 + SCALE / (BASE + board.lines_through(cell).map(worth).sum::<u32>())
}

/// Whether a defence is a threat and nothing else: it spoils no attack and starts no other.
pub(super) fn is_idle_threat(board: &Board, cell: usize, defender: Mark) -> bool {
    let (mut threatens, mut directions) = (false, 0u8);
    for (line, direction) in board.lines_by_direction(cell) {
        if board.lacks(line, defender.other(), 3).is_some() {
            return false;
        }
        if let Some(lacks) = board.lacks(line, defender, 3) {
            threatens |= lacks == 2;
            directions |= 1 << direction;
        }
    }
    threatens && directions.is_power_of_two()
}
