//! Every kind of reason, checked against a board that is scanned whole.

use std::collections::HashSet;
use std::mem::discriminant;

use noughts_engine::coach::{Motive, Rating, reason};
use noughts_rules::{Cell, Direction, Game, Mark, Position, Rule, Shape, Status};

use crate::{after, play_at_random, position};

const TRAP: &str = "h3 h5 b3 h6 i8 h7 g9 c4 g10 d5 o15 e6 o1";

/// Marks in any number, judged by brute force.
#[derive(Clone)]
struct Board {
    shape: Shape,
    rule: Rule,
    marks: Position,
}

impl Board {
    fn of(position: &Position) -> Board {
        Board { shape: position.shape(), rule: position.rule(), marks: position.clone() }
    }

    fn with(&self, cell: Cell, mark: Mark) -> Board {
        let mut next = self.clone();
        next.marks.toggle(cell, mark);
        next
    }

    fn get(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(cell)
    }

    /// For each line through `cell` that `mark` could fill and win with: its direction, and how
    /// many of its cells `mark` holds.
    fn lines(&self, cell: Cell, mark: Mark) -> Vec<(Direction, usize)> {
        let k = self.shape.k() as isize;
        let line = |direction, from: isize| {
            let at = |steps| self.shape.step(cell, direction, steps).map(|cell| self.get(cell));
            let cells: Vec<Option<Mark>> = (from..from + k).map(at).collect::<Option<_>>()?;
            let flanks = [from - 1, from + k].map(|end| at(end).flatten());
            let may_overrun =
                self.rule == Rule::Freestyle || (self.rule, mark) == (Rule::Renju, Mark::O);
            let overruns = !may_overrun && flanks.contains(&Some(mark));
            let is_shut_in = self.rule == Rule::Caro && flanks == [Some(mark.other()); 2];
            let is_open = !overruns && !is_shut_in && !cells.contains(&Some(mark.other()));
            is_open.then(|| (direction, cells.iter().flatten().count()))
        };
        Direction::ALL
            .into_iter()
            .flat_map(|d| (1 - k..=0).flat_map(move |from| line(d, from)))
            .collect()
    }

    fn wins_along(&self, cell: Cell, mark: Mark, direction: Direction) -> bool {
        self.lines(cell, mark).contains(&(direction, self.shape.k() - 1))
    }

    fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self.get(cell).is_none())
    }

    fn threats(&self, mark: Mark) -> Vec<Cell> {
        let wins =
            |&cell: &Cell| self.lines(cell, mark).iter().any(|line| line.1 + 1 == self.shape.k());
        self.empty_cells().filter(wins).collect()
    }

    fn moves(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.empty_cells().filter(move |&cell| self.marks.foul_by(cell, mark).is_none())
    }

    /// The moves that make threats which no reply stops: several, or just one.
    fn winning_moves(&self, mark: Mark, several: bool) -> Vec<Cell> {
        let wins = |&cell: &Cell| {
            let next = self.with(cell, mark);
            let threats: Vec<Cell> =
                next.empty_cells().filter(|&it| next.marks.wins_at(it, mark)).collect();
            let fails = |reply| {
                let replied = next.with(reply, mark.other());
                threats.iter().any(|&threat| replied.marks.wins_at(threat, mark))
            };
            (threats.len() > 1) == several
                && next.moves(mark.other()).next().is_some()
                && next.moves(mark.other()).all(fails)
        };
        self.moves(mark).filter(wins).collect()
    }

    fn forks(&self, mark: Mark) -> Vec<Cell> {
        self.winning_moves(mark, true)
    }

    fn traps(&self, mark: Mark) -> Vec<Cell> {
        self.winning_moves(mark, false)
    }
}

fn wins(position: &Position, mark: Mark) -> Vec<Cell> {
    position.shape().cells().filter(|&cell| position.wins_at(cell, mark)).collect()
}

/// Whether the side that has just moved wins next, whatever the reply.
fn is_unstoppable(position: &Position) -> bool {
    let attacker = position.mover().other();
    position.legal_moves().all(|reply| !wins(&after(position, reply), attacker).is_empty())
}

fn is_true(motive: &Motive, position: &Position, cell: Cell) -> bool {
    let (own, other) = (position.mover(), position.mover().other());
    let next = after(position, cell);
    let (before, now) = (Board::of(position), Board::of(&next));
    match motive {
        Motive::Wins => next.status() == Status::Won(own),
        Motive::FillsBoard => next.status() == Status::Draw,
        Motive::MissesWin(cells) => !cells.is_empty() && *cells == wins(position, own),
        Motive::Blocks(lines) => {
            position.wins_at(cell, other)
                && lines.iter().all(|&it| before.wins_along(cell, other, it))
        }
        Motive::AllowsWin(cells, line) => {
            *cells == wins(&next, other) && now.wins_along(cells[0], other, *line)
        }
        Motive::Forks(cells) => {
            cells.len() >= 2 && *cells == wins(&next, own) && is_unstoppable(&next)
        }
        Motive::Threatens(threat) => {
            now.threats(own).contains(threat)
                && !is_unstoppable(&next)
                && wins(&next, other).is_empty()
        }
        Motive::ShutsIn(line) => before.threats(other).iter().any(|&threat| {
            before.wins_along(threat, other, *line)
                && next.get(threat).is_none()
                && !next.wins_at(threat, other)
        }),
        Motive::Traps(threat, foul) => {
            now.threats(own) == [*threat]
                && next.foul(*threat).is_some_and(|it| it.0 == *foul)
                && is_unstoppable(&next)
        }
        Motive::PreventsTrap(cells) => {
            !cells.is_empty() && *cells == before.traps(other) && now.traps(other).is_empty()
        }
        Motive::PreventsFork(cells) => {
            !cells.is_empty() && *cells == before.forks(other) && now.forks(other).is_empty()
        }
        Motive::DelaysFork(cells) => {
            *cells == now.forks(other)
                && cells.iter().all(|&fork| !wins(&after(&next, fork), own).is_empty())
        }
        Motive::AllowsFork(cells) | Motive::AllowsTrap(cells) => {
            cells.iter().all(|&fork| is_unstoppable(&after(&next, fork)))
        }
        Motive::PreparesFork(cells) => *cells == now.forks(own) && before.forks(own).is_empty(),
        Motive::Builds(line, held) => now.lines(cell, own).contains(&(*line, *held)),
        Motive::Spoils(line) => {
            before.lines(cell, other).iter().any(|it| it.0 == *line && it.1 > 0)
        }
        Motive::OpenLines(lines) => *lines == now.lines(cell, own).len(),
        Motive::ClosesLines(lines) => *lines == before.lines(cell, other).len(),
        Motive::Dead => Mark::BOTH.iter().all(|&mark| before.lines(cell, mark).is_empty()),
        _ => false,
    }
}

