use noughts_rules::record::{Collection, ReadOptions};

use crate::coach::LOST_AT_MOVE_TWO;
use crate::site::Site;
use crate::visitor::{Page, Visitor};

const BOOK: &str =
    "(;GM[4]SZ[15]GN[Traps]XY[kept]C[<b>Start</b>];B[hh]LB[ii:A](;W[ii]C[Best])(;W[hi]BM[1]))";

impl Visitor {
    async fn new_study(&mut self, game: &str) -> Page {
        self.post("/studies", &[("game", game)]).await
    }

    async fn edit(&mut self, page: &Page, field: &str, value: &str) -> Page {
        self.send_form(page, "#edit", &[(field, value)]).await
    }

    async fn open_link(&mut self, page: &Page, link: &str) -> Page {
        self.get(&page.attribute(link, "href")).await
    }

    async fn press_all(&mut self, mut page: Page, cells: &str) -> Page {
        for cell in cells.split(' ') {
            page = self.press(&page, cell).await;
        }
        page
    }
}

/// Each row of the tree, in the words that a screen reader gets.
fn tree(page: &Page) -> Vec<String> {
    page.texts("#tree p")
}

#[tokio::test]
async fn a_position_is_set_up_with_any_marks_and_the_engine_proves_its_win() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.new_study("15,15,5").await;
    let page = ada.open_link(&page, "#tool-o").await;
    let before = ada.press_all(page, "h8 i8 j8 a1").await;
    let page = ada.press(&before, "a1").await;
    assert_eq!(page.cells("o"), "h8 i8 j8", "a second press takes a mark away");
    assert_eq!(ada.press(&before, "a1").await.cells("o"), "h8 i8 j8", "but not one sent twice");

    let page = ada.edit(&page, "to_move", "o").await;
    let page = ada.open_link(&page, "#tool-play").await;
    let page = ada.get(&format!("{}&wait=true", page.attribute("#ask-engine", "href"))).await;
    assert_eq!(page.texts(".line b")[0], "O wins in 2 moves");
    let page = ada.edit(&page, "line", &page.attribute(".line", "value")).await;
    assert_eq!(page.texts("#tree a").len(), 4);
    let end = ada.open_link(&page, "[data-step=last]").await;
    assert!(end.text("#status").starts_with("O wins after 3. "), "{}", end.text("#status"));
}

#[tokio::test]
async fn lines_are_promoted_deleted_and_brought_back_after_a_restart() {
    let mut site = Site::new().await;
    let mut ada = site.visitor();
    let start = ada.new_study("3,3,3").await;
    ada.press_all(ada.clone().get(&start.address).await, "b2 a1").await;
    let page = ada.press_all(start, "b2 b1 c3").await;
    let page = ada.edit(&page, "judge", "!").await;
    let page = ada.edit(&page, "comment", "A fork\r\nfollows").await;
    let forked = tree(&page);
    assert_eq!(forked[1], "Variation, level 1: 2 O 23 X 9!, Good move, with a comment");

    let page = ada.edit(&page, "command", "promote").await;
    assert_eq!(tree(&page)[1], "Variation, level 1: 2 O 1");
    let page = ada.open_link(&page, "[data-step=back]").await;
    let deleted = ada.edit(&page, "command", "delete").await;
    assert_eq!(tree(&deleted), ["Start1 X 52 O 1"]);
    assert_eq!(ada.edit(&page, "command", "delete").await.status, 409, "it is deleted only once");

    site.stop().await;
    site.start().await;
    let page = ada.edit(&deleted, "command", "undo").await;
    assert_eq!(ada.edit(&deleted, "command", "undo").await.status, 409, "it is undone only once");
    let page = ada.edit(&page, "command", "undo").await;
    assert_eq!((tree(&page), page.text("textarea")), (forked, "A fork\nfollows".into()));
    assert_eq!(page.attribute("#redo", "title"), "Redo promoting a line");
    let walked = ada.get(&format!("{}&walk=first+forward+forward+down", page.address)).await;
    assert_eq!(walked.text("#status"), "X to move after 2. 2");
}

#[tokio::test]
async fn a_link_lets_others_read_and_copy_but_not_change() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.visitor(), site.visitor());
    let own = ada.upload_as("study", BOOK.as_bytes()).await;
    let read = bob.get(own.attribute("#link", "value").strip_prefix(&site.url("")).unwrap()).await;
    assert_eq!(read.text("#comment"), "<b>Start</b>");
    assert!(!read.has("textarea, #undo, #delete"));
    let read = bob.press(&read, "h8").await;
    assert_eq!((read.status, read.text(".caption")), (200, "A".into()));
    assert_eq!(bob.press(&read, "a1").await.status, 403);
    assert_eq!(bob.edit(&read, "command", "undo").await.status, 403);
    assert_eq!(bob.post(&format!("{}/delete", own.address), &[]).await.status, 403);

    let copy = bob.submit(&read, "#copy-study").await;
    assert_eq!(bob.submit(&read, "#copy-study").await.address, copy.address);
    assert_eq!(bob.press(&copy, "a1").await.cells("o"), "a1");
    assert_eq!(tree(&ada.get(&own.address).await), tree(&own));
    assert_eq!(bob.get("/studies").await.texts("#own bdi"), ["Traps"]);

    assert!(!ada.post(&format!("{}/delete", own.address), &[]).await.has("#own"));
    assert_eq!(bob.get(&own.address).await.status, 404);
}

