use crate::site::Site;
use crate::visitor::{Page, Visitor};

/// The organiser, their page, and the players' address.
async fn made(site: &Site, more: &[(&str, &str)]) -> (Visitor, Page, String) {
    let mut teacher = site.visitor();
    let form = teacher.get("/tournaments").await;
    let fields = [&[("title", "<b>Cup</b>")], more].concat();
    let (page, again) = (
        teacher.send_form(&form, "#setup", &fields).await,
        teacher.send_form(&form, "#setup", &fields).await,
    );
    assert_eq!((page.text("h1").as_str(), &page.address), ("<b>Cup</b>", &again.address));
    let lobby = page.address.strip_suffix("/manage").unwrap().to_owned();
    (teacher, page, lobby)
}

async fn joined(site: &Site, lobby: &str, name: &str) -> (Visitor, Page) {
    let mut pupil = site.visitor();
    let page = pupil.get(lobby).await;
    let page = pupil.send_form(&page, "#join", &[("name", name)]).await;
    (pupil, page)
}

#[tokio::test]
async fn pupils_join_by_code_and_are_led_from_game_to_game_with_no_script() {
    let site = Site::new().await;
    let (mut teacher, manage, lobby) =
        made(&site, &[("system", "round-robin"), ("twice", "on")]).await;
    assert_eq!(
        site.visitor().get("/join?code=nosuch").await.text("#problem"),
        "There is no such tournament; check the code or the link."
    );
    let by_code = format!("/join?code=+{}", manage.text("#code").to_lowercase());
    let (mut ada, waiting) = joined(&site, &by_code, "Ada").await;
    assert!(waiting.text("#outlook").contains("You are in.") && waiting.reload().ends_with(&lobby));
    let (_, taken) = joined(&site, &lobby, "ada").await;
    assert!(
        taken.status == 409
            && taken.text("#problem").contains("is taken")
            && taken.reload().is_empty()
    );
    let (mut bo, _) = joined(&site, &lobby, "Bo").await;
    assert_eq!(ada.get(&manage.address).await.status, 403);
    teacher.submit(&manage, "#start").await;

    let game = ada.get(&lobby).await;
    assert!(game.text("#fixture").contains("Time for this move"));
    let game = ada.press(&game, "5").await;
    assert!(!game.has("#reset, #take-back, #coach") && game.has("#resign"));
    let wall = teacher.get(&format!("{lobby}/wall")).await;
    assert_eq!(
        (wall.texts("#boards bdi"), wall.has("#boards path.x")),
        (vec!["Ada".into(), "Bo".into()], true)
    );
    let lost = bo.post(&format!("{}/resign", game.address), &[]).await;
    assert!(lost.text("#status").starts_with("Ada wins") && !lost.has("#rematch"));
    let next = bo.answered(lost).await;
    assert_ne!(next.address, game.address);
    let last = bo.post(&format!("{}/resign", next.address), &[]).await;
    assert!(
        last.text("#fixture").contains("You finished in place 2 of 2") && last.reload().is_empty()
    );
    assert_eq!(ada.get(&lobby).await.text("#status"), "Ada wins the tournament");
}

#[tokio::test]
async fn the_organisers_page_admits_gives_back_a_seat_and_sets_a_result() {
    let site = Site::new().await;
    let (mut teacher, manage, lobby) = made(&site, &[]).await;
    assert_eq!(
        teacher.submit(&manage, "#start").await.text("#notice"),
        "A tournament needs at least two players."
    );
    joined(&site, &lobby, "Ada").await;
    teacher.send_form(&manage, "#level", &[("level", "easy")]).await;
    let manage = teacher.submit(&manage, "#start").await;

    joined(&site, &lobby, "Cy").await;
    let page = teacher.get(&manage.address).await;
    let page = teacher.submit(&page, "#waiting form").await;
    let page = teacher.submit(&page, "#pause").await;
    assert_eq!(page.texts("#standings bdi"), ["Ada", "The machine (easy)", "Cy"]);

    let card = teacher.get(&page.attribute("#standings tbody a", "href")).await;
    assert!(teacher.submit(&card, "#release").await.has("#released"));
    let (mut ada, game) = joined(&site, &lobby, "Ada").await;
    assert_eq!(ada.get(&format!("{}?coach=hint", game.address)).await.status, 403);
    let card = teacher.get(&page.attribute(".set", "href")).await;
    let page = teacher.submit(&card, "#drawn").await;
    assert_eq!(
        (page.text("#status"), page.texts("#standings td b")),
        ("Paused after round 1 of 3".into(), vec!["0.5".into(), "0.5".into(), "0".into()])
    );
    assert!(
        ada.get(&game.address).await.text("#fixture").contains("The organiser ended this game")
    );
    assert_eq!(teacher.get("/tournaments").await.attribute("#own a", "href"), manage.address);
}
