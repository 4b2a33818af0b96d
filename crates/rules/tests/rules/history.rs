use noughts_rules::{Game, Position, Status};

use crate::{classic, random_game};

fn play(game: &mut Game, moves: &str) {
    for word in moves.split(' ') {
        game.play(game.shape().parse_cell(word).expect("a cell")).expect("a legal move");
    }
}

#[test]
fn undone_marks_leave_no_trace() {
    let mut game = classic("1 4 2 5");
    game.rewind(2);
    play(&mut game, "9 5 3");
    assert_eq!(game.position(), classic("1 4 9 5 3").position());
    assert_eq!(game.position().status(), Status::Playing);
}

#[test]
fn the_cursor_stops_at_either_end() {
    let mut game = classic("1 4 2 5 3");
    assert_eq!((game.rewind(usize::MAX), game.rewind(1)), (5, 0));
    assert_eq!((game.moves().len(), game.main_line().len(), game.last_move()), (0, 5, None));
    assert_eq!((game.forward(2), game.forward(usize::MAX)), (2, 3));
    assert!(game.position().status().is_over());
}

#[test]
fn a_new_line_takes_over_and_the_old_one_can_be_brought_back_whole() {
    let mut game = classic("1 4 2 5 3");
    game.go_to(1);
    play(&mut game, "5 9");
    assert_eq!(game.main_line(), classic("1 5 9").moves());
    assert_eq!(format!("{:?}", game.branches(1).map(|b| b.cell()).collect::<Vec<_>>()), "[b2, a2]");

    game.go_to(1);
    play(&mut game, "4");
    assert_eq!((game.ply(), game.main_line()), (2, classic("1 4 2 5 3").moves()));
    assert_eq!(game.branches(1).count(), 2);
}

#[test]
fn wherever_the_cursor_goes_the_position_is_that_of_the_moves_before_it() {
    for seed in 0..200 {
        let (mut game, mut rng) = (random_game(seed, 9), fastrand::Rng::with_seed(seed));
        for _ in 0..20 {
            game.go_to(rng.usize(..=game.main_line().len()));
            if let Some(cell) = rng.choice(game.position().legal_moves().collect::<Vec<_>>()) {
                game.play(cell).unwrap();
            }
            let mut replay = Position::new(game.shape(), game.rule());
            game.moves().iter().try_for_each(|&cell| replay.play(cell).map(drop)).unwrap();
            assert_eq!(game.position(), &replay);
        }
    }
}
