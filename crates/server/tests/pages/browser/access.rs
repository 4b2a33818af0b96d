use fantoccini::key::Key;
use serde_json::json;

use super::session::Browser;
use crate::coach::LOST_AT_MOVE_TWO;
use crate::puzzles::PUZZLE;
use crate::site::Site;

#[tokio::test]
#[ignore = "needs Chromium and axe-core"]
async fn every_kind_of_page_passes_axe_on_a_light_desktop_and_a_dark_phone() {
    let site = Site::new().await;
    let mut host = site.visitor();
    let lost = host.play_here(&[], LOST_AT_MOVE_TWO).await.address;
    let large = host.play_here(&[("game", "7,6,4")], "d4 a1 d3 a2 d2").await.address;
    let long_name = "W".repeat(40);
    let open = host.post("/games", &[("opponent", "friend"), ("name", &long_name)]).await.address;

    for (browser, dark) in [(Browser::new().await, false), (Browser::phone(360, 640).await, true)] {
        browser.start(&site.url("/"), "friend", "15,15,5").await;
        if dark {
            browser.click("[name=theme][value=dark]").await;
            browser.sees("html[data-theme=dark]", "").await;
        }
        browser.audit().await;
        browser.click("#reset").await;
        browser.sees("#reset-question", "").await;
        browser.audit().await;
        for path in [
            "/",
            "/nowhere",
            PUZZLE,
            "/learn",
            "/lesson?step=fork",
            "/progress?ask=reset",
            "/anyone",
            &open,
            &large,
            &format!("{lost}?coach=analysis&ply=2"),
            &format!("{lost}?coach=decisive"),
        ] {
            browser.open(&site.url(path)).await;
            browser.sees("main:not([data-pending])", "").await;
            browser.audit().await;
        }
        browser.finish().await;
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_whole_game_is_played_by_keyboard_and_each_move_is_announced() {
    let site = Site::new().await;
    let page = Browser::new().await;
    page.start(&site.url("/"), "here", "3,3,3").await;
    let [tab, enter, up, left] = [Key::Tab, Key::Enter, Key::Up, Key::Left].map(char::from);
    let focused = "return document.activeElement.ariaLabel";
    // Three links and the theme come before the board, which is a single stop.
    page.keys(&[tab; 5]).await;
    assert_eq!(page.run(focused).await, json!("5, empty"));

    page.keys(&[up, left, left, enter, tab, enter]).await;
    page.sees("#announcer", "Ada played 1. Turn for Bob.").await;
    assert_eq!(page.run(focused).await, json!("1, X, last move"));
    for (digit, said) in [
        ('4', "Bob played 4. Turn for Ada."),
        ('2', "Ada played 2. Turn for Bob."),
        ('5', "Bob played 5. Turn for Ada."),
        ('3', "Ada played 3. Ada wins."),
    ] {
        page.keys(&[digit, tab, enter]).await;
        page.sees("main:not([aria-busy])", "").await;
        page.sees("#announcer", said).await;
    }
    page.keys(&['[', '[']).await;
    page.sees("#announcer", "Move 3 of 5.").await;
    page.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_home_board_takes_the_arrows_and_the_digits() {
    let site = Site::new().await;
    let ada = Browser::new().await;
    ada.open(&site.url("/")).await;
    ada.keys(&[Key::Tab.into(); 5]).await;
    ada.keys(&[Key::Up.into()]).await;
    ada.sees(".cell[value=b1]:focus", "").await;
    ada.keys(&['7']).await;
    ada.sees("#game .cell.x[value=a3]", "").await;
    ada.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_focus_lands_somewhere_useful_and_what_happens_is_said() {
    let site = Site::new().await;
    let (mut ada, bob) = (site.visitor(), Browser::new().await);
    let game = ada.post("/games", &[("opponent", "friend"), ("name", "Ada")]).await.address;
    bob.join(&site.url(&game)).await;
    bob.sees(".cell:focus", "").await;

    let page = ada.play(&game, "5").await;
    for (answer, said) in [("#decline", "You declined"), ("#accept", "take-back of 1 move (5)")] {
        ada.submit(&page, "#take-back").await;
        bob.sees("#announcer", "Ada asks to take back 1 move (5).").await;
        bob.click(&format!("{answer} button")).await;
        bob.sees("#announcer", said).await;
        bob.sees(".cell:focus", "").await;
    }

    bob.click("[name=theme][value=dark]").await;
    bob.sees("[name=theme][value=light]:focus", "").await;
    bob.click("#resign").await;
    bob.click("#resign-question a:focus").await;
    bob.click("#resign:focus").await;
    bob.click("#resign-question .danger").await;
    bob.sees("#rematch button:focus", "").await;

    // A hint that is opened again has the same words, and is said again.
    for _ in 0..2 {
        bob.run("document.getElementById('announcer').replaceChildren()").await;
        bob.click("#ask-hint:not([aria-current])").await;
        bob.sees("#announcer", "Play ").await;
        bob.click("#ask-hint[aria-current]").await;
    }
    bob.finish().await;
}
