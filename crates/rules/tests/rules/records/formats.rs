//! The formats of other programs and sites.

use noughts_rules::record::Ending;
use noughts_rules::{Outcome, Rule};

use super::*;

pub(super) const SAMPLES: [(&str, Format, &str); 10] = [
    ("small.lib", Format::RenLib, "h8 i7 j6"),
    ("three.pos", Format::Pos, "h8 i7 j6"),
    ("piskvork.rec", Format::Rec, "j10 i9 j9"),
    ("gomocalc-url.txt", Format::Link, "h8 i9 j10"),
    ("playok-url.txt", Format::Link, "h8 i9 j10"),
    ("underscores.txt", Format::Moves, "h8 i9 j10"),
    ("yixin.sav", Format::Yixin, "h8 i7 j6"),
    ("renjunet.rif", Format::RenjuNet, "h8 i9 j10"),
    ("playok.txt", Format::PlayOk, "h8 i9 j10 g7 h9"),
    ("ccgc.txt", Format::Contest, "h8 i9 j10"),
];

const X_WON: Option<Ending> = Some(Ending::Declared(Outcome::Win(Mark::X)));

#[test]
fn each_format_is_known_by_its_content() {
    for (name, format, played) in SAMPLES {
        assert_eq!((load(sample(name)).format, moves(sample(name))), (format, played.into()));
    }
    let (rif, contest) = (load(sample("renjunet.rif")).record, load(sample("ccgc.txt")).record);
    assert_eq!((rif.game.rule(), rif.ending, contest.ending), (Rule::Renju, X_WON, X_WON));
    assert_eq!(names(&load(sample("piskvork.rec")).record), ["one", "two"]);
}

#[test]
fn a_list_of_numbers_is_not_taken_for_another_format() {
    assert_eq!(moves("5\n1\n9\n"), "b2 a1 c3");
    assert_eq!(load("1,2,3\n14,15,16\n27,28,29").format, Format::Moves);
}

#[test]
fn a_file_that_is_cut_short_is_called_so() {
    for (name, lost) in [
        ("small.lib", 1..=20),
        ("three.pos", 1..=2),
        ("yixin.sav", 3..=12),
        ("renjunet.rif", 2..=230),
        ("ccgc.txt", 1..=60),
        ("piskvork.rec", 4..=4),
    ] {
        let whole = sample(name);
        for lost in lost {
            let said = refusal(&whole[..whole.len() - lost]);
            assert!(said.starts_with("it is cut short: "), "{name} less {lost}: {said}");
        }
    }
}

#[test]
fn a_database_is_listed_with_its_players_and_one_bad_game_spoils_no_other() {
    let rif = r#"<database><!-- &copy; --><games>
        <game black="2" white="1" rule="7" tournament="3" bresult="0.5"><move>h8 h9</move></game>
        <game black="1" rule="1" bresult="0"><move>h8 h8 oops</move></game>
        </games><rule id="7" name="Gomoku swap2"/><tournament id="3" name="Tea &amp; stones"/>
        <player id="1" name="Ada" surname="King"/><player id="2" surname="Bo"/></database>"#;
    let games = Collection::read(rif.as_bytes(), ReadOptions::default()).unwrap();
    let lines: Vec<_> = (0..games.len()).map(|at| games.summary(at).unwrap().to_string()).collect();
    assert_eq!(
        lines,
        ["Bo - Ada King, Tea & stones, 2 moves, drawn", "Ada King - ?, 2 moves, O won"]
    );
    assert_eq!(load(rif).record.game.rule(), Rule::Exact);
}

#[test]
fn a_swap_at_playok_can_give_the_first_seat_o() {
    let game =
        |moves| load(format!("[Black \"a\"]\n[White \"b\"]\n[GameType \"61,15\"]\n{moves}")).record;
    let swapped = game("1. h8 i9 2. j10 black 3. g7 h9 0-1");
    assert_eq!((names(&swapped), swapped.ending), (["b", "a"], X_WON));
    let kept = game("1. h8 i9 2. j10 white 3. -- g7 4. h9 1-0");
    assert_eq!((names(&kept), kept.ending), (["a", "b"], X_WON));
}
