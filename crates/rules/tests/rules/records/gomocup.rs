//! The records of Gomocup's judge and of other referees, which end in ways that a board does not show.

use noughts_rules::record::Ending;
use noughts_rules::{Outcome, Rule, Status};

use super::*;

fn sample(name: &str) -> Record {
    load(super::sample(name)).record
}

#[test]
fn a_psq_names_its_rule_in_its_last_line() {
    for (name, rule, moves) in
        [("caro-blocked-five.psq", Rule::Caro, 14), ("standard-overline.psq", Rule::Exact, 18)]
    {
        let game = sample(name).game;
        assert_eq!(
            (game.rule(), game.ply(), game.position().status()),
            (rule, moves, Status::Won(Mark::O))
        );
    }
}

#[test]
fn with_no_line_on_the_board_the_last_legal_move_has_won() {
    let blocked = sample("renju-forbidden-block.psq");
    assert_eq!(
        (blocked.game.rule(), blocked.ending),
        (Rule::Renju, Some(Ending::Declared(Outcome::Win(Mark::O))))
    );
    assert_eq!(sample("stated-draw.psq").ending, Some(Ending::Declared(Outcome::Draw)));
    let taken = sample("forfeit-taken-cell.psq");
    assert_eq!((taken.game.ply(), taken.ending), (4, Some(Ending::Forfeited(Mark::X))));
}

#[test]
fn a_forbidden_move_loses_if_it_is_the_last_and_is_an_error_before_that() {
    let overline = sample("renju-overline.sgf");
    assert_eq!((overline.game.ply(), overline.ending), (10, Some(Ending::Forfeited(Mark::X))));
    let moves = "c8 a1 d8 a3 e8 a5 g8 a7 h8 o1 f8";
    let read = |text: &str| Record::from_moves(Shape::GOMOKU, Rule::Renju, text);
    assert_eq!(read(moves).unwrap().ending, overline.ending);
    let error = read(&format!("{moves} o3")).unwrap_err().to_string();
    assert_eq!(error, "move 11: f8 is forbidden to X under renju: it makes six or more in a row");
}

#[test]
fn renju_with_another_k_is_refused() {
    assert!(
        refusal("(;SZ[3]RU[renju];B[aa])")
            .starts_with("renju is five in a row, and this game is 3")
    );
}

#[test]
fn a_psq_is_written_with_its_rule_and_its_result() {
    let samples = [
        "caro-blocked-five",
        "standard-overline",
        "renju-forbidden-block",
        "stated-draw",
        "forfeit-taken-cell",
    ];
    let facts = |it: &Record| (it.game.position().clone(), it.ending.map(Ending::outcome));
    for record in samples.map(|name| sample(&format!("{name}.psq"))) {
        let export = load(record.to_sgf()).record.export(Format::Psq).unwrap();
        assert_eq!((facts(&load(&export.bytes).record), export.dropped), (facts(&record), vec![]));
    }
    let unfinished = load("(;SZ[15]RU[renju];B[hh])").record;
    assert_eq!(unfinished.to_psq(), "Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\n-1,Renju\n");
    assert_eq!(facts(&load(unfinished.to_psq()).record), facts(&unfinished));
    let resigned = load("(;SZ[15]RE[W+R];B[hh])").record.export(Format::Psq).unwrap();
    assert_eq!(resigned.dropped, [record::Loss::Result]);
    assert_eq!(load(resigned.bytes).record.ending, None);
}
