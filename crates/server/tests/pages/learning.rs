//! The courses, the other kinds of puzzle, and the progress that comes of them.

use crate::puzzles::{press, solve, wrong_move};
use crate::site::Site;

#[tokio::test]
async fn both_courses_can_be_followed_to_their_end_and_are_then_marked_as_done() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let courses = ada.get("/learn").await;
    let starts = courses.attributes(".lessons .primary", "href");
    assert_eq!((starts.len(), courses.has(".done")), (2, false));
    for mut address in starts {
        while address != "/learn" {
            let step = ada.settled(&address).await;
            assert!(!step.text("#message").is_empty(), "{address} says what it teaches");
            address = solve(&mut ada, step).await.attribute("#next-step", "href");
        }
    }
    let courses = ada.get("/learn").await;
    assert_eq!(courses.texts(".done").len(), courses.texts(".lessons a").len());
    assert!(!site.visitor().get("/learn").await.has(".done"));
}

#[tokio::test]
async fn a_wrong_answer_in_a_lesson_is_shown_failing() {
    let site = Site::new().await;
    let page = wrong_move(&mut site.visitor(), "/lesson?step=block").await;
    assert!(page.has(".area .strike") && page.text("#next-step") == "Try again");
    assert_eq!(site.visitor().get("/lesson?step=juggling").await.status, 422);
}

#[tokio::test]
async fn a_defence_puzzle_is_solved_by_the_move_that_holds() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let picked = ada.post("/puzzles/new", &[("game", "3,3,3"), ("defend", "true")]).await;
    let page = ada.settled(&picked.address).await;
    assert!(page.text("#status").contains("the only move that holds"), "{}", page.text("main"));
    assert_eq!(solve(&mut ada, page).await.text("#status"), "Solved!");
}

#[tokio::test]
async fn a_streak_has_no_hints_and_no_second_try_and_its_best_is_kept() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let start = ada.settled("/puzzles?streak=0&seed=1").await;
    assert!(!start.has("#ask-hint"));
    let mut ways_on = Vec::new();
    for cell in start.attributes(".cell[name]", "value") {
        ways_on.push(press(&mut ada, &start, &cell).await.text("#next-step"));
    }
    assert!(["New streak", "Next puzzle"].iter().all(|way| ways_on.contains(&way.to_string())));
    assert_eq!(ada.settled(&start.address).await.text("#standing"), "Your best streak is 1.");
}

#[tokio::test]
async fn the_daily_puzzle_counts_for_whoever_solves_it_and_not_for_whoever_is_shown_it() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let today = ada.settled("/puzzles").await;
    let solved = solve(&mut ada, today).await;
    assert_eq!(solved.text("#standing"), "1 day in a row.");
    let shared = site.visitor().settled(&solved.attribute("main", "data-address")).await;
    assert_eq!((shared.text("#status"), shared.has("#standing")), ("Solved!".into(), false));
}

#[tokio::test]
async fn a_result_against_auto_shows_on_the_game_and_the_home_page_until_progress_is_reset() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    assert!(!ada.get("/").await.has("#climb"));
    let page = ada.post("/games", &[("level", "auto"), ("cell", "b2")]).await;
    let game = ada.answered(page).await.address;
    let note = ada.post(&format!("{game}/resign"), &[]).await.text("#climb span");
    let level = ada.get("/").await.text("#climb");
    assert_eq!(note, format!("You step back to {level}."));
    assert!(!ada.get("/?game=15,15,5").await.has("#climb"));

    let asked = ada.get("/progress?ask=reset").await;
    assert!(asked.text("dl").contains(&level));
    assert!(!ada.submit(&asked, "#reset-question form").await.text("dl").contains(&level));
    assert!(!ada.get("/").await.has("#climb"));
}
