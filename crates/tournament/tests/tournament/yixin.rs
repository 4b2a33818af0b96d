//! The commands of Yixin-Board.

use std::io::{BufRead, BufReader, Write};

use noughts_engine::Limits;
use noughts_rules::Level;
use noughts_tournament::Brain;

use crate::brain::{answers, answers_of};

#[test]
fn a_position_can_be_set_without_a_move_and_its_forbidden_cells_listed() {
    let board =
        "yxboard;5,7,1;0,0,2;6,7,1;0,2,2;7,11,1;0,4,2;7,10,1;0,6,2;7,8,1;0,8,2;4,7,1;0,10,2;done";
    let unasked = "yxhashclear;yxstop;yxquerydatabaseall;7,7;done";
    for (rule, cells) in [(2, "FORBID 0707."), (4, "FORBID 0707."), (0, "FORBID .")] {
        let said = answers(&format!("start 15 15;INFO rule {rule};{unasked};{board};yxshowforbid"));
        assert_eq!(said, ["OK", cells]);
    }
}

#[test]
fn its_swap2_is_answered_in_messages() {
    let said = answers_of(
        Level::Best,
        "start 15 15;yxswap2step1;yxboard;7,7,2;0,0,1;8,8,2;done;yxswap2step2",
    );
    assert!(
        (1..=3).all(|number| said[number].starts_with(&format!("MESSAGE SWAP2 MOVE{number} "))),
        "{said:?}"
    );
    assert_eq!(said[4..], ["MESSAGE SWAP2 SWAP1 YES"]);
}

#[test]
fn yxstop_ends_a_search_that_would_take_days_and_it_gives_its_move() {
    let ((input, mut commands), (replies, output)) =
        (std::io::pipe().unwrap(), std::io::pipe().unwrap());
    let brain = std::thread::spawn(|| {
        Brain::new(Level::Best, 1, Limits::default()).serve_stoppable(input, output)
    });
    let mut replies = BufReader::new(replies).lines().map(Result::unwrap);
    commands
        .write_all(b"INFO timeout_turn 2000000000\nstart 20 20\nboard\n1,1,2\n3,2,1\n4,4,2\ndone\n")
        .unwrap();
    assert_eq!(replies.next().unwrap(), "OK");
    commands.write_all(b"yxstop\nend\n").unwrap();
    assert!(replies.next().unwrap().contains(','));
    brain.join().unwrap().unwrap();
}
