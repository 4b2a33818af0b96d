use noughts_play::SeriesScore;
use noughts_rules::{Rule, Shape};

use super::*;

const PERSON: Player = Player::Person(None);
const MACHINE: Player = Player::Machine(Level::Medium);

fn played(x: Player, o: Player, moves: &str) -> Session {
    let mut session = Session::new(Record::new(Game::new(Shape::CLASSIC, Rule::Freestyle)), x, o);
    play(&mut session, moves);
    session
}

fn play(session: &mut Session, moves: &str) {
    for cell in moves.split_whitespace() {
        session.play(Shape::CLASSIC.parse_cell(cell).unwrap()).unwrap();
    }
}

fn moves(session: &Session) -> String {
    session.game().moves().iter().map(|&cell| Shape::CLASSIC.cell_name(cell)).collect()
}

#[test]
fn the_score_follows_the_player_through_a_rematch() {
    let mut session = played(PERSON, PERSON, "1 4 2 5 3");
    assert_eq!(session.live.score(), SeriesScore { wins: [1, 0], draws: 0 });
    session.rematch();
    assert_eq!(session.live.name(Mark::O), "Player 1");
    assert_eq!(session.live.score(), SeriesScore { wins: [0, 1], draws: 0 });
    play(&mut session, "1 2 3 5 4 6 8 7 9");
    assert_eq!(session.live.score(), SeriesScore { wins: [0, 1], draws: 1 });
}

#[test]
fn a_game_that_ends_twice_is_scored_once() {
    let mut session = played(PERSON, PERSON, "1 4 2 5 3");
    session.undo(1);
    session.redo(1);
    assert_eq!(session.live.score().wins, [1, 0]);
    session.undo(1);
    play(&mut session, "9 6");
    assert_eq!(session.live.score().wins, [0, 1]);
}

#[test]
fn undo_against_the_machine_goes_back_to_the_persons_turn() {
    let mut session = played(PERSON, MACHINE, "1 5 2 3");
    assert_eq!(session.undo(1), 2);
    assert_eq!(session.redo(9), 2);
    play(&mut session, "7");
    assert_eq!(session.undo(1), 1, "the machine had not replied");

    let mut second = played(MACHINE, PERSON, "5 1 3");
    assert_eq!(second.undo(usize::MAX), 2);
    assert_eq!(second.undo(1), 0, "the machine's opening move is not the person's to take back");
}

#[test]
fn the_machine_waits_while_someone_looks_back() {
    let mut session = played(PERSON, MACHINE, "1 5 2");
    assert_eq!(session.machine_to_move(), Some(Level::Medium));
    session.go_to(1);
    assert_eq!(session.machine_to_move(), None);
    session.apply(Mark::O, Action::PlayOn).unwrap();
    assert_eq!(session.machine_to_move(), Some(Level::Medium));
}

#[test]
fn the_machine_answers_a_move_that_is_played_a_second_time() {
    let mut session = played(PERSON, MACHINE, "1 5");
    session.undo(1);
    play(&mut session, "1");
    assert_eq!(session.machine_to_move(), Some(Level::Medium));
}

#[test]
fn the_machine_does_not_move_once_it_has_lost() {
    assert_eq!(played(PERSON, MACHINE, "1 4 2 5 3").machine_to_move(), None);
}

#[test]
fn switching_again_and_again_visits_every_line_of_a_fork() {
    let mut session = played(PERSON, PERSON, "1 2 3");
    for (ply, line) in [(2, "4"), (1, "5 6"), (1, "9")] {
        session.go_to(ply);
        play(&mut session, line);
    }
    for expected in ["124", "156", "19"] {
        assert_eq!(session.switch_line(), Some(1));
        assert_eq!(moves(&session), expected);
    }
    assert_eq!(played(PERSON, PERSON, "1 2").switch_line(), None);
}

#[test]
fn trying_again_puts_a_person_on_move_against_the_machine() {
    for (x, o) in [(PERSON, PERSON), (PERSON, MACHINE), (MACHINE, PERSON), (MACHINE, MACHINE)] {
        let mut session = played(x, o, "1 4 2 5 3");
        let winner = session.live.seat(Mark::X).index();
        session.try_again(1);
        assert_eq!(moves(&session), "1");
        assert_eq!(session.people(), [Mark::O]);
        session.restart();
        assert_eq!(session.live.situation().earlier.wins[winner], 1);
    }
}

#[test]
fn a_move_after_a_recorded_result_goes_on_as_a_new_game() {
    let mut session = played(PERSON, PERSON, "1 4");
    session.apply(Mark::X, Action::Resign).unwrap();
    assert_eq!(session.play("a1".parse().unwrap()), Err(MoveError::Taken("a1".parse().unwrap())));
    assert!(session.record().ending.is_some(), "a refused move changes nothing");
    play(&mut session, "5");
    assert_eq!((moves(&session), session.record().ending), ("145".into(), None));
    assert_eq!(session.live.score().wins, [0, 1]);
}
