use noughts_rules::{CellError, Game, NameError, PlayerName, Rule, Shape, TimeControl, printable};

use crate::{game, random_game};

#[test]
fn a_cell_is_read_by_letter_or_by_number() {
    let shape: Shape = "7,6,4".parse().unwrap();
    for text in ["b2", " B2\r\n", "b 2", "9", "009"] {
        assert_eq!(shape.parse_cell(text).unwrap().to_string(), "b2", "{text:?}");
    }
    for text in ["0", "43", "-1", "h1", "a7", "a0", "99999999999999999999999"] {
        assert!(matches!(shape.parse_cell(text), Err(CellError::OffBoard { .. })), "{text:?}");
    }
    for text in ["", "b", "2b", "bb2", "é2", "1.5", "+1"] {
        assert!(matches!(shape.parse_cell(text), Err(CellError::NotACell(_))), "{text:?}");
    }
}

#[test]
fn a_game_is_three_numbers_in_range_or_a_name() {
    for (text, read) in [(" Gomoku", "15,15,5"), ("7, 6, 4", "7,6,4"), ("1,26,26", "1,26,26")] {
        assert_eq!(text.parse::<Shape>().unwrap().to_string(), read);
    }
    for text in ["", "3,3", "3,3,3,3", "0,3,3", "27,3,3", "3,3,0", "3,3,4", "3,3,259", "-3,3,3"] {
        assert!(text.parse::<Shape>().is_err(), "{text:?}");
    }
}

#[test]
fn move_lists_read_the_same_however_they_are_typed() {
    for text in ["h8i9j10", "H8, I9, J10", "1. h8 i9 2. j10", "1.h8 i9\r\n2.j10\r\n", "113 129 145"]
    {
        assert_eq!(format!("{:?}", game("gomoku", Rule::Freestyle, text).moves()), "[h8, i9, j10]");
    }
}

#[test]
fn a_bad_move_is_refused_with_its_number_and_the_reason() {
    let refusal =
        |text| Game::from_moves(Shape::CLASSIC, Rule::Freestyle, text).unwrap_err().to_string();
    assert_eq!(refusal("5 5"), "move 2: b2 is already taken");
    assert_eq!(refusal("5 1 10"), "move 3: 10 is off the board; cells run from 1 to 9");
    assert_eq!(refusal("1 4 2 5 3 6"), "move 6: the game is already over");
    assert!(refusal("\x1b[2J").starts_with("move 1: '\u{fffd}[2' is not a cell"));
}

#[test]
fn any_position_is_read_back_from_its_text() {
    for seed in 0..300 {
        let played = random_game(seed, 10);
        let read =
            Game::from_board(Some(played.shape()), played.rule(), &played.position().to_string());
        assert_eq!(read.unwrap().position(), played.position());
    }
}

#[test]
fn a_board_s_size_comes_from_its_text() {
    let shape =
        |text| Game::from_board(None, Rule::Freestyle, text).map(|game| game.shape().to_string());
    for text in ["_x_ox_ox_", "XO./.X./..O", "x o -\r\n- - -\r\n- - -\r\n"] {
        assert_eq!(shape(text).unwrap(), "3,3,3");
    }
    assert_eq!(shape("....../....../....../......").unwrap(), "6,4,4");
    for text in ["", "x.", "x../..", "xx./.../...", "xxx/ooo/...", "x?./.../..."] {
        assert!(shape(text).is_err(), "{text:?}");
    }
}

#[test]
fn a_name_is_short_visible_text() {
    assert_eq!(" 五子棋 ".parse::<PlayerName>().unwrap().as_str(), "五子棋");
    assert!("é".repeat(40).parse::<PlayerName>().is_ok());
    assert_eq!("é".repeat(41).parse::<PlayerName>(), Err(NameError::TooLong));
    assert_eq!(" \u{200b} ".parse::<PlayerName>(), Err(NameError::Blank));
    assert_eq!("a\u{202e}b".parse::<PlayerName>(), Err(NameError::Control));
    assert_eq!(PlayerName::lossy("\ta\x1b\nb").unwrap().as_str(), "a b");
    assert_eq!(printable("a\x07\u{9b}b"), "a\u{fffd}\u{fffd}b");
}

#[test]
fn a_clock_is_two_durations_and_is_written_in_whole_units() {
    let read = |text: &str| text.parse::<TimeControl>().map(|clock| clock.to_string());
    for (text, written) in [("5m+3s", "5m+3s"), (" 1.5M + 0ms", "90s+0s"), ("0.3s+60s", "300ms+1m")]
    {
        assert_eq!(read(text).unwrap(), written);
    }
    for text in ["", "5m", "5+3", "5m+", "-1m+0s", "5m+3s+1s", "0s+1s", "31d+0s", "1s+1e30s"] {
        assert!(read(text).is_err(), "{text}");
    }
}
