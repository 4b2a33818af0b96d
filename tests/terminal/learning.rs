//! Level `auto`, the courses and progress, in line mode.

use std::io::{BufReader, Read, Write};
use std::process::Stdio;

use crate::home::{Home, assert_in_order};

#[test]
fn auto_keeps_its_strength_for_each_board_until_progress_is_reset() {
    let home = Home::new();
    let first = home.dialogue("play --o auto", "5;resign");
    assert_in_order(&first, &["You are at", "Game Over!", "You step back to "]);
    let reached = first.split_once("step back to ").unwrap().1.lines().next().unwrap();
    assert!(!home.dialogue("play --o auto --game gomoku", "").contains(reached));
    let second = home.dialogue("play --o auto", "progress;progress reset;y");
    assert_in_order(&second, &[reached, "Tic-tac-toe against auto", "(y/n)", "no games yet"]);
}

/// Plays each hint and agrees to go on, until the program has printed `end`. Returns the output.
fn follow_hints(home: &Home, arguments: &str, end: &str) -> String {
    let mut child =
        home.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (mut output, mut answered) = (String::new(), 0);
    for byte in BufReader::new(screen).bytes() {
        output.push(byte.unwrap().into());
        if output.ends_with("): ") {
            let answer = match output[answered..].split_once("Hint: Play ") {
                _ if output.contains(end) => "quit",
                Some((_, hint)) => hint.split('.').next().unwrap(),
                None if output.ends_with("(y/n): ") => "y",
                None => "hint",
            };
            writeln!(keyboard, "{answer}").unwrap();
            answered = output.len();
            assert!(answered < 100_000, "{output}");
        }
    }
    assert!(child.wait().unwrap().success() && output.contains(end), "{output}");
    output
}

#[test]
fn both_courses_can_be_finished_and_are_remembered() {
    let home = Home::new();
    follow_hints(&home, "learn win", "You finished the course!");
    assert_in_order(&home.dialogue("learn", "progress"), &["Lessons: Gomoku", "6 of 6 lessons"]);
    follow_hints(&home, "learn fours", "You finished the course!");
    assert_in_order(
        &home.dialogue("learn", "next;progress"),
        &["this one first", "3 of 3 lessons"],
    );
    home.run("learn chess", "").code(2);
}

#[test]
fn a_defence_puzzle_and_the_daily_one_can_be_solved() {
    let home = Home::new();
    let defence = follow_hints(&home, "puzzle --defence --seed 1", "Another puzzle?");
    assert_in_order(&defence, &["the only move that holds", "Solved!"]);
    follow_hints(&home, "puzzle --daily", "1 day in a row.");
}

#[test]
fn a_streak_gives_no_hints_and_ends_at_a_mistake() {
    let typed = format!("hint;{}", "1;2;3;4;5;6;7;8;9;".repeat(3));
    let outputs =
        (1..9).map(|seed| Home::new().dialogue(&format!("puzzle --streak --seed {seed}"), &typed));
    let ended = outputs.into_iter().find(|output| output.contains("streak ends")).unwrap();
    assert_in_order(&ended, &["0 solved", "no hints", "streak ends at 0", "New streak? (y/n)"]);
}
