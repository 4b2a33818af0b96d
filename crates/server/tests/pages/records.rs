use noughts_rules::record::MAX_BYTES;

use crate::site::Site;

#[tokio::test]
async fn a_downloaded_game_opens_again_as_it_was() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&[("game", "7,6,4"), ("rule", "exact")], "d4 a1 g6").await.address;
    let played = ada.post(&format!("{game}/resign"), &[]).await;
    let file = ada.get(&played.attribute("[download]", "href")).await;
    assert!(file.headers["content-disposition"].to_str().unwrap().ends_with(".sgf\""));

    let opened = site.visitor().upload(file.body.as_bytes()).await;
    for part in ["h1", ".player bdi", "#status", ".moves"] {
        assert_eq!(opened.text(part), played.text(part));
    }
    assert_eq!(site.visitor().get("/").await.texts(".games a").len(), 1, "it is not listed");
}

#[tokio::test]
async fn a_record_of_up_to_a_megabyte_opens_and_a_larger_one_is_refused() {
    let site = Site::new().await;
    let padded = |length| {
        let mut file = b"(;GM[4]SZ[3];B[bb])".to_vec();
        file.resize(length, b' ');
        file
    };
    assert_eq!(site.visitor().upload(&padded(MAX_BYTES)).await.status, 200);
    let page = site.visitor().upload(&padded(MAX_BYTES + 1)).await;
    assert_eq!(page.status, 413);
    assert!(page.text(".message p").contains("1 MB"), "{}", page.text(".message p"));
}

#[tokio::test]
async fn a_file_that_is_no_record_is_refused_with_the_reason() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    for file in [&b""[..], b"\x89PNG\r\n\x1a\n\0\0", b"(;SZ[3];B[bb];W[bb])"] {
        let page = ada.upload(file).await;
        assert_eq!(page.status, 422);
        assert!(page.text(".message p").starts_with("That record cannot be opened: "));
    }
    assert_eq!(ada.post("/records", &[]).await.status, 422);
    assert!(!ada.get("/?filter=yours").await.has(".games"));
}

#[tokio::test]
async fn the_marks_of_a_text_board_are_not_reviewed_as_moves() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let mut page = ada.upload(b"xo.\n.x.\n...\n").await;
    if let Some(address) = page.attributes(".message a", "href").first() {
        page = ada.get(address).await;
    }
    let review = ada.settled(&page.attribute("#ask-review", "href")).await;
    assert_eq!(review.cells("x"), "a1 b2");
    assert!(!review.has(".moves b"));
}
