use noughts_rules::{BoardError, Game, Mark, Position, Rule, Status};

fn set_up(board: &str, to_move: Mark) -> Result<Position, BoardError> {
    Position::from_board(None, Rule::Freestyle, board, to_move)
}

#[test]
fn a_side_with_all_the_marks_wins_with_its_first_move() {
    let mut game = Game::from(set_up("oo./.../...", Mark::O).unwrap());
    assert_eq!(game.play("c1".parse().unwrap()), Ok(Status::Won(Mark::O)));
    assert_eq!((game.ply(), game.mover_at(0), game.rewind(5)), (1, Mark::O, 1));
    assert_eq!(game.position(), game.start());
}

#[test]
fn the_status_of_a_set_up_comes_from_its_marks() {
    assert_eq!(set_up("xxx/.../...", Mark::X).unwrap().status(), Status::Won(Mark::X));
    assert_eq!(set_up("xxo/oox/xxo", Mark::X).unwrap().status(), Status::Draw);
    assert_eq!(set_up("xxx/ooo/...", Mark::X), Err(BoardError::BothWon));
}

#[test]
fn a_played_position_equals_its_set_up_only_with_the_same_side_to_move() {
    for seed in 0..300 {
        let game = crate::random_game(seed, 9);
        let played = game.position();
        let with = |mover| Position::set_up(played.variant(), played.marks(), mover).unwrap();
        assert_eq!(with(played.mover()), *played);
        assert_ne!(with(played.mover().other()), *played);
    }
}
