use noughts_rules::record::{self, Ending, Note, ReadOptions, RecordError};
use noughts_rules::{Mark, Outcome, Rule, Shape, Status};

use super::{load, moves, names, on, refusal};

/// A file that version 1 of our properties wrote. Every later version must open it.
const VERSION_1: &str = "(;FF[4]GM[4]CA[UTF-8]AP[noughts:0.1.0]NV[1]SZ[7:6]NK[4]RU[exact]\
    PB[Zoë \\]]PW[best]RE[W+R]GC[A lesson]NP[2]\n;B[dc]\n(;W[cc];B[dd])\n(;W[gf]))\n";

#[test]
fn a_saved_game_of_version_1_opens_with_all_that_it_held() {
    let loaded = load(VERSION_1);
    let (record, game) = (&loaded.record, &loaded.record.game);
    assert_eq!((game.shape().to_string().as_str(), game.rule()), ("7,6,4", Rule::Exact));
    assert_eq!(format!("{:?} {:?}", game.moves(), game.main_line()), "[d3, c3] [d3, c3, d4]");
    assert_eq!(game.branches(1).map(|it| it.cell().to_string()).collect::<Vec<_>>(), ["c3", "g6"]);
    assert_eq!(
        (names(record), record.ending),
        (["Zoë ]", "best"], Some(Ending::Resigned(Mark::X)))
    );
    assert_eq!(loaded.notes, []);
    assert_eq!(record.to_sgf().replace(env!("CARGO_PKG_VERSION"), "0.1.0"), VERSION_1);
}

#[test]
fn the_quirks_of_real_files_do_not_cost_the_moves() {
    for text in [
        "( ;GM[1]SZ[15];B[hh];W[ii];)",
        "(;GM[5]5A[x]RU[0]RE[W+1];B[hh]C[a \\] and a ;W[aa\\] (];W[ii])",
        "(;B[hh](;W[ii])(;W[jj];B[aa]))",
        "From: a friend (really)\n\n(;SiZe[15];Black[hh]\n;White [ii]) bye",
        "(SZ[15];B[hh];W[ii])",
        "(;PB[[club]Ada]PW[b[c];B[hh];W[ii])",
        "(;B[hh];W[ii];B[];W[tt])",
        "(;B[hh];W[];B[];W[ii])",
    ] {
        assert_eq!(moves(text), "h8 i9", "{text}");
    }
    assert_eq!(names(&load("(;PB[[club]Ada]PW[ ])").record), ["[club]Ada", ""]);
}

#[test]
fn a_missing_size_is_15_unless_a_move_needs_19() {
    assert_eq!(load("(;B[oo])").record.game.shape(), Shape::GOMOKU);
    assert_eq!(load("(;B[aa];W[ap])").record.game.shape().to_string(), "19,19,5");
    assert_eq!(load("(;SZ[9:4])").record.game.shape().to_string(), "9,4,4");
    assert_eq!(moves("(;SZ[20];B[tt])"), "t20");
}

#[test]
fn names_are_read_in_their_encoding_and_bad_bytes_do_not_cost_the_moves() {
    for (header, name) in [
        (&b"PB[Jos\xe9]"[..], "José"),
        (b"PB[Jos\xc3\xa9]", "José"),
        (b"CA[UTF-8]PB[Jos\xe9]", "José"),
        (b"CA[UTF-8]PB[\xd5\xc5\xc8\xfd]", "张三"),
        (b"CA[gb2312]PB[\xd5\xc5\xc8\xfd]", "张三"),
        // The second bytes of these characters are `\` and `]`.
        (b"CA[Shift_JIS]PB[\x95\x5c]", "表"),
        (b"CA[Shift_JIS]PB[\x83\x5d\x83\x5d]", "ゾゾ"),
        (b"CA[UTF-8]PB[A]C[\xd5\x5c]", "A"),
        (b"CA[UTF-8]PB[A]C[\xd5\x5d\xd5\xc5]", "A"),
        (b"PB[\x1b[31mAda\x07]", "[31mAda"),
    ] {
        let record = load([b"(;", header, b";B[hh];W[ii])"].concat()).record;
        assert_eq!((names(&record)[0], record.game.ply()), (name, 2));
    }
}

#[test]
fn no_bad_byte_at_the_end_of_a_name_or_a_comment_costs_a_move() {
    for charset in ["", "CA[UTF-8]", "CA[GBK]", "CA[Shift_JIS]", "CA[Big5]"] {
        for bad in 0x80..=0xff {
            let text = ["张三".as_bytes(), &[bad]].concat();
            let parts = ["(;", charset, "PB[", "?", "]SZ[9]C[", "?", "];B[aa];W[bb]C[", "?", "])"];
            let bytes =
                parts.map(|part| if part == "?" { &text } else { part.as_bytes() }).concat();
            let game = load(&bytes).record.game;
            assert_eq!((game.shape().width(), game.ply()), (9, 2), "{charset} {bad:x}");
        }
    }
}

