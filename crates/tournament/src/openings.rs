//! Where the games of a match start.

use fastrand::Rng;
use noughts_engine::{Estimator, Limits, Stop};
use noughts_rules::record::{self, RecordError};
use noughts_rules::{Cell, CellError, Game, MoveListError, Rule, Shape};

/// On a board no larger than this a random mark tends to decide the game, so none is made.
const SMALL_AREA: usize = 16;
/// How many random openings are tried before the most level of them must do.
const ATTEMPTS: usize = 60;
/// A quick look weeds out most attempts, and a longer one judges the rest.
const LOOKS: [u64; 2] = [5_000, 100_000];
/// How far from a half the expected score of a level opening may be.
const TOLERANCE: f32 = 0.1;

/// The source of a match's openings. Each is played twice, with the sides swapped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Openings {
    /// A few random marks that the engine judges to be level; none on the smallest boards.
    #[default]
    Level,
    /// The empty board.
    Empty,
    /// These lists of moves in order, and round again if there are too few.
    Listed(Vec<Vec<Cell>>),
}

/// Why a text is no list of openings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningsError {
    /// It is too large.
    #[error(transparent)]
    Unreadable(#[from] RecordError),
    /// A line is not a list of legal moves.
    #[error("line {line}: {reason}")]
    Moves {
        /// Which line, from 1.
        line: usize,
        /// What is wrong with it.
        reason: MoveListError,
    },
    /// A line is a whole game.
    #[error("line {0}: the game is already over")]
    Finished(usize),
    /// No line holds a move.
    #[error("it holds no openings; give one list of moves a line, as in h8 i9 j10")]
    Empty,
}

impl Openings {
    /// Reads one list of moves a line, or of offsets from the centre as in `0,0, 1,-1`. Blank lines,
    /// and whatever follows a `#`, are skipped.
    pub fn read(bytes: &[u8], shape: Shape, rule: Rule) -> Result<Openings, OpeningsError> {
        let text = record::text(bytes)?.replace("\r\n", "\n");
        let mut games = Vec::new();
        let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or_default());
        let has_offsets = lines.clone().any(is_surely_offsets);
        for (line, moves) in (1..).zip(lines) {
            let game = match offsets(moves).filter(|_| has_offsets) {
                Some(offsets) => from_offsets(&offsets, shape, rule),
                None => Game::from_moves(shape, rule, moves),
            };
            let game = game.map_err(|reason| OpeningsError::Moves { line, reason })?;
            if game.position().status().is_over() {
                return Err(OpeningsError::Finished(line));
            }
            games.extend((game.ply() > 0).then(|| game.moves().to_vec()));
        }
        if games.is_empty() { Err(OpeningsError::Empty) } else { Ok(Openings::Listed(games)) }
    }

    /// The opening of the `pair`th pair of games, from 0. It depends on nothing but its arguments.
    pub(crate) fn get(&self, pair: usize, empty: Game, rng: &mut Rng, stop: &Stop) -> Game {
        match self {
            Openings::Level if empty.shape().area() > SMALL_AREA => level(empty, rng, stop),
            Openings::Listed(list) if !list.is_empty() => {
                playable(&empty, &list[pair % list.len()]).unwrap_or(empty)
            }
            _ => empty,
        }
    }
}

/// The pairs of a line that is nothing but whole numbers with commas between them.
fn offsets(line: &str) -> Option<Vec<[i16; 2]>> {
    let numbers = line.trim().trim_end_matches(',').split(',').map(|it| it.trim().parse().ok());
    let numbers: Vec<i16> = numbers.collect::<Option<_>>()?;
    let (pairs, rest) = numbers.as_chunks();
    rest.is_empty().then(|| pairs.to_vec())
}

/// A list of cell numbers has none below 1, and does not set its numbers apart in pairs.
fn is_surely_offsets(line: &str) -> bool {
    let is_spaced = |number: &str| number.starts_with(char::is_whitespace);
    let is_in_pairs = || {
        line.trim()
            .trim_end_matches(',')
            .split(',')
            .enumerate()
            .skip(1)
            .all(|(nth, it)| is_spaced(it) == (nth % 2 == 0))
    };
    offsets(line).is_some_and(|pairs| {
        pairs.as_flattened().iter().any(|&number| number < 1) || (pairs.len() > 1 && is_in_pairs())
    })
}

fn from_offsets(offsets: &[[i16; 2]], shape: Shape, rule: Rule) -> Result<Game, MoveListError> {
    let mut game = Game::from_moves(shape, rule, "")?;
    for (number, &[right, down]) in (1..).zip(offsets) {
        let place = |side: usize, offset: i16| (side / 2).checked_add_signed(offset.into());
        let place = place(shape.width(), right).zip(place(shape.height(), down));
        let cell = place.and_then(|(column, row)| shape.cell(column, row)).ok_or_else(|| {
            let reason = CellError::OffBoard { text: format!("{right},{down}"), shape };
            MoveListError::Cell { number, reason }
        })?;
        game.play(cell).map_err(|reason| MoveListError::Illegal { number, reason })?;
    }
    Ok(game)
}

/// The game after `moves`, if they are legal and do not end it.
fn playable(empty: &Game, moves: &[Cell]) -> Option<Game> {
    let mut game = empty.clone();
    let goes_on = moves.iter().all(|&cell| game.play(cell).is_ok_and(|status| !status.is_over()));
    goes_on.then_some(game)
}

fn level(empty: Game, rng: &mut Rng, stop: &Stop) -> Game {
    let mut estimator = Estimator::default();
    let mut best = (f32::INFINITY, empty.clone());
    for _ in 0..ATTEMPTS {
        let Some(game) = playable(&empty, &scatter(empty.shape(), rng)) else { continue };
        let mut tilt = 0.0;
        for nodes in LOOKS {
            let limits =
                Limits::default().with_nodes(nodes).with_memory_mb(8).with_stop(stop.clone());
            let estimate = estimator.estimate(game.position(), 1, &limits, |_| {});
            tilt = estimate.candidates.first().map_or(0.5, |best| (best.chance - 0.5).abs());
            if tilt > TOLERANCE {
                break;
            }
        }
        if tilt < best.0 {
            best = (tilt, game);
        }
        if tilt <= TOLERANCE || stop.is_stopped() {
            break;
        }
    }
    best.1
}

/// A few cells of one patch of the board. The patch lies anywhere, since it is the edge that
/// takes away the advantage of moving first.
fn scatter(shape: Shape, rng: &mut Rng) -> Vec<Cell> {
    let mut span = |side: usize| {
        let length = side.min(shape.k() + 2);
        let start = rng.usize(..=side - length);
        start..start + length
    };
    let (columns, rows) = (span(shape.width()), span(shape.height()));
    let in_patch = |cell: &Cell| columns.contains(&cell.column()) && rows.contains(&cell.row());
    let mut cells: Vec<Cell> = shape.cells().filter(in_patch).collect();
    rng.shuffle(&mut cells);
    let most = (shape.area() / 10).clamp(2, 7);
    cells.truncate(rng.usize(most.div_ceil(2)..=most));
    cells
}
