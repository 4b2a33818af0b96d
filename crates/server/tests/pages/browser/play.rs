use serde_json::json;

use super::session::Browser;
use crate::site::Site;

/// Any cell that is left after the machine's first reply, which can be anywhere.
const FREE_AFTER_REPLY: &str = "main[data-ply='2'] .cell:not([aria-disabled])";

/// Ada wins with the top row, the two play a rematch, and she resets that.
async fn play_a_match(site: &Site, ada: &Browser, bob: &Browser) {
    for (player, cell) in [(ada, "a1"), (bob, "a2"), (ada, "b1"), (bob, "b2"), (ada, "c1")] {
        player.press(cell).await;
        player.sees(&format!(".moves [data-cell={cell}]"), "").await;
    }
    for player in [ada, bob] {
        player.sees("#status", "Ada wins").await;
        assert_eq!((player.count(".cell.won").await, player.count(".strike").await), (3, 1));
    }
    bob.click("#rematch button").await;
    bob.sees("#withdraw", "").await;
    ada.catch_up("Bob offers a rematch").await;
    ada.click("#accept button").await;
    bob.sees("#status", "Turn for Bob").await;
    ada.sees(".player.o .score", "1").await;

    ada.click("#reset").await;
    ada.click("#reset-question .danger").await;
    ada.sees("h1", "Tic-tac-toe").await;
    ada.sees("#games", "Ada wins").await;
    assert_eq!(ada.url().await, site.url("/"));
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn two_browsers_play_live_with_no_page_loaded_again() {
    let site = Site::new().await;
    let (ada, bob) = (Browser::new().await, Browser::new().await);
    ada.start(&site.url("/"), "friend", "3,3,3").await;
    ada.run("window.sameDocument = true").await;
    let link = ada.run("return document.getElementById('link').value").await;
    bob.join(link.as_str().unwrap()).await;
    ada.sees(".player.o", "Bob").await;

    ada.press("c3").await;
    bob.sees("#announcer", "Ada played 9. Turn for Bob.").await;
    ada.click("#take-back button").await;
    bob.click("#accept button").await;
    ada.sees("main[data-ply='0'] #status", "Turn for Ada").await;
    assert_eq!(ada.run("return window.sameDocument").await, json!(true));

    play_a_match(&site, &ada, &bob).await;
    bob.sees("#announcer", "deleted").await;
    ada.finish().await;
    bob.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn two_browsers_play_with_javascript_off() {
    let site = Site::new().await;
    let (ada, bob) = (Browser::without_javascript().await, Browser::without_javascript().await);
    ada.start(&site.url("/"), "friend", "3,3,3").await;
    assert_eq!(ada.count(".cell[tabindex]").await, 0, "the script must not have run");
    bob.join(&ada.url().await).await;
    ada.catch_up("Bob joined as O").await;
    play_a_match(&site, &ada, &bob).await;

    bob.start(&site.url("/"), "here", "3,3,3").await;
    bob.press("b2").await;
    bob.sees(".cell[value=b2] .ghost", "").await;
    bob.click("#end-turn button:enabled").await;
    bob.sees("#status", "Turn for Bob").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn two_on_one_page_confirm_each_move_until_they_switch_that_off() {
    let site = Site::new().await;
    let page = Browser::new().await;
    page.start(&site.url("/"), "here", "3,3,3").await;
    page.press("a1").await;
    page.press("b2").await;
    assert_eq!((page.count("[aria-pressed]").await, page.count(".moves a").await), (1, 0));
    page.click("#end-turn button").await;
    page.sees(".cell.x.last[value=b2]", "").await;

    page.click("#sound").await;
    page.click("#confirm").await;
    page.sees("#end-turn[hidden]", "").await;
    page.press("a1").await;
    page.sees("#sound[aria-checked=true]", "").await;
    page.sees(".cell.o.last[value=a1]", "").await;

    page.click("#resign").await;
    page.click("#resign-question .danger").await;
    page.sees("#announcer", "Bob wins by resignation.").await;
    page.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_touch_screen_confirms_moves_only_where_cells_are_small() {
    let site = Site::new().await;
    let phone = Browser::phone(360, 640).await;
    phone.open(&site.url("/")).await;
    phone.press("b2").await;
    phone.sees("#end-turn[hidden]", "").await;
    phone.click(FREE_AFTER_REPLY).await;
    phone.sees("main[data-ply='4']", "").await;

    phone.start(&site.url("/"), "machine", "15,15,5").await;
    phone.press("h8").await;
    phone.sees("#end-turn", "h8").await;
    assert_eq!(phone.count(".moves a").await, 0);
    phone.click("#end-turn button").await;
    phone.sees("main[data-ply='2'] .cell.x[value=h8]", "").await;
    phone.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_page_says_when_it_is_offline_and_catches_up_by_itself() {
    let mut site = Site::new().await;
    let (mut ada, mut bob, game) = site.friends().await;
    let spectator = Browser::new().await;
    // The first move races the spectator's connection, and must show once whichever wins.
    let link = site.url(&game);
    tokio::join!(spectator.open(&link), ada.play(&game, "5"));
    spectator.sees("#status", "Turn for Bob").await;
    assert_eq!(spectator.count(".moves a").await, 1);

    site.stop().await;
    spectator.sees("#connection", "Offline").await;
    site.start().await;
    bob.play(&game, "1").await;
    spectator.sees(".cell.o[value=a1]", "").await;
    spectator.sees("#connection:empty", "").await;
    spectator.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_seat_is_the_same_after_a_reload_and_in_a_second_tab() {
    let site = Site::new().await;
    let ada = Browser::new().await;
    ada.start(&site.url("/"), "machine", "3,3,3").await;
    let (link, first_tab) = (ada.url().await, ada.client.window().await.unwrap());
    ada.client.refresh().await.unwrap();
    ada.press("b2").await;

    let second_tab = ada.client.new_window(true).await.unwrap().handle;
    ada.client.switch_to_window(second_tab).await.unwrap();
    ada.open(&link).await;
    ada.click(FREE_AFTER_REPLY).await;
    ada.client.switch_to_window(first_tab).await.unwrap();
    ada.sees("main[data-ply='4'] .player.x", "you").await;
    ada.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_move_is_drawn_at_once_and_undrawn_with_the_reason_if_it_is_refused() {
    let site = Site::new().await;
    let ada = Browser::new().await;
    ada.start(&site.url("/"), "machine", "3,3,3").await;
    // A page that is out of step sends the wrong number of moves.
    let script = "document.querySelector('#board [name=ply]').value = 4;
        const cell = document.querySelector('.cell[value=b2]');
        cell.click();
        return cell.querySelectorAll('.mark.x.unsent').length";
    assert_eq!(ada.run(script).await, json!(1));
    ada.sees("#notice:not(:empty)", "").await;
    assert_eq!(ada.count(".cell .mark:not(.ghost)").await, 0);
    ada.press("b2").await;
    ada.sees("main[data-ply='2']", "").await;
    ada.sees("#notice:empty", "").await;
    ada.finish().await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn someone_who_plays_the_machine_while_waiting_is_taken_to_their_opponent() {
    let site = Site::new().await;
    let (ada, bob) = (Browser::new().await, Browser::without_javascript().await);
    ada.open(&site.url("/")).await;
    ada.click("[name=opponent][value=anyone]").await;
    ada.fill("#setup [name=name]", "Ada").await;
    ada.click("#setup .primary").await;
    ada.click("#machine button").await;
    ada.press("b2").await;
    ada.sees("main[data-ply='2'] #seeking", "").await;

    bob.open(&site.url("/anyone")).await;
    bob.sees(".players", "Ada").await;
    ada.sees(".players", "Guest").await;
    assert_eq!(ada.path().await, bob.path().await);
    ada.finish().await;
}