#[test]
fn only_a_clock_or_an_agreed_draw_needs_the_second_version() {
    let plain = load("(;SZ[3];B[aa])").record;
    assert!(plain.to_sgf().contains("NV[1]"));
    let agreed = plain.with_clock("90s+500ms".parse().ok()).with_ending(Some(Ending::Agreed));
    assert!(
        agreed.to_sgf().contains("NV[2]SZ[3]NK[3]RU[freestyle]RE[0]NC[90s+500ms]NL[90000:90000]")
    );
    let again = load(agreed.to_sgf()).record;
    assert_eq!((again.clocks, again.ending), (agreed.clocks, Some(Ending::Agreed)));
}

#[test]
fn the_status_comes_from_the_moves_and_not_from_the_result() {
    let record = load("(;SZ[3]RE[W+1];B[aa];W[ab];B[ba];W[bb];B[ca])").record;
    assert_eq!((record.game.position().status(), record.ending), (Status::Won(Mark::X), None));
    let record = load("(;RE[W+1];B[aa])").record;
    assert_eq!(record.game.position().status(), Status::Playing);
    assert_eq!(record.ending, Some(Ending::Declared(Outcome::Win(Mark::O))));
}

#[test]
fn set_up_stones_are_played_where_they_fit_turns() {
    let loaded = load("(;SZ[9]AB[aa:ba];AW[cc];W[dd])");
    assert_eq!((loaded.record.to_move_list().as_str(), loaded.record.setup), ("a1 c3 b1 d4\n", 3));
    assert!(loaded.notes.contains(&Note::InventedOrder));
    let finished = load("(;SZ[3]AB[aa][ba][ca][cc]AW[ab][bb][bc])").record;
    assert_eq!(finished.game.position().to_string(), "xxx/oo./.ox");
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    for (text, start) in [
        ("(;B[aa];W[aa])", "move 2: a1 is already taken"),
        ("(;SZ[3];B[aa];W[dd])", "move 2: d4 is off the board"),
        ("(;B[aa];W[8,8])", "move 2: '8,8' is not a cell"),
        ("(;W[aa])", "move 1: O (White) moves out of turn"),
        ("(;B[aa];W[];B[bb])", "move 2 is a pass"),
        ("(;B[aa];W[tt];B[bb])", "move 2 is a pass"),
        ("(;AB[aa][bb];W[cc])", "the set-up stones (AB, AW), 2 for X and 0 for O"),
        ("(;B[aa];AE[aa])", "the set-up (AE)"),
        ("(;SZ[1];B[aa];W[aa])", "move 2: the game is already over"),
        ("(;SZ[27])", "width and height must each be from 1 to 26"),
        ("(;SZ[big])", "'big' is not a board size"),
        ("(;SZ[3]NK[4])", "k, the number in a row"),
        ("(;B[aa]\n;W[b", "line 2: the record is cut short"),
        ("(;B[aa]\n", "line 1: the record is cut short"),
    ] {
        assert!(refusal(text).starts_with(start), "{text}: {}", refusal(text));
    }
}

#[test]
fn an_illegal_move_in_a_variation_ends_only_that() {
    let loaded = load("(;SZ[3]NK[3];B[aa](;W[bb])(;W[cc];B[cc]))");
    assert_eq!(loaded.record.game.branches(1).count(), 2);
    assert_eq!(loaded.notes, [Note::CutVariations(1)]);
}

#[test]
fn one_of_several_games_can_be_picked() {
    let text = b"(;SZ[3]NK[3];B[aa])\n(;B[ss])(;B[c";
    let pick = |pick| {
        let mut options = ReadOptions::default();
        options.pick = Some(pick);
        record::read(text, options).map(|loaded| loaded.record.to_move_list())
    };
    assert_eq!(load(text).notes, [Note::DamagedTail, Note::FirstOfSeveral(2)]);
    assert_eq!([pick(1).unwrap(), pick(2).unwrap()], ["a1\n", "s19\n"]);
    assert_eq!(pick(0), Err(RecordError::NoSuchGame { picked: 0, games: 2 }));
    assert!(matches!(pick(3), Err(RecordError::Syntax { line: 2, .. })));
}

#[test]
fn options_override_k_and_the_rule_but_not_the_size() {
    let mut options = on("15,15,6".parse().unwrap());
    options.rule = Some(Rule::Freestyle);
    let loaded = record::read(b"(;SZ[15]NK[5]RU[1])", options).unwrap();
    assert_eq!((loaded.record.game.shape().k(), loaded.record.game.rule()), (6, Rule::Freestyle));
    assert_eq!(
        loaded.notes,
        [Note::OverrodeK { stated: 5 }, Note::OverrodeRule { stated: Rule::Exact }]
    );
    assert!(matches!(record::read(b"(;SZ[9])", options), Err(RecordError::Mismatch { .. })));
    assert!(load("(;RU[Pente])").notes.contains(&Note::UnknownRule("Pente".into())));
}

#[test]
fn nesting_is_refused_past_a_thousand() {
    let nested = |depth| "(;".repeat(depth) + &")".repeat(depth);
    assert_eq!(moves(nested(1_000)), "");
    for text in [nested(1_001), "(".repeat(500_000), format!("(;B[aa]){}", nested(1_001))] {
        assert!(refusal(text).starts_with("it is nested too deep"));
    }
}