#[tokio::test]
async fn a_download_loses_nothing_or_says_what_first() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.upload_as("best", BOOK.as_bytes()).await;
    let whole = Collection::read(BOOK.as_bytes(), ReadOptions::default()).unwrap().to_sgf();
    assert_eq!(ada.open_link(&page, "#downloads a").await.body, whole);

    let page = ada.press_all(page, "h8 i9").await;
    let warning = ada.open_link(&page, "#downloads [href*=psq]").await;
    assert!(warning.text(".dropped").contains("comments"), "{}", warning.text("main"));
    let psq = ada.open_link(&warning, "#anyway").await;
    assert!(psq.body.contains("\n9,9,") && psq.headers.contains_key("content-disposition"));
    let library = ada.get(&format!("{}&anyway=true", page.attribute("[href*=lib]", "href"))).await;
    assert!(library.body.contains("RenLib") && library.body.contains("Best"));
    assert!(ada.open_link(&page, "#diagram").await.body.contains("<title>Traps</title>"));
    assert_eq!(ada.submit(&page, "#to-game").await.texts(".moves a").len(), 2);
}

#[tokio::test]
async fn a_collection_is_listed_searched_and_kept_whole_when_one_game_changes() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let file: String = (1..=60).map(|n| format!("(;SZ[15]PB[P{n}]PW[Q];B[hh])")).collect();
    let list = ada.upload_as("best", file.as_bytes()).await;
    assert_eq!(list.texts("#picks a").len(), 50);
    assert_eq!(ada.open_link(&list, "[rel=next]").await.texts("#picks a").len(), 10);
    let found = ada.get(&format!("{}?find=p57", list.address)).await;
    let game = ada.open_link(&found, "#picks a").await;
    assert_eq!(game.text("h1 bdi"), "P57 – Q");

    ada.edit(&game, "comment", "Mine").await;
    let file = ada.open_link(&game, "#downloads a").await.body;
    let games = Collection::read(file.as_bytes(), ReadOptions::default()).unwrap();
    assert_eq!((games.len(), games.tree(56).unwrap().to_sgf().contains("C[Mine]")), (60, true));
    for game in ["0", "61"] {
        assert_eq!(ada.get(&format!("{}?game={game}", list.address)).await.status, 404);
    }
}

#[tokio::test]
async fn a_review_opens_as_a_study_but_a_game_between_two_devices_does_not() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.upload(LOST_AT_MOVE_TWO.as_bytes()).await;
    assert_eq!(
        ada.submit(&game, "#to-study").await.text("#status").get(..15),
        Some("X wins after 7.")
    );
    let review = ada.settled(&game.attribute("#ask-review", "href")).await;
    let study = ada.submit(&review, "#to-study").await;
    assert_eq!(study.text("#status"), "X to move after 2. 2??");
    assert!(!study.text("textarea").is_empty() && study.has("#tree .depth-1"));

    let (mut ada, _, game) = site.friends().await;
    assert!(!ada.get(&game).await.has("#to-study"));
    assert_eq!(ada.post(&format!("{game}/study"), &[]).await.status, 403);
}

#[tokio::test]
async fn what_cannot_be_a_study_is_refused_with_the_reason() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let pasted = ada.post("/studies", &[("game", "3,3,3"), ("text", "h8 i9 j10")]).await;
    assert_eq!(pasted.cells("x"), "h8 j10", "moves that do not fit choose their own board");
    let page =
        ada.post("/studies", &[("game", "3,3,3"), ("rule", "renju"), ("title", "Kept")]).await;
    assert_eq!((page.status, page.attribute("[name=title]", "value")), (422, "Kept".into()));
    assert!(page.text("#problem").to_lowercase().contains("renju"));
    let page = ada.upload_as("study", &vec![b' '; 2 << 20]).await;
    assert!(page.status == 413 && page.text(".message p").contains("1 MB"));
    assert_eq!(ada.get("/studies/nothing").await.status, 404);

    let long = "五".repeat(20_000);
    assert_eq!(ada.edit(&pasted, "comment", &long).await.text("textarea"), long);
    let page = ada.edit(&pasted, "comment", &long.repeat(2)).await;
    assert!(page.status == 413 && page.text(".message p").contains("256 kB"));
    assert_eq!(ada.upload(b"(;SZ[3]AB[aa][ba][ab]PL[W])").await.text("#status"), "O to move");
}
