use crate::site::Site;
use crate::visitor::{Page, Visitor};

pub(crate) const PUZZLE: &str = "/puzzles?game=3,3,3&difficulty=medium&seed=1";

pub(crate) async fn press(visitor: &mut Visitor, page: &Page, cell: &str) -> Page {
    let page = visitor.press(page, cell).await;
    if page.reload().is_empty() { page } else { visitor.settled(&page.address).await }
}

/// Follows the hints from `page` for as long as there are any.
pub(crate) async fn solve(visitor: &mut Visitor, mut page: Page) -> Page {
    while let Some(hint) = page.attributes("#ask-hint", "href").first() {
        let hinted = visitor.settled(hint).await;
        page = press(visitor, &hinted, &hinted.cells("advised")).await;
    }
    page
}

/// The page after the first move of `puzzle` that fails.
pub(crate) async fn wrong_move(visitor: &mut Visitor, puzzle: &str) -> Page {
    let start = visitor.settled(puzzle).await;
    for cell in start.attributes(".cell[name]", "value") {
        let page = press(visitor, &start, &cell).await;
        if page.has(".faulted") {
            return page;
        }
    }
    panic!("every move solves {puzzle}");
}

#[tokio::test]
async fn the_daily_puzzle_is_the_same_for_everyone_on_every_server() {
    let (one, other) = (Site::new().await, Site::new().await);
    let today = one.visitor().settled("/puzzles").await;
    assert!(today.text("#status").contains("to play and win in"), "{}", today.text("main"));
    // The board's own address names the day, in case midnight passes during this test.
    let again = other.visitor().settled(&today.attribute("#board", "action")).await;
    assert_eq!(today.attributes(".cell", "aria-label"), again.attributes(".cell", "aria-label"));
}

#[tokio::test]
async fn following_the_hints_solves_a_puzzle() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.settled(PUZZLE).await;
    let page = solve(&mut ada, page).await;
    assert_eq!(page.text("#status"), "Solved!");
    assert!(page.has(".area .strike"));
}

#[tokio::test]
async fn a_wrong_move_is_refuted_on_the_board_and_can_be_tried_again() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let start = ada.settled(PUZZLE).await;
    let mut refuted = 0;
    for cell in start.attributes(".cell[name]", "value") {
        let page = press(&mut ada, &start, &cell).await;
        if page.has(".faulted") {
            refuted += 1;
            assert_eq!(page.cells("faulted"), cell);
            assert!(page.texts(".cell .mark").len() >= start.texts(".cell .mark").len() + 2);
            let again = ada.settled(&page.attribute("#actions .primary", "href")).await;
            assert_eq!(again.text("#message"), "Try again.");
            assert_eq!(again.text("#stage"), start.text("#stage"));
            assert_eq!((again.cells("x"), again.cells("o")), (start.cells("x"), start.cells("o")));
        }
    }
    assert!(refuted > 0);
}

#[tokio::test]
async fn a_puzzle_that_cannot_be_made_or_played_is_explained() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    for address in ["/puzzles?game=2,1,2&seed=1".to_owned(), format!("{PUZZLE}&moves=z26")] {
        let page = ada.settled(&address).await;
        assert!(page.text(".advice").ends_with('.') && page.has("#next"), "{}", page.text("main"));
    }
    assert_eq!(ada.get("/puzzles?game=3,3,3&seed=1&difficulty=brutal").await.status, 422);
    let picked = ada.post("/puzzles/new", &[("game", "4,4,4"), ("difficulty", "easy")]).await;
    assert!(picked.address.contains("seed="));
}

#[tokio::test]
async fn a_refutation_is_numbered_and_can_be_stepped_through_to_its_end() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let mut page =
        wrong_move(&mut ada, "/puzzles?game=7,6,4&difficulty=medium&seed=481836886").await;
    let mut shown = 2;
    assert_eq!(page.texts(".order").len(), shown);
    while let Some(next) =
        page.attributes("[data-step=forward]:not([aria-disabled])", "href").first()
    {
        (page, shown) = (ada.settled(next).await, shown + 1);
        assert_eq!(page.text(".last + .order"), shown.to_string());
        assert!(page.text("#caption").contains(&page.cells("last")));
    }
    assert!(shown > 2 && page.has(".area .strike"), "{}", page.text("#side"));
}
