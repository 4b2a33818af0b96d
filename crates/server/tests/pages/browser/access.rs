use fantoccini::key::Key;
use serde_json::json;

use super::chromium::Browser;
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

    for (browser, dark) in [(Browser::new().await, false), (Browser::phone().await, true)] {
        browser.start(&site.url("/"), "friend", "4,4,4").await;
        if dark {
            browser.click("[name=theme][value=dark]").await;
            browser.sees("html[data-theme=dark]", "").await;
        }
        browser.audit().await;
        browser.click("#reset").await;
        browser.audit().await;
        for path in [
            "/",
            "/nowhere",
            PUZZLE,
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
    page.sees("#announcer", "Ada plays X at 1. Turn for Bob.").await;
    assert_eq!(page.run(focused).await, json!("1, X, last move"));
    for (digit, said) in [
        ('4', "Bob plays O at 4. Turn for Ada."),
        ('2', "Ada plays X at 2. Turn for Bob."),
        ('5', "Bob plays O at 5. Turn for Ada."),
        ('3', "Ada plays X at 3. Ada wins."),
    ] {
        page.keys(&[digit, tab, enter]).await;
        page.sees("main:not([aria-busy])", "").await;
        page.sees("#announcer", said).await;
    }
    page.keys(&['[', '[']).await;
    page.sees("#announcer", "Move 3 of 5.").await;
    page.finish().await;
}
