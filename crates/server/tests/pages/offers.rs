//! Take-backs, draws and rematches, and what each side is told of them.

use crate::site::Site;
use crate::visitor::{Page, Visitor};

/// What the bulletin in `page` says by now, to a browser with no script.
async fn bulletin(visitor: &mut Visitor, page: &Page) -> String {
    assert_eq!(page.reload(), "", "a reload would interrupt");
    visitor.get(&page.without_script().attribute("iframe", "src")).await.text("main")
}

#[tokio::test]
async fn both_sides_are_told_of_an_offer_and_of_its_refusal_or_withdrawal() {
    let site = Site::new().await;
    let (mut ada, mut bob, game) = site.friends().await;
    ada.play(&game, "5").await;
    bob.play(&game, "1").await;
    for (kind, [verb, object], withdrawn) in [
        ("take-back", ["ask", "to take back 2 moves (5, 1)."], "withdrew the take-back offer."),
        ("draw", ["offer", "a draw."], "withdrew the draw offer."),
        ("rematch", ["offer", "a rematch."], "withdrew the rematch offer."),
    ] {
        if kind == "rematch" {
            bob.post(&format!("{game}/resign"), &[]).await;
        }
        let (start, form) = (ada.get(&game).await, format!("#{kind}"));
        assert_eq!(
            ada.submit(&start, &form).await.text(".asking p"),
            format!("You {verb} {object}")
        );
        let page = bob.get(&game).await;
        assert_eq!(page.text(".asking p"), format!("Ada {verb}s {object}"));
        assert_eq!(
            bob.submit(&page, "#decline").await.text("#news"),
            format!("You declined the {kind}.")
        );
        assert_eq!(ada.get(&game).await.text("#news"), format!("Bob declined the {kind}."));

        let page = ada.submit(&start, &form).await;
        assert!(!page.has("#news, #accept"));
        assert_eq!(ada.submit(&page, "#withdraw").await.text("#news"), format!("You {withdrawn}"));
        let page = bob.get(&game).await;
        assert_eq!((page.text("#news"), page.has(".asking")), (format!("Ada {withdrawn}"), false));
    }
}

#[tokio::test]
async fn a_take_back_between_devices_needs_consent_and_lapses_at_the_next_move() {
    let site = Site::new().await;
    let (mut ada, mut bob, game) = site.friends().await;
    let page = ada.play(&game, "5").await;
    assert_eq!(ada.submit(&page, "#take-back").await.cells("x"), "b2");
    let asked = bob.get(&game).await;
    assert_eq!(bob.submit(&asked, "#accept").await.cells("x"), "");
    assert_eq!(ada.get(&game).await.text("#news"), "Bob allowed the take-back of 1 move (5).");

    let page = ada.play(&game, "1").await;
    ada.submit(&page, "#take-back").await;
    let asked = bob.get(&game).await;
    assert!(!bob.press(&asked, "5").await.has("#offer"));
    let late = bob.submit(&asked, "#accept").await;
    assert_eq!((late.status, late.cells("x"), late.cells("o")), (409, "a1".into(), "b2".into()));
}

#[tokio::test]
async fn a_rematch_is_an_offer_until_it_is_accepted_and_then_leads_both_to_the_next_game() {
    let site = Site::new().await;
    let (mut ada, mut bob, game) = site.friends().await;
    let page = bob.post(&format!("{game}/resign"), &[]).await;
    let waiting = bob.submit(&page, "#rematch").await;
    assert!(!ada.get("/?filter=playing").await.has(".games"));

    let offered = ada.get(&game).await;
    let accepted = ada.submit(&offered, "#accept").await;
    assert_eq!(bob.get(&waiting.address).await.address, accepted.address);
    assert_eq!(accepted.texts(".player bdi"), ["Bob", "Ada"]);
    assert_eq!(accepted.texts(".score"), ["Score: 0", "Score: 1"]);
}

#[tokio::test]
async fn the_released_rematch_form_still_leads_both_players_to_the_new_game() {
    let site = Site::new().await;
    let (mut ada, mut bob, game) = site.friends().await;
    bob.post(&format!("{game}/resign"), &[]).await;
    let next = bob.post(&format!("{game}/rematch"), &[("ply", "0")]).await.address;
    assert_ne!(next, game);
    assert_eq!(ada.post(&format!("{game}/rematch"), &[("ply", "0")]).await.address, next);
}

#[tokio::test]
async fn a_game_that_nobody_can_win_offers_the_draw() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.play_here(&[], "5 1 9 3 2 8 4 6").await;
    assert_eq!(page.text("#no-line p"), "Neither side can make a line now.");
    assert_eq!(ada.submit(&page, "#draw").await.text("#status"), "It's a draw by agreement");
}

#[tokio::test]
async fn with_no_script_what_happens_is_shown_without_a_reload() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.visitor(), site.visitor());
    let page = ada.post("/games", &[("opponent", "friend"), ("name", "Ada")]).await;
    let game = page.address.clone();
    assert_eq!(bulletin(&mut ada, &page).await, "");
    bob.post(&format!("{game}/join"), &[("name", "Bob")]).await;
    assert_eq!(bulletin(&mut ada, &page).await, "Bob joined as O. Show");

    let question = bob.get(&format!("{game}?ask=resign")).await;
    ada.play(&game, "5").await;
    assert_eq!(bulletin(&mut bob, &question).await, "Ada played 5. Show");
    bob.submit(&question, "#resign-question form").await;
    assert_eq!(bulletin(&mut ada, &page).await, "Ada wins by resignation. Show");

    for _ in 0..2 {
        assert_eq!(bob.post(&format!("{game}/reset"), &[]).await.address, "/");
    }
    assert!(bulletin(&mut ada, &page).await.contains("deleted"));
    assert!(ada.get(&game).await.text(".message p").contains("deleted"));
}
