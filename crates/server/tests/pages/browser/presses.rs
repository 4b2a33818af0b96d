//! A press does what it looked like it would: on a phone, on a slow network, and twice over.

use std::time::Duration;

use serde_json::{Value, json};

use super::network::Network;
use super::session::Browser;
use crate::coach::LOST_AT_MOVE_TWO;
use crate::site::Site;

const LATENCY: Duration = Duration::from_millis(300);
const PHONES: [(u32, u32); 2] = [(360, 640), (640, 360)];

/// Tries the answer to an offer in the instant when it appears, which no driver is quick enough for.
pub(super) const WATCH_FOR_OFFER: &str = "new MutationObserver((_, observer) => {
    const button = document.querySelector('#accept button');
    if (!button) return;
    const { x, y, width, height } = button.getBoundingClientRect();
    window.wasPressable = document.elementFromPoint(x + width / 2, y + height / 2) === button;
    observer.disconnect();
}).observe(document.body, { subtree: true, childList: true })";
pub(super) const WAS_PRESSABLE: &str = "return window.wasPressable";

async fn board_place(browser: &Browser) -> Value {
    browser.run("return document.getElementById('board').getBoundingClientRect().toJSON()").await
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_board_stays_put_whatever_appears_and_an_offer_is_in_view() {
    let site = Site::new().await;
    for (width, height) in PHONES {
        let (ada, mut bob) = (Browser::phone(width, height).await, site.visitor());
        ada.start(&site.url("/"), "friend", "3,3,3").await;
        ada.has_in_view("#copy").await;
        let (place, game) = (board_place(&ada).await, ada.path().await);
        let stays = async |selector, words| {
            ada.sees(selector, words).await;
            ada.has_in_view(selector).await;
            assert_eq!(board_place(&ada).await, place, "at {selector}");
        };
        bob.post(&format!("{game}/join"), &[("name", &"W".repeat(40))]).await;
        stays("#news", "joined as O").await;
        ada.press("b2").await;
        stays("#status", "Turn for WWW").await;
        let page = bob.play(&game, "1").await;
        ada.run(WATCH_FOR_OFFER).await;
        bob.submit(&page, "#take-back").await;
        stays("#decline", "").await;
        assert_eq!(ada.run(WAS_PRESSABLE).await, json!(false));

        ada.tap_twice("#decline button").await;
        stays("#news", "You declined").await;
        assert_eq!(bob.get(&game).await.cells("x"), "b2");
        let page = bob.post(&format!("{game}/resign"), &[]).await;
        stays("#rematch", "").await;
        bob.submit(&page, "#rematch").await;
        stays("#accept", "").await;
        ada.finish().await;
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn what_is_asked_for_comes_into_view_and_a_large_board_confirms_and_zooms() {
    let site = Site::new().await;
    let lost = site.visitor().play_here(&[], LOST_AT_MOVE_TWO).await.address;
    for (width, height) in PHONES {
        let ada = Browser::phone(width, height).await;
        ada.open(&site.url(&lost)).await;
        ada.click("#ask-review").await;
        ada.has_in_view("#remark, #board").await;

        ada.start(&site.url("/"), "here", "3,3,3").await;
        ada.click("#confirm").await;
        ada.sees("#end-turn[hidden]", "").await;
        ada.click("#ask-hint").await;
        ada.has_in_view("#sentence").await;

        ada.open(&site.url("/?game=custom&width=26&height=26")).await;
        ada.click("#setup .primary").await;
        ada.sees("#game", "").await;
        ada.press("m13").await;
        ada.sees("#end-turn", "m13").await;
        ada.has_in_view("#end-turn, #board").await;
        let place = board_place(&ada).await;
        ada.click("#zoom input").await;
        let cell = ada.run("return document.querySelector('[aria-pressed]').offsetWidth").await;
        assert!(cell.as_u64() >= Some(36), "{cell}");
        ada.has_in_view("[aria-pressed]").await;
        assert_eq!(board_place(&ada).await, place);
        ada.click("#end-turn button").await;
        ada.sees(".cell.x[value=m13]", "").await;
        ada.finish().await;
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_double_tap_on_a_slow_network_starts_one_game() {
    let site = Site::new().await;
    let network = Network::to(&site, LATENCY).await;
    let mut started = 0;
    for ada in [Browser::new().await, Browser::without_javascript().await] {
        for button in [".cell[value=b2]", "#setup .primary"] {
            ada.open(&network.url("/")).await;
            ada.tap_twice(button).await;
            ada.sees("#game", "").await;
            started += 1;
            assert_eq!(site.visitor().get("/").await.texts(".games a").len(), started);
        }
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_move_made_offline_looks_unsent_until_it_is_saved() {
    let site = Site::new().await;
    let (network, ada) = (Network::to(&site, Duration::ZERO).await, Browser::phone(360, 640).await);
    ada.start(&network.url("/"), "machine", "3,3,3").await;
    network.set_up(false);
    ada.press("b2").await;
    ada.sees("#connection", "Your move is not saved yet").await;
    assert_eq!(ada.count(".cell[value=b2] .unsent").await, 1);
    network.set_up(true);
    ada.sees("main[data-ply='2']:not(:has(.unsent)) .cell.x[value=b2]", "").await;
    ada.sees("#connection:empty", "").await;
    ada.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_home_board_follows_the_form_and_the_theme_leaves_the_form_alone() {
    let site = Site::new().await;
    for (ada, scripted) in
        [(Browser::new().await, true), (Browser::without_javascript().await, false)]
    {
        ada.open(&site.url("/")).await;
        ada.click("[name=level][value=best]").await;
        ada.click("[name=game][value='15,15,5']").await;
        if !scripted {
            ada.click("#show-board").await;
        }
        ada.sees("#welcome h1", "Gomoku").await;
        ada.fill("#setup [name=name]", "Ada").await;
        ada.click("[name=theme][value=dark]").await;
        ada.sees("html[data-theme=dark]", "").await;
        ada.click("#machine-starts").await;
        ada.sees("html[data-theme=dark] #game h1", "Gomoku").await;
        ada.sees(".player.x", "best").await;
        ada.sees(".player.o", "Ada").await;
    }
}
