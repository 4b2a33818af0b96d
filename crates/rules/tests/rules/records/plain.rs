//! psq, move lists and text boards.

use noughts_rules::record::{self, Format, Note};
use noughts_rules::{Mark, Shape, Status};

use super::{load, moves, names, on, refusal};

#[test]
fn psq_moves_end_at_the_first_line_of_another_form() {
    let loaded =
        load("Piskvorky 20x15, 11:11, 0\n20,1,30\n1,15\nA.zip\nB.zip\n-1\n2,Freestyle1\n3,3\n");
    assert_eq!(loaded.format, Format::Psq);
    assert_eq!(loaded.record.game.shape().to_string(), "20,15,5");
    assert_eq!(loaded.record.to_move_list(), "t1 a15\n");
    assert_eq!(names(&loaded.record), ["A.zip", "B.zip"]);
    assert_eq!(loaded.record.ending, None);
    assert_eq!(loaded.notes, [Note::AssumedK(5)]);
}

#[test]
fn a_psq_trailer_is_neither_a_move_nor_a_name() {
    for trailer in ["2,Freestyle1", "-1\n2,Freestyle1"] {
        let record = load(format!("Piskvorky 9x9, 11:11, 0\n1,1\n{trailer}")).record;
        assert_eq!((record.game.ply(), names(&record)), (1, ["", ""]));
    }
}

#[test]
fn the_psq_header_says_which_player_started() {
    assert_eq!(names(&load("Piskvorky 9x9, 7:7, 1\n1,1,0\none\ntwo\n0").record), ["two", "one"]);
}

#[test]
fn a_bad_psq_move_is_refused_with_its_number() {
    let psq = |moves| refusal(format!("Piskvorky 9x9, 11:11, 0\n1,1\n{moves}"));
    assert_eq!(psq("1,1"), "move 2: a1 is already taken");
    for outside in ["10,1", "0,1", "-1,4", "1,9999999999"] {
        assert!(psq(outside).starts_with(&format!("move 2: {outside} is off the board")));
    }
    assert!(refusal("Piskvorky big\n1,1").contains("is not a psq header"));
}

#[test]
fn a_list_that_fits_three_by_three_is_classic_and_any_other_is_gomoku() {
    for (text, shape) in
        [("5 1 9", "classic"), ("B2,a1", "classic"), ("b2 d1", "gomoku"), ("10", "gomoku")]
    {
        let (loaded, shape) = (load(text), shape.parse().unwrap());
        assert_eq!(loaded.record.game.shape(), shape);
        assert_eq!(loaded.notes, [Note::AssumedGame(shape)]);
    }
    assert_eq!(refusal("5 5"), "move 2: b2 is already taken");
}

#[test]
fn move_lists_are_read_as_people_type_them() {
    for text in ["h8i9j10", "H8, I9, J10", "1. h8 i9 2. j10", "h8\ni9\nj10"] {
        assert_eq!(moves(text), "h8 i9 j10");
    }
}

#[test]
fn a_game_that_is_given_is_not_assumed() {
    let loaded = record::read(b"5 1", on(Shape::GOMOKU)).unwrap();
    assert_eq!((loaded.record.to_move_list().as_str(), loaded.notes), ("e1 a1\n", vec![]));
}

#[test]
fn a_board_says_that_its_order_is_invented() {
    for text in ["_x_ox_oox", ".X./OX./OOX", ". x .\no x .\no o x"] {
        let loaded = load(text);
        assert_eq!(loaded.record.game.position().to_string(), ".x./ox./oox");
        assert_eq!((loaded.format, loaded.record.setup), (Format::Board, 6));
        assert_eq!(loaded.notes, [Note::InventedOrder]);
    }
    assert_eq!(load("xxx/oo./...").record.game.position().status(), Status::Won(Mark::X));
}

#[test]
fn an_impossible_board_is_refused_with_the_reason() {
    assert!(refusal("xx./.../...").starts_with("X has 2 marks and O has 0"));
    assert!(refusal(".\n".repeat(10_000)).starts_with("width and height must"));
    assert!(refusal("xo./.z./...").starts_with("'z' cannot stand in a board"));
}
