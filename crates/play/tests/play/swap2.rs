use noughts_play::Seat;
use noughts_rules::record::{self, ReadOptions};
use noughts_rules::{Choice, Mark::*, Opening, Rule, Shape, Swap2Step};

use super::*;

/// Ada has placed three marks, and ten seconds have passed.
fn proposed() -> LiveGame {
    let record =
        Record::new(Game::new(Shape::GOMOKU, Rule::Freestyle)).with_opening(Opening::Swap2);
    let mut game = on_two_devices("1m+0s").followed_by(record, at(0));
    play(&mut game, "h8 i8", at(0));
    play(&mut game, "j10", at(10));
    game
}

fn choose(game: &mut LiveGame, seat: Seat, choice: Choice) -> Result<Vec<Event>, ActionError> {
    game.apply(seat, Action::Choose(choice), at(30))
}

#[test]
fn the_second_player_must_choose_before_anyone_moves() {
    let mut game = proposed();
    assert_eq!((game.to_move(), game.swap2_step()), (Some(O), Some(Swap2Step::ChooseOrPlace)));
    assert_eq!(
        act(&mut game, O, Action::Move("a1".parse().unwrap())),
        Err(ActionError::ChooseFirst)
    );
    assert_eq!(choose(&mut game, Seat::First, Choice::Take(X)), Err(ActionError::NotYourTurn(O)));
    choose(&mut game, Seat::Second, Choice::Take(O)).unwrap();
    assert_eq!((game.name(O), game.to_move(), game.swap2_step()), ("Bo".into(), Some(O), None));
}

#[test]
fn clocks_scores_and_records_follow_the_seat_through_a_swap() {
    let mut game = proposed();
    let events = choose(&mut game, Seat::Second, Choice::Take(X)).unwrap();
    assert_eq!(told(&game, &events, O), "Bo took X, so you play O.");
    assert_eq!(game.clocks(at(35)).unwrap().left.map(|left| left.as_secs()), [40, 45]);
    let sgf = game.record(at(35)).to_sgf();
    assert!(sgf.contains("PB[Bo]PW[Ada]") && sgf.contains("NO[swap2]NS[3:O]"), "{sgf}");
    act(&mut game, O, Action::Resign).unwrap();
    let next = game.rematch(at(40));
    assert_eq!((next.name(X), next.score().wins), ("Bo".into(), [1, 0]), "Bo opens the next game");
}

#[test]
fn two_more_marks_pass_the_choice_to_the_opener() {
    let mut game = proposed();
    choose(&mut game, Seat::Second, Choice::PlaceTwo).unwrap();
    play(&mut game, "a1", at(30));
    let guide = game.swap2_guide(true).unwrap();
    assert!(guide.starts_with("Place an X, mark 5 of 5. Ada then picks"), "{guide}");
    play(&mut game, "b2", at(30));
    let saved = record::read(game.record(at(30)).to_sgf().as_bytes(), ReadOptions::default());
    assert_eq!(saved.unwrap().record.swap2(), game.swap2());
    assert_eq!(choose(&mut game, Seat::First, Choice::PlaceTwo), Err(ActionError::NoSuchChoice));
    choose(&mut game, Seat::First, Choice::Take(O)).unwrap();
    assert_eq!((game.name(O), game.to_move()), ("Ada".into(), Some(O)));
}

#[test]
fn a_take_back_into_the_opening_undoes_the_choice() {
    let mut game = proposed();
    choose(&mut game, Seat::Second, Choice::Take(X)).unwrap();
    assert_eq!(game.take_back_target(O), Some(2));
    act(&mut game, O, Action::TakeBack(2)).unwrap();
    let events = act(&mut game, X, Action::Accept(noughts_play::OfferKind::TakeBack)).unwrap();
    assert_eq!(told(&game, &events, X), "Bo allowed the take-back of 1 move (j10).");
    assert_eq!((game.name(X), game.swap2_step()), ("Ada".into(), Some(Swap2Step::PlaceThree)));
}
