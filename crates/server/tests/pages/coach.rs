use crate::site::Site;

/// O answers the centre with an edge, which loses.
pub(crate) const LOST_AT_MOVE_TWO: &str = "5 2 1 9 7 4 3";

#[tokio::test]
async fn a_hint_gives_a_move_and_a_reason_and_lights_the_cells() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.play_here(&[], "1 5 2").await;
    let page = ada.settled(&page.attribute("#ask-hint", "href")).await;
    assert!(page.text(".advice").contains("Blocks X's row"), "{}", page.text(".advice"));
    assert_eq!(page.cells("advised"), "c1");
    assert!(page.cells("lit").starts_with("a1 b1"));
    assert!(!ada.press(&page, "3").await.has(".advised"), "a hint is for one move");
}

#[tokio::test]
async fn the_analysis_names_each_cells_value_and_follows_moves_and_rewinding() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.play_here(&[], "").await;
    let page = ada.settled(&page.attribute("#ask-analysis", "href")).await;
    assert_eq!(page.texts(".note"), ["Draw"; 9]);

    let moved = ada.press(&page, "5").await.address;
    let page = ada.settled(&moved).await;
    assert_eq!(page.attributes(".cell:has(+ .loss)", "value"), ["b1", "a2", "c2", "b3"]);
    assert_eq!(page.attribute(".cell[value=b1]", "aria-label"), "2, empty, loses in 3 moves");

    let page = ada.settled(&page.attribute("[data-step=back]", "href")).await;
    assert_eq!(page.texts(".note"), ["Draw"; 9]);
}

#[tokio::test]
async fn the_review_opens_at_the_losing_move_and_offers_to_try_again_before_it() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.play_here(&[], LOST_AT_MOVE_TWO).await;
    let page = ada.settled(&page.attribute("#afterwards a", "href")).await;
    assert_eq!(page.text("#status"), "Move 2 of 7");
    assert_eq!((page.cells("faulted"), page.cells("advised")), ("b1".into(), "a1 c1 a3 c3".into()));
    assert_eq!(page.attributes(".moves a:has(b)", "data-cell"), ["b1"]);
    assert!(page.has(".graph .decisive") && page.text("#story").contains("move 2"));

    assert_eq!(page.text("#retry"), "Try again as O");
    let again = ada.submit(&page, "#retry").await;
    assert_eq!(ada.submit(&page, "#retry").await.address, again.address);
    assert_eq!(again.texts(".player bdi"), ["The machine", "Bob"]);
    assert_eq!((again.cells("x"), again.text("#status")), ("b2".into(), "Turn for Bob".into()));
}

#[tokio::test]
async fn there_is_no_coach_in_a_game_between_devices_until_it_is_over() {
    let site = Site::new().await;
    let (mut ada, mut bob, game) = site.friends().await;
    assert!(!ada.play(&game, "5").await.has("#coach"));
    // The answer for this very position is now at hand, and must still be withheld.
    let elsewhere = ada.play_here(&[], "5").await.address;
    ada.settled(&format!("{elsewhere}?coach=analysis")).await;

    for mut visitor in [ada, bob.clone(), site.visitor()] {
        for query in ["hint", "analysis", "review", "decisive", "analysis&ply=0"] {
            let page = visitor.settled(&format!("{game}?coach={query}")).await;
            assert_eq!(page.status, 403);
            assert!(page.has("#board") && !page.has(".note, .advised, .advice, #story, .moves b"));
        }
        assert_eq!(visitor.post(&format!("{game}/retry"), &[("ply", "1")]).await.status, 403);
    }
    bob.post(&format!("{game}/resign"), &[]).await;
    assert_eq!(bob.settled(&format!("{game}?coach=analysis")).await.texts(".note").len(), 8);
}

#[tokio::test]
async fn the_graph_and_the_list_mark_the_same_mistakes() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&[], "5 2 8 4 6 1 9 3").await.address;
    let page = ada.settled(&format!("{game}?coach=decisive")).await;
    let listed = page.texts(".moves a:has(b) small");
    let dots = page.attributes(".graph .mistake", "d");
    let drawn: Vec<&str> = dots.iter().flat_map(|dot| dot[1..].split(' ').next()).collect();
    assert!(listed.len() > 1 && listed == drawn, "{listed:?} {drawn:?}");
    assert!(page.has(".moves [aria-current] b") && page.has(".cell.faulted"));
}

#[tokio::test]
async fn the_review_says_who_resigned_a_won_game() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&[], "5 2").await.address;
    ada.post(&format!("{game}/resign"), &[]).await;
    let story = ada.settled(&format!("{game}?coach=decisive")).await.text("#story");
    assert!(story.contains("X resigned"), "{story}");
}

#[tokio::test]
async fn the_winner_is_told_that_trying_again_swaps_the_sides() {
    let site = Site::new().await;
    let (mut ada, mut bob, game) = site.friends().await;
    for (ply, cell) in LOST_AT_MOVE_TWO.split(' ').enumerate() {
        [&mut ada, &mut bob][ply % 2].play(&game, cell).await;
    }
    let review = format!("{game}?coach=decisive");
    assert_eq!(ada.settled(&review).await.text("#retry"), "Swap sides and try as O");
    assert_eq!(bob.settled(&review).await.text("#retry"), "Try again from here");
}
