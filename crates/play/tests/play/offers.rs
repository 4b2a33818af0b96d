use noughts_play::OfferKind::{Draw, Rematch, TakeBack};
use noughts_rules::record::Termination;
use noughts_rules::{Mark::*, Status};

use super::*;

#[test]
fn a_take_back_between_devices_names_its_moves_and_waits_for_consent() {
    let mut game = on_two_devices("");
    play(&mut game, "5 1", at(0));
    let events = act(&mut game, X, Action::TakeBack(0)).unwrap();
    assert_eq!(told(&game, &events, O), "Ada asks to take back 2 moves (5, 1).");
    assert_eq!(act(&mut game, X, Action::TakeBack(0)), Ok(Vec::new()));
    assert_eq!(act(&mut game, O, Action::TakeBack(1)), Err(ActionError::AnswerFirst));
    assert_eq!(act(&mut game, X, Action::Accept(TakeBack)), Err(ActionError::OwnOffer(TakeBack)));
    assert_eq!(moves(&game), "51");
    let events = act(&mut game, O, Action::Accept(TakeBack)).unwrap();
    assert_eq!(told(&game, &events, X), "Bo allowed the take-back of 2 moves (5, 1).");
    assert_eq!(moves(&game), "");
}

#[test]
fn each_offer_can_be_declined_or_withdrawn_and_both_sides_are_told() {
    for (before, action, kind) in [
        ("5", Action::TakeBack(0), TakeBack),
        ("5", Action::OfferDraw, Draw),
        ("1 4 2 5 3", Action::OfferRematch, Rematch),
    ] {
        let (mut game, noun) = (on_two_devices(""), kind.noun());
        play(&mut game, before, at(0));
        act(&mut game, X, action.clone()).unwrap();
        let events = act(&mut game, O, Action::Decline(kind)).unwrap();
        assert_eq!(told(&game, &events, X), format!("Bo declined the {noun}."));
        assert_eq!(told(&game, &events, O), format!("You declined the {noun}."));
        act(&mut game, X, action).unwrap();
        let events = act(&mut game, X, Action::Decline(kind)).unwrap();
        assert_eq!(told(&game, &events, O), format!("Ada withdrew the {noun} offer."));
        assert_eq!(act(&mut game, O, Action::Accept(kind)), Err(ActionError::NoOffer(kind)));
    }
}

#[test]
fn a_draw_offer_outlasts_its_makers_move_and_not_the_reply() {
    let mut game = on_two_devices("");
    act(&mut game, X, Action::OfferDraw).unwrap();
    play(&mut game, "5", at(0));
    assert!(game.offer().is_some());
    let events = play(&mut game, "1", at(0));
    assert_eq!(told(&game, &events, X), "Bo played 1. The draw offer has lapsed.");
}

#[test]
fn offers_that_cross_are_agreed() {
    let mut game = on_two_devices("");
    for (action, mark) in [(Action::OfferDraw, X), (Action::OfferDraw, O)] {
        act(&mut game, mark, action).unwrap();
    }
    assert_eq!((game.status(), game.termination()), (Status::Draw, Some(Termination::Agreement)));
    act(&mut game, O, Action::OfferRematch).unwrap();
    assert!(!game.situation().rematch_agreed);
    act(&mut game, X, Action::OfferRematch).unwrap();
    assert!(game.situation().rematch_agreed);
}

#[test]
fn the_machine_takes_a_draw_only_where_no_line_is_left() {
    let mut game = against_the_machine("");
    play(&mut game, "5 1 2 8 7 3", at(0));
    let events = act(&mut game, X, Action::OfferDraw).unwrap();
    assert_eq!(told(&game, &events, X), "The machine declined the draw.");
    let events = play(&mut game, "4 6", at(0));
    assert_eq!(events.last(), Some(&Event::NoLineLeft));
    assert_eq!(game.status(), Status::Playing);
    act(&mut game, X, Action::OfferDraw).unwrap();
    assert_eq!(game.termination(), Some(Termination::Agreement));
}

#[test]
fn the_score_follows_the_players_through_rematches() {
    let mut game = on_one_device("");
    play(&mut game, "1 4 2 5 3", at(0));
    let mut game = game.rematch(at(0));
    assert_eq!((game.name(O), game.score().wins), ("Ada".into(), [0, 1]));
    act(&mut game, X, Action::Resign).unwrap();
    assert_eq!(game.rematch(at(0)).score().wins, [2, 0]);
}
