use noughts_engine::coach::{Course, Exercise};
use noughts_engine::{PlayerProgress, Strength};
use noughts_rules::{Mark, Outcome, Rule, Shape, Variant};

use crate::attempts::{posed, solved, variant};
use crate::courses::walk;

const VERSION_1: &str = r#"{"auto":[{"game":"3,3,3","games":1,"rule":"freestyle","strength":54.0}],
    "best_streak":3,"daily":{"day":20000,"run":2},"lessons":["win","block"],"version":1}"#;

#[test]
fn the_first_stored_format_opens_whole_and_is_written_back_the_same() {
    let progress = PlayerProgress::from_json(VERSION_1);
    assert_eq!(progress.to_json(), VERSION_1.split_whitespace().collect::<String>());
    assert_eq!(progress.days_in_a_row(20_001), 2);
    let rows = progress.summary(|variant| variant.shape.to_string());
    assert_eq!(
        rows[..4].iter().map(|(heading, words)| format!("{heading}: {words}")).collect::<Vec<_>>(),
        [
            "3,3,3 against auto: 54 of 100 (Player)",
            "Learn to never lose: 2 of 6 lessons",
            "Gomoku: threes and fours: 0 of 3 lessons",
            "Best puzzle streak: 3",
        ]
    );
}

#[test]
fn damage_loses_only_what_it_touches() {
    for text in [
        "",
        "null",
        "[]",
        "7",
        "{\"auto\":",
        "{\"auto\":[[],3,{}],\"daily\":9}",
        &"[".repeat(9_999),
    ] {
        assert_eq!(PlayerProgress::from_json(text), PlayerProgress::default());
    }
    for (strength, expected) in [("1e300", 100.0), ("-5", 0.0), ("\"high\"", 40.0), ("null", 40.0)]
    {
        let text = VERSION_1
            .replace("54.0", strength)
            .replace("\"win\"", "\"gone\"")
            .replace(":1,", ":-1,");
        let progress = PlayerProgress::from_json(&text);
        assert_eq!(
            (progress.strength(Variant::CLASSIC).value(), progress.best_streak()),
            (expected, 3)
        );
        assert_eq!(progress.course_standing(Course::NeverLose), "1 of 6 lessons");
    }
}

#[test]
fn a_result_moves_the_strength_of_its_own_board_alone() {
    let mut progress = PlayerProgress::default();
    let results = [Outcome::Win(Mark::O), Outcome::Draw, Outcome::Win(Mark::X)];
    assert_eq!(
        results.map(|outcome| progress.record_game(Variant::CLASSIC, Mark::O, outcome)),
        [
            "You climb to 54 of 100 (Player).",
            "You stay at 54 of 100 (Player).",
            "You step back to 44 of 100 (Learner).",
        ]
    );
    for other in [variant("gomoku"), Variant::new(Shape::CLASSIC, Rule::Exact)] {
        assert_eq!(progress.strength(other), Strength::default());
    }
}

#[test]
fn what_is_stored_stays_small_however_many_boards_are_played() {
    let mut progress = PlayerProgress::default();
    for (width, height) in (3..=26).flat_map(|width| (3..=26).map(move |height| (width, height))) {
        progress.record_game(variant(&format!("{width},{height},3")), Mark::X, Outcome::Draw);
    }
    assert!(progress.to_json().len() < 8_000);
    assert_eq!(progress.strengths().next().unwrap().0, variant("26,26,3"));
}

#[test]
fn only_what_was_solved_counts_and_it_counts_once() {
    let mut progress = PlayerProgress::default();
    let steps = walk(Course::NeverLose);
    steps.iter().for_each(|(start, _)| assert_eq!(progress.record_attempt(start), None));
    progress.record_attempt(&steps[0].1);
    progress.record_attempt(&solved(posed(Exercise::Daily(20_000))));
    assert_eq!(progress, PlayerProgress::default());

    steps.iter().for_each(|(_, done)| assert_eq!(progress.record_attempt(done), None));
    assert_eq!(progress.next_lesson(Course::NeverLose), None);
    let third = solved(posed(Exercise::Streak(1, 2)));
    assert_eq!(progress.record_attempt(&third).unwrap(), "Your best streak is now 3.");
    assert_eq!(progress.record_attempt(&third), None);
}
