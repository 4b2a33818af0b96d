use std::fs;

use noughts_engine::coach::{AttemptState, Exercise, today};

use super::*;

impl Driver {
    /// Plays the coach's hints until the exercise is solved.
    fn follow_hints(&mut self) -> &mut Self {
        while !self.until_gone("Making").screen().contains("Solved!") {
            self.keys("t").until("Play ").keys("⏎").until_gone("Checking");
        }
        self.wait(1000)
    }

    fn strength(&mut self) -> f32 {
        self.app.context.setup.store.progress().strength(Default::default()).value()
    }
}

#[test]
fn one_press_starts_a_game_against_auto_whose_first_result_moves_its_strength() {
    let mut driver = Driver::at_menu();
    let start = driver.shows("auto").shows("You are at").strength();
    driver.keys("⏎").shows(&format!("auto · {start} of 100")).keys("5x→⏎");
    let lower = driver.shows("resigned").shows("step back").strength();
    assert!(lower < start);
    driver.click("Play on from here").keys("x→⏎").shows("resigned");
    assert_eq!(driver.strength(), lower, "a game that is continued does not count again");
    let mut driver = driver.restarted();
    driver.shows(&format!("{lower} of 100")).click("Scores").shows("against auto");
    assert_eq!(driver.click("Reset progress").keys("→⏎").strength(), start);
    driver.shows("v the machine (auto)");
}

#[test]
fn progress_that_is_damaged_or_cannot_be_stored_stops_no_game() {
    for damage in ["{\"version\": 2, \"progress\": {\"auto\": [7]}}", "\0\0", "{\"version\": 9}"] {
        let driver = Driver::at_menu();
        fs::create_dir_all(driver.folder.path().join("data")).unwrap();
        fs::write(driver.folder.path().join("data/progress.json"), damage).unwrap();
        let mut driver = driver.restarted();
        let start = driver.strength();
        driver.keys("⏎5").until("The machine played").keys("x→⏎");
        assert!(driver.strength() < start, "{damage}");
    }
}

#[test]
fn a_lesson_is_played_to_its_end_and_the_course_goes_on_from_the_next() {
    let mut driver = Driver::at_menu();
    insta::assert_snapshot!("practice", driver.click("Lessons").screens());
    driver.keys("⏎⏎").until("step 1 of");
    insta::assert_snapshot!("lesson", driver.screens());
    while !driver.follow_hints().screen().contains("Next lesson") {
        driver.click("Next");
    }
    let mut driver = driver.restarted();
    driver.click("Lessons").shows("1 of 6 lessons").keys("⏎").shows("done").shows("› Block");
}

#[test]
fn the_daily_puzzle_counts_its_days_in_the_menu() {
    let mut driver = Driver::at_menu();
    driver.lacks("1 day").click("Daily puzzle").until("to play and win");
    let limits = Limits::default();
    let mut attempt = Exercise::Daily(today()).pose(&limits).unwrap();
    while let Some(hint) = attempt.hint(&limits) {
        attempt.play(hint.cell, &limits).unwrap();
        driver.keys(&format!("/{}⏎", hint.cell)).until_gone("Checking");
    }
    driver.wait(1000).shows("1 day in a row.").keys("⎋").shows("1 day");
}

#[test]
fn a_defence_puzzle_is_solved_by_the_move_that_holds() {
    Driver::at_menu().click("Lessons").click("Defence").until("find the only").follow_hints();
}

#[test]
fn a_streak_has_no_hints_and_ends_at_its_first_mistake() {
    let (mut driver, limits) = (Driver::at_menu(), Limits::default());
    let seed = driver.app.context.setup.rng.clone().u64(..);
    driver.click("Lessons").click("streak");
    for (solved, wanted) in [(0, AttemptState::Solved), (1, AttemptState::Failed)] {
        driver.until(&format!("{solved} solved")).until_gone("Making").lacks("hint");
        let mut attempt = Exercise::Streak(seed, solved).pose(&limits).unwrap();
        while attempt.state() != wanted {
            let tried = |cell| {
                let mut next = attempt.clone();
                next.play(cell, &limits).unwrap();
                let fails = wanted == AttemptState::Failed;
                let fits = if fails {
                    !next.can_try_again()
                } else {
                    next.state() != AttemptState::Failed
                };
                fits.then_some((cell, next))
            };
            let (cell, next) = attempt.game().position().legal_moves().find_map(tried).unwrap();
            driver.keys(&format!("/{cell}⏎")).until_gone("Checking");
            attempt = next;
        }
        driver.wait(1000).lacks("Try again");
        if wanted == AttemptState::Solved {
            driver.click("Next puzzle");
        }
    }
    driver.shows("New streak").keys("⎋").shows("best 1");
}
