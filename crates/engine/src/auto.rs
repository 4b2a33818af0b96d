//! Level `auto`: a player whose habits come one after another as its strength grows, as a person's
//! do. It builds its own lines before it minds the opponent's, and blocks before it sees forks.

use fastrand::Rng;
use noughts_rules::{Cell, Position};

use crate::Strength;
use crate::levels::{promise, winning_cell};

/// The strengths over which each habit grows from never to always.
type Ramp = (f32, f32);
const TAKES_WINS: Ramp = (-2.0, 10.0);
const MINDS_OPPONENT: Ramp = (22.0, 62.0);
const LOOKS_AHEAD: Ramp = (55.0, 97.0);

/// How strongly it favours the cells on good lines, at some strengths: a cell is picked in
/// proportion to its promise to this power. Below zero it shuns them.
const FOCUS: [(f32, f32); 5] = [(0.0, -6.0), (10.0, -4.0), (22.0, 0.0), (45.0, 3.0), (100.0, 8.0)];

/// The nodes of a look ahead, from the start of its ramp to the end.
const FEWEST_NODES: f32 = 300.0;
const MOST_NODES: f32 = 100_000.0;

pub(crate) enum Decision {
    /// `None` if the game is over.
    Play(Option<Cell>),
    /// Play as `best` does with so many nodes.
    LookAhead(u64),
}

pub(crate) fn decide(position: &Position, strength: Strength, rng: &mut Rng) -> Decision {
    let mover = position.mover();
    let grown = |ramp| along(ramp, strength);
    let [takes_wins, minds, looks] =
        [TAKES_WINS, MINDS_OPPONENT, LOOKS_AHEAD].map(|habit| rng.f32() < grown(habit));
    let win = winning_cell(position, mover).filter(|_| takes_wins);
    match win.or_else(|| winning_cell(position, mover.other()).filter(|_| minds)) {
        None if looks => {
            let nodes = FEWEST_NODES * (MOST_NODES / FEWEST_NODES).powf(grown(LOOKS_AHEAD));
            Decision::LookAhead(nodes as u64)
        }
        None => Decision::Play(by_eye(position, focus(strength), minds, rng)),
        urgent => Decision::Play(urgent),
    }
}

/// How far along `ramp` a strength lies, from 0 to 1.
fn along((from, to): Ramp, strength: Strength) -> f32 {
    ((strength.value() - from) / (to - from)).clamp(0.0, 1.0)
}

fn focus(strength: Strength) -> f32 {
    let rise =
        |pair: &[(f32, f32)]| (pair[1].1 - pair[0].1) * along((pair[0].0, pair[1].0), strength);
    FOCUS[0].1 + FOCUS.windows(2).map(rise).sum::<f32>()
}

fn by_eye(position: &Position, focus: f32, minds: bool, rng: &mut Rng) -> Option<Cell> {
    // To shun good cells is to shun the blocks too.
    let promise = promise(position, position.to_move()?, minds || focus < 0.0);
    // The greatest of the logarithms, each with Gumbel noise, is a draw in proportion to the weights.
    let mut draw = |cell: Cell| {
        focus * (promise[position.shape().index(cell)] as f32).ln_1p() - (-rng.f32().ln()).ln()
    };
    let draws = position.legal_moves().map(|cell| (draw(cell), cell));
    draws.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cell)| cell)
}
