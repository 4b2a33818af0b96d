use noughts_rules::{Cell, Mark, MoveError, Position, Rule, Status};

use crate::{classic, game, random_game};

const X_WINS: Status = Status::Won(Mark::X);

#[test]
fn a_line_on_the_last_cell_wins() {
    assert_eq!(classic("1 2 6 3 4 5 8 9 7").position().status(), X_WINS);
}

#[test]
fn a_full_board_without_a_line_is_a_draw() {
    let game = classic("5 1 9 3 2 8 4 6 7");
    assert_eq!((game.position().status(), game.position().to_move()), (Status::Draw, None));
}

#[test]
fn a_column_wins_and_its_cells_are_reported() {
    assert_eq!(format!("{:?}", classic("2 1 5 3 8").position().winning_lines()), "[[b1, b2, b3]]");
}

#[test]
fn six_in_a_row_wins_under_freestyle_only() {
    let moves = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1";
    assert_eq!(game("gomoku", Rule::Freestyle, moves).position().status(), X_WINS);
    assert_eq!(game("gomoku", Rule::Exact, moves).position().status(), Status::Playing);
}

#[test]
fn width_and_height_are_not_swapped_and_no_line_wraps() {
    let status = |moves| game("7,6,4", Rule::Freestyle, moves).position().status();
    assert_eq!(status("d4 a1 e3 a2 f2 a4 g1"), X_WINS);
    assert_eq!(status("f1 a6 g1 c6 a2 e6 b2"), Status::Playing);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = classic("5");
    let (centre, outside, corner) =
        ("b2".parse().unwrap(), "d1".parse().unwrap(), "a1".parse().unwrap());
    assert_eq!(game.play(centre), Err(MoveError::Taken(centre)));
    assert_eq!(game.play(outside), Err(MoveError::OffBoard(outside)));
    game.play(corner).unwrap();
    assert_eq!(game.position().get(corner), Some(Mark::O));
    assert_eq!(classic("2 1 5 3 8").play("c3".parse().unwrap()), Err(MoveError::GameOver));
}

/// Every winning run on the board, found cell by cell.
fn scan(position: &Position) -> Vec<Vec<Cell>> {
    let shape = position.shape();
    let mut lines = Vec::new();
    for first in shape.cells().filter(|&cell| position.get(cell).is_some()) {
        for (right, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let same = |steps: isize| {
                let column = first.column().checked_add_signed(right * steps)?;
                let cell = shape.cell(column, first.row().checked_add_signed(down * steps)?)?;
                (position.get(cell) == position.get(first)).then_some(cell)
            };
            let run: Vec<Cell> = (0..).map_while(same).collect();
            let holder = |steps: isize| {
                let column = first.column().checked_add_signed(right * steps)?;
                position.get(shape.cell(column, first.row().checked_add_signed(down * steps)?)?)
            };
            let wins = match (position.rule(), position.get(first)) {
                (Rule::Freestyle, _) | (Rule::Renju, Some(Mark::O)) => run.len() >= shape.k(),
                (Rule::Caro, _) if holder(-1).and(holder(run.len() as isize)).is_some() => false,
                _ => run.len() == shape.k(),
            };
            if same(-1).is_none() && wins && !lines.contains(&run) {
                lines.push(run);
            }
        }
    }
    lines
}

#[test]
fn the_win_check_agrees_with_a_scan_of_the_whole_board() {
    for seed in 0..1000 {
        let mut game = random_game(seed, if seed % 20 == 0 { 26 } else { 8 });
        loop {
            let (position, lines) = (game.position(), scan(game.position()));
            let full = position.ply() == position.shape().area();
            let expected = match lines.first().and_then(|line| position.get(line[0])) {
                Some(winner) => Status::Won(winner),
                None if full => Status::Draw,
                None => Status::Playing,
            };
            assert_eq!(
                (position.status(), position.winning_lines()),
                (expected, lines),
                "{position:?}"
            );
            if game.rewind(1) == 0 {
                break;
            }
        }
    }
}

/// Whether any order of moves from `position` ends in a line.
fn can_be_won(position: &Position) -> bool {
    matches!(position.status(), Status::Won(_))
        || position.legal_moves().any(|cell| {
            let mut next = position.clone();
            next.play(cell).is_ok() && can_be_won(&next)
        })
}

#[test]
fn a_position_is_dead_when_no_order_of_moves_makes_a_line() {
    let (mut rng, mut dead) = (fastrand::Rng::with_seed(3), 0);
    for shape in ["3,3,3", "4,3,3", "4,4,4", "7,1,3"].repeat(100) {
        let rule = Rule::ALL[rng.usize(..Rule::ALL.len())];
        let mut position = Position::new(shape.parse().unwrap(), rule);
        while let Some(cell) = rng.choice(position.legal_moves().collect::<Vec<_>>()) {
            if position.shape().area() - position.ply() <= 6 {
                let is_missed = position.rule() != Rule::Freestyle && !position.is_dead();
                assert!(position.is_dead() != can_be_won(&position) || is_missed, "{position:?}");
                dead += usize::from(position.is_dead());
            }
            position.play(cell).unwrap();
        }
    }
    assert!(dead > 100, "{dead}");
}