#[test]
fn every_motive_is_true_and_nothing_pressing_is_left_out() {
    let mut kinds = HashSet::new();
    let small = (0..1_200).map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (width, height) = (rng.usize(1..=6), rng.usize(2..=5));
        let shape = Shape::new(width, height, rng.usize(1..=width.max(height).min(4))).unwrap();
        let mut game = Game::new(shape, *rng.choice(Rule::ALL).unwrap());
        play_at_random(&mut game, rng.usize(..=shape.area()), &mut rng);
        game.rewind(1);
        game
    });
    let mut trap = renju_trap();
    let renju =
        std::iter::from_fn(|| (trap.ply() > 13 && trap.rewind(1) > 0).then(|| trap.clone()));
    for game in small.chain(renju) {
        let (position, own) = (game.position(), game.position().mover());
        for cell in position.legal_moves() {
            let (reason, next) = (reason(position, cell, None), after(position, cell));
            for motive in &reason.motives {
                assert!(is_true(motive, position, cell), "{motive:?} of {cell} in {position:?}");
                kinds.insert(discriminant(motive));
            }
            let says = |kind: Motive| {
                reason.motives.iter().any(|it| discriminant(it) == discriminant(&kind))
            };
            let goes_on = !next.status().is_over();
            assert_eq!(says(Motive::Wins), position.wins_at(cell, own));
            assert_eq!(
                says(Motive::Blocks(vec![])),
                goes_on && position.wins_at(cell, own.other())
            );
            if goes_on && wins(position, own).is_empty() && wins(&next, own.other()).is_empty() {
                assert_eq!(
                    says(Motive::Forks(vec![])),
                    wins(&next, own).len() >= 2 && is_unstoppable(&next)
                );
            }
            assert!(
                reason.cells.contains(&cell)
                    && reason.cells.iter().all(|&it| position.shape().contains(it))
            );
            assert!(reason.to_string().ends_with('.'));
        }
    }
    assert_eq!(kinds.len(), 20, "every motive that needs no proof was met");
}

/// O's four at h4 forces X to h8, and X may not block the later one at g8.
fn renju_trap() -> Game {
    let moves = format!("{TRAP} h4 h8 a1 o3 f7 a15");
    Game::from_moves(Shape::GOMOKU, Rule::Renju, &moves).expect("a game")
}

#[test]
fn a_win_by_a_forbidden_block_is_explained() {
    let mut game = renju_trap();
    game.rewind(2);
    let reason = reason(game.position(), "f7".parse().unwrap(), None);
    assert_eq!(
        reason.to_string(),
        "Threatens to win at g8, where X may not block: that would make two open threes at once."
    );
    assert!(reason.cells.contains(&"g10".parse().unwrap()), "the threes are lit too");
}

fn said(moves: &str, cell: &str, rating: Option<Rating>) -> String {
    reason(&position("classic", moves), Shape::CLASSIC.parse_cell(cell).expect("a cell"), rating)
        .to_string()
}

#[test]
fn a_move_that_does_two_things_says_both() {
    let both = "Blocks O's diagonal. Makes a fork: two threats, and O can stop only one.";
    assert_eq!(said("1 5 9 3", "7", None), both);
    assert_eq!(said("1 4 2 5", "3", None), "Wins now.");
    assert_eq!(
        said("1 4 2 5", "9", None),
        "Misses a win at 3. Does not block O's row, so O can win at 6."
    );
}

#[test]
fn only_a_proof_is_stated_as_a_win() {
    let win = Some(Rating::Win { plies: Some(5) });
    assert!(said("5 2", "1", win).ends_with("Wins by force in 3 moves."));
    assert_eq!(
        said("5 2", "1", Some(Rating::Estimate { rank: 1, chance: 1.0 })),
        said("5 2", "1", None)
    );
}

#[test]
fn the_cells_concerned_are_those_of_the_lines() {
    let cells = reason(&position("classic", "1 5 2"), "c1".parse().unwrap(), None).cells;
    assert_eq!(format!("{cells:?}"), "[a1, b1, c1, b2, a3]");
}

#[test]
fn an_illegal_move_has_no_reason() {
    assert_eq!(said("5", "5", None), "");
    assert!(reason(&position("classic", ""), "z26".parse().unwrap(), None).motives.is_empty());
}
