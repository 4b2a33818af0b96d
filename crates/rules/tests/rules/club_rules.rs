//! Renju and caro.

use fastrand::Rng;
use noughts_rules::{Cell, Direction, Foul, Game, Mark, MoveError, Position, Rule, Shape, Status};

fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(Shape::GOMOKU, rule, moves).expect("legal moves")
}

fn names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    let mut names: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
    names.sort();
    names
}

/// Renju as its rules are worded, on a board with some `more` marks of X's.
struct Plain<'a> {
    position: &'a Position,
    more: Vec<Cell>,
}

impl Plain<'_> {
    fn is_x(&self, cell: Cell) -> bool {
        self.more.contains(&cell) || self.position.get(cell) == Some(Mark::X)
    }

    fn with(&self, cell: Cell) -> Plain<'_> {
        Plain { position: self.position, more: [&self.more[..], &[cell]].concat() }
    }

    fn run(&self, cell: Cell, direction: Direction) -> Vec<Cell> {
        let step =
            |steps| self.position.shape().step(cell, direction, steps).filter(|&it| self.is_x(it));
        let mut run: Vec<Cell> =
            (0..).map_while(step).chain((1..).map_while(|n| step(-n))).collect();
        run.sort();
        run
    }

    fn empty_near(&self, cell: Cell, direction: Direction) -> Vec<Cell> {
        let near = (-4..=4).flat_map(|steps| self.position.shape().step(cell, direction, steps));
        near.filter(|&it| !self.is_x(it) && self.position.get(it).is_none()).collect()
    }

    /// For each cell that makes exactly five with `cell`, the other four marks.
    fn fours(&self, cell: Cell, direction: Direction) -> Vec<Vec<Cell>> {
        let four = |next| {
            let run = self.with(next).run(cell, direction);
            (run.len() == 5).then(|| run.into_iter().filter(|&it| it != next).collect())
        };
        self.empty_near(cell, direction).into_iter().filter_map(four).collect()
    }

    fn makes_five(&self, cell: Cell) -> bool {
        Direction::ALL.into_iter().any(|it| self.with(cell).run(cell, it).len() == 5)
    }

    fn foul(&self, cell: Cell) -> Option<Foul> {
        let after = self.with(cell);
        let is_three = |&direction: &Direction| {
            after.empty_near(cell, direction).into_iter().any(|next| {
                let fours = after.with(next).fours(cell, direction);
                let is_open = fours.len() == 2 && fours[0] == fours[1] && fours[0].contains(&next);
                is_open && !after.makes_five(next) && after.foul(next).is_none()
            })
        };
        if self.makes_five(cell) {
            return None;
        }
        if Direction::ALL.into_iter().any(|it| after.run(cell, it).len() > 5) {
            return Some(Foul::Overline);
        }
        let mut fours = Direction::ALL.map(|it| after.fours(cell, it)).concat();
        fours.dedup();
        if fours.len() > 1 {
            return Some(Foul::DoubleFour);
        }
        (Direction::ALL.into_iter().filter(is_three).count() > 1).then_some(Foul::DoubleThree)
    }
}

/// A game in which X keeps to the left columns and O mostly to the right, and nobody wins.
fn crowded(rule: Rule, rng: &mut Rng) -> Game {
    let mut game = Game::new("12,8,5".parse().expect("a shape"), rule);
    for _ in 0..2 * rng.usize(10..28) {
        let (position, is_astray) = (game.position(), rng.u8(..5) == 0);
        let mover = Mark::after(position.ply());
        let suits = |&cell: &Cell| {
            (is_astray || (cell.column() < 7) == (mover == Mark::X))
                && !position.wins_at(cell, mover)
        };
        let Some(cell) = rng.choice(position.legal_moves().filter(suits).collect::<Vec<_>>())
        else {
            break;
        };
        game.play(cell).expect("a legal move");
    }
    game
}

#[test]
fn forbidden_cells_are_those_of_the_reference() {
    for row in include_str!("../samples/renju.tsv").lines() {
        let (moves, cells) = row.split_once('\t').unwrap();
        let expected = names(cells.split(' ').flat_map(str::parse));
        assert_eq!(
            names(game(Rule::Renju, moves).position().forbidden_cells()),
            expected,
            "{moves}"
        );
    }
}

#[test]
fn fouls_are_those_of_the_rules_as_worded() {
    let (mut rng, mut met) = (Rng::with_seed(1), Vec::new());
    for _ in 0..150 {
        let game = crowded(Rule::Renju, &mut rng);
        let position = game.position();
        for cell in position.shape().cells().filter(|&cell| position.get(cell).is_none()) {
            let foul = position.foul_by(cell, Mark::X).map(|(foul, _)| foul);
            assert_eq!(
                foul,
                Plain { position, more: Vec::new() }.foul(cell),
                "{cell} {position:?}"
            );
            met.extend(foul);
        }
    }
    for foul in [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree] {
        assert!(met.iter().filter(|&&it| it == foul).count() > 10, "{foul}");
    }
}

#[test]
fn a_forbidden_move_is_refused_with_the_lines_that_make_it_so() {
    let (mut game, h8) = (game(Rule::Renju, "f8 a1 g8 a3 h6 a5 h5 a7"), "h8".parse().unwrap());
    assert_eq!(game.play(h8), Err(MoveError::Forbidden(h8, Foul::DoubleThree)));
    let lines = game.position().foul(h8).unwrap().1;
    assert_eq!(
        lines.into_iter().map(names).collect::<Vec<_>>(),
        [["f8", "g8", "h8"], ["h5", "h6", "h8"]]
    );
}

#[test]
fn under_renju_five_beats_any_foul_and_six_wins_only_for_o() {
    let five_and_six = "d8 a1 e8 a3 f8 a5 g8 a7 h5 c1 h6 c3 h7 c5 h9 o1 h10 o3 h8";
    assert_eq!(game(Rule::Renju, five_and_six).position().status(), Status::Won(Mark::X));
    let six = game(Rule::Renju, "a1 c8 a3 d8 a5 e8 a7 g8 o1 h8 o3 f8");
    assert_eq!(
        (six.position().status(), six.position().winning_lines()[0].len()),
        (Status::Won(Mark::O), 6)
    );
}

#[test]
fn a_game_is_drawn_when_x_has_only_forbidden_cells_left() {
    let board = "xxx.xxo/oooxooo/xoxoxox";
    let game = Game::from_board("7,3,5".parse().ok(), Rule::Renju, board).unwrap();
    assert_eq!(game.position().status(), Status::Draw);
}

#[test]
fn under_caro_only_the_opponents_marks_at_both_ends_block() {
    for (moves, status) in [
        ("d8 c8 e8 i8 f8 a1 g8 a3 h8", Status::Playing),
        ("d8 c8 e8 j8 f8 a1 g8 a3 h8", Status::Won(Mark::X)),
        ("a8 f8 b8 a1 c8 a3 d8 a5 e8", Status::Won(Mark::X)),
        ("c8 a1 d8 a3 e8 a5 g8 a7 h8 o1 f8", Status::Playing),
    ] {
        assert_eq!(game(Rule::Caro, moves).position().status(), status, "{moves}");
    }
}

#[test]
fn an_order_of_moves_is_found_for_a_board_that_was_really_played() {
    let mut rng = Rng::with_seed(2);
    for rule in Rule::ALL.repeat(60) {
        let played = crowded(rule, &mut rng);
        let found = Game::from_board(Some(played.shape()), rule, &played.position().to_string());
        assert_eq!(found.as_ref().map(Game::position), Ok(played.position()));
    }
}
