use noughts_pages::MAX_UPLOAD;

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
    assert_eq!(site.visitor().upload(&padded(MAX_UPLOAD)).await.status, 200);
    let page = site.visitor().upload(&padded(MAX_UPLOAD + 1)).await;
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
    let page = ada.upload(b"xo.\n.x.\n...\n").await;
    let review = ada.settled(&page.attribute("#ask-review", "href")).await;
    assert_eq!(review.cells("x"), "a1 b2");
    assert!(!review.has(".moves b"));
}

#[tokio::test]
async fn every_ending_and_the_machines_seat_survive_a_download() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    for (result, status) in [
        ("W+R", "Bob wins by resignation"),
        ("B+R", "The machine wins by resignation"),
        ("W+T", "Bob wins on time"),
        ("B+F", "The machine wins by forfeit"),
        ("0", "It's a draw"),
    ] {
        let record = format!("(;GM[4]SZ[3]PB[The machine (hard)]PW[Bob]RE[{result}];B[bb];W[aa])");
        let first = ada.upload(record.as_bytes()).await;
        let file = ada.get(&first.attribute("[download]", "href")).await;
        for page in [first, site.visitor().upload(file.body.as_bytes()).await] {
            assert_eq!(page.text("#status"), status);
            assert_eq!(page.texts(".player small"), ["hard", "you"]);
            assert_eq!(page.texts(".moves a").len(), 2);
        }
    }
}

#[tokio::test]
async fn an_upload_leads_to_one_game_which_shows_the_remarks_on_its_record() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    ada.get("/").await;
    let page = ada.upload(b"(;SZ[3];B[cc])").await;
    assert!(page.address.starts_with("/games/"), "{}", page.text("main"));
    let guessed = ada.upload(b"(;SZ[3];B[bb])(;SZ[3];B[aa])").await;
    assert!(
        guessed.has("#remarks")
            && !ada.get(&page.address).await.text("main").contains(&guessed.text("#remarks"))
    );
    assert_eq!(ada.upload(b"(;SZ[3];B[bb])(;SZ[3];B[aa])").await.address, guessed.address);
}
