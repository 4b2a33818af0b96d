use fantoccini::key::Key;

use super::session::Browser;
use crate::coach::LOST_AT_MOVE_TWO;
use crate::puzzles::PUZZLE;
use crate::site::Site;

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_analysis_follows_the_game_and_never_blocks_a_move() {
    let site = Site::new().await;
    let ada = Browser::new().await;
    ada.start(&site.url("/"), "machine", "3,3,3").await;
    ada.click("#ask-analysis").await;
    ada.sees(".cell[value=b2] + .note", "Draw").await;
    ada.press("b2").await;
    ada.sees("main[data-ply='2'] .note", "Draw").await;
    ada.keys(&[Key::Left.into()]).await;
    ada.sees(".cell[value=b1] + .note", "Loss").await;

    ada.start(&site.url("/"), "machine", "15,15,5").await;
    ada.click("#ask-analysis").await;
    ada.sees(".note.estimate", "~").await;
    ada.press("a1").await;
    ada.sees("main[data-ply='2'] .note", "").await;
    ada.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_review_of_an_opened_record_explains_the_loss_and_leads_to_another_try() {
    let site = Site::new().await;
    let record = site.folder.path().join("game.txt");
    std::fs::write(&record, LOST_AT_MOVE_TWO).unwrap();
    let ada = Browser::new().await;
    ada.open(&site.url("/")).await;
    ada.fill("#record", record.to_str().unwrap()).await;
    ada.click("#open-record button").await;

    ada.click("#afterwards a").await;
    ada.sees(".cell.faulted[value=b1]", "").await;
    ada.sees("#announcer", "Move 2 of 7").await;
    ada.keys(&[Key::Right.into(); 3]).await;
    ada.sees("#status", "Move 5 of 7").await;
    ada.click(".graph a:nth-of-type(3) rect").await;
    ada.sees("#status", "Move 3 of 7").await;

    ada.click("#to-mistake").await;
    ada.sees("#retry button:focus", "Try again as O").await;
    ada.click("#retry button").await;
    ada.sees(".player.x", "The machine").await;
    ada.click("#ask-hint").await;
    ada.click(".cell.advised").await;
    ada.sees("main[data-ply='3']", "").await;
    ada.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_puzzle_is_solved_with_its_hints() {
    let site = Site::new().await;
    let ada = Browser::new().await;
    ada.open(&site.url(PUZZLE)).await;
    ada.sees("#status", "to play and win in").await;
    let wrong = crate::puzzles::wrong_move(&mut site.visitor(), PUZZLE).await.cells("faulted");
    ada.press(&wrong).await;
    ada.click("#next-step").await;
    ada.sees("#announcer", "Try again.").await;
    ada.sees(".cell:focus", "").await;

    ada.solve_with_hints().await;
    ada.sees("#announcer", "Solved!").await;
    let said = ada.run("return document.getElementById('announcer').textContent").await;
    assert_eq!(said.to_string().matches("Solved").count(), 1, "{said}");
    ada.click("#next .button").await;
    ada.sees("#announcer", "to play and win in").await;

    // The next one may well have the same task, which is news all the same.
    ada.run("document.querySelector('#announcer p').className = 'heard'").await;
    ada.click("#next .button").await;
    ada.sees("#announcer p:not(.heard)", "to play and win in").await;
    ada.finish().await;
}
