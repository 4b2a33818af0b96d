use crate::site::Site;

#[tokio::test]
async fn one_press_on_the_home_page_starts_a_game_against_the_machine() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let home = ada.get("/").await;
    let level = home.attribute("[name=level][checked]", "value");
    let game = ada.send_form(&home, "#setup", &[("level", &level), ("cell", "b2")]).await;
    assert_eq!(game.cells("x"), "b2");
    assert_eq!(game.texts(".player bdi"), ["Guest", "The machine"]);
    assert_eq!(game.texts(".player small"), ["you", "auto 40"]);
    assert!(ada.get("/").await.body.contains(&game.address), "it is on the list");

    let released = ada.post("/games", &[("cell", "b2"), ("game", "7,6,4")]).await;
    assert_eq!(released.texts(".player small"), ["you", "medium"]);
}

#[tokio::test]
async fn a_refused_form_comes_back_as_it_was_typed_with_the_faulty_field_marked() {
    let site = Site::new().await;
    let long = "n".repeat(41);
    for (fields, field, words) in [
        (vec![("opponent", "here")], "other", "Type a name for O."),
        (vec![("opponent", "here"), ("other", "\u{200b} ")], "other", "Type a name for O."),
        (vec![("opponent", "here"), ("other", &long)], "other", "at most 40"),
        (vec![("opponent", "here"), ("other", "a\u{7}")], "other", "control"),
        (vec![("game", "custom"), ("width", "27")], "width", "from 1 to 26"),
        (vec![("game", "custom"), ("height", "40")], "height", "from 1 to 26"),
        (vec![("clock", "custom"), ("minutes", "0")], "minutes", "some time"),
        (vec![("clock", "custom"), ("minutes", "inf")], "minutes", "number of minutes"),
        (vec![("clock", "custom"), ("increment", "-1")], "increment", "number of seconds"),
        (vec![("game", "custom"), ("k", "10")], "k", "from 1 to 9"),
    ] {
        let page = site.visitor().post("/games", &[&fields[..], &[("name", "Ada")]].concat()).await;
        assert_eq!(page.status, 422);
        assert!(page.text("#problem").contains(words), "{}", page.text("#problem"));
        assert_eq!(page.attribute(".row:has(+ #problem) [aria-invalid]", "name"), field);
        assert_eq!(page.attribute("#setup [name=name]", "value"), "Ada");
    }
    assert!(!site.visitor().get("/").await.has(".games"));
}

#[tokio::test]
async fn the_lists_sort_games_by_their_state_and_leave_out_unlisted_ones() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let finished = ada.play_here(&[], "1 4 2 5 3").await.address;
    let playing = ada.play_here(&[], "5").await.address;
    let unlisted = ada.play_here(&[("unlisted", "on")], "").await.address;
    let waiting = ada.post("/games", &[("opponent", "friend"), ("name", "Ada")]).await.address;

    let mut stranger = site.visitor();
    for (filter, game, status) in [
        ("waiting", waiting, "Waiting for a player"),
        ("playing", playing, "Turn for Bob"),
        ("finished", finished, "Ada wins"),
    ] {
        let list = stranger.get(&format!("/?filter={filter}")).await;
        assert_eq!(list.attributes(".games a", "href"), [game]);
        assert_eq!(list.text(".games b"), status);
    }
    assert!(!stranger.get("/").await.body.contains(&unlisted));
    assert!(!stranger.get("/?filter=yours").await.has(".games"));
    assert!(ada.get("/?filter=yours").await.body.contains(&unlisted));
}

#[tokio::test]
async fn a_long_list_comes_in_pages_that_hold_each_game_once() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let mut made = Vec::new();
    for _ in 0..14 {
        made.push(ada.play_here(&[], "").await.address);
    }
    let first = ada.get("/").await;
    let second = ada.get(&first.attribute("[rel=next]", "href")).await;
    assert!(!second.has("[rel=next]"));
    let mut listed = [first, second].map(|page| page.attributes(".games a", "href")).concat();
    listed.sort();
    made.sort();
    assert_eq!(listed, made);
}

#[tokio::test]
async fn a_name_stays_text_on_every_page() {
    let site = Site::new().await;
    let name = r#""><i id=x1>'&amp; שלום;=%"#;
    let mut ada = site.visitor();
    let game = ada.post("/games", &[("opponent", "friend"), ("name", name)]).await.address;
    let game = ada.play(&game, "b2").await;
    assert_eq!(game.texts(".player bdi")[0], name);
    assert_eq!(game.attribute(".moves a", "data-said"), format!("{name} played 5."));
    let home = ada.get("/").await;
    assert_eq!(home.texts(".games bdi")[0], name);
    assert_eq!(home.attribute("#setup [name=name]", "value"), name);
    assert!(!game.has("#x1") && !home.has("#x1"));
}

#[tokio::test]
async fn a_preference_is_remembered_and_leads_back_to_this_site_only() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    for back in ["//example.invalid", "/\\example.invalid", "https://example.invalid", "/\n", ""] {
        let page = ada.post("/preferences", &[("theme", "dark"), ("back", back)]).await;
        assert_eq!(page.address, "/");
    }
    let page = ada.post("/preferences", &[("sound", "on"), ("back", "/nowhere")]).await;
    assert_eq!((page.status, page.attribute("html", "data-theme")), (404, "dark".into()));
}

#[tokio::test]
async fn a_bad_address_or_form_gets_a_page_that_says_so() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&[], "").await.address;
    for (page, status) in [
        (ada.get("/games/short").await, 404),
        (ada.get("/games/%ff").await, 404),
        (ada.get("/games/00000000000000000000").await, 404),
        (ada.get(&format!("{game}?ply=-1")).await, 422),
        (ada.get(&format!("{game}/reset")).await, 405),
        (ada.get("/?filter=best").await, 422),
        (ada.get("/?after=nonsense").await, 422),
        (ada.post(&format!("{game}/moves"), &[]).await, 422),
        (ada.post("/games", &[("name", &"n".repeat(20_000))]).await, 413),
    ] {
        assert_eq!(page.status, status, "{}", page.address);
        assert!(page.text(".message p").ends_with('.'), "{}", page.body);
    }
}

#[tokio::test]
async fn a_form_that_is_sent_twice_starts_one_game_and_a_fresh_form_another() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let (home, either) = (ada.get("/").await, [("side", "either")]);
    let game = ada.send_form(&home, "#setup", &either).await.address;
    for _ in 0..6 {
        assert_eq!(ada.send_form(&home, "#setup", &either).await.address, game);
    }
    let home = ada.get("/").await;
    assert_ne!(ada.send_form(&home, "#setup", &either).await.address, game);
}

#[tokio::test]
async fn a_name_is_remembered_until_it_is_cleared() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    for (fields, name) in
        [(&[("name", "Ada")][..], "Ada"), (&[], "Ada"), (&[("name", "")], "Guest"), (&[], "Guest")]
    {
        assert_eq!(ada.post("/games", fields).await.text(".player.x bdi"), name);
    }
}

#[tokio::test]
async fn a_page_past_the_oldest_game_says_so_and_leads_back() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&[], "").await.address;
    let past = ada.get("/?after=1").await;
    assert_eq!(past.text(".empty"), "There are no older games.");
    let back = ada.get(&past.attribute("#games .button", "href")).await;
    assert_eq!(back.attributes(".games a", "href"), [game]);
}
