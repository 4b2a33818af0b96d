//! Renju, swap2, and the looks of a large board.

use crate::site::Site;

const RENJU: [(&str, &str); 2] = [("game", "gomoku"), ("rule", "renju")];
/// X's h8 would make two open threes.
const DOUBLE_THREE: &str = "f8 a1 g8 a3 h6 a5 h7 a7";

#[tokio::test]
async fn a_forbidden_cell_is_marked_and_a_move_there_is_refused_with_its_lines() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.play_here(&RENJU, DOUBLE_THREE).await;
    assert_eq!(page.cells("forbidden"), "h8");
    let refused = ada.press(&page, "h8").await;
    assert!(refused.text("#notice").contains("two open threes at once"));
    assert_eq!(
        (refused.cells("lit"), refused.cells("faulted")),
        ("h6 h7 f8 g8".into(), "h8".into())
    );
    assert!(!ada.press(&page, "j9").await.has(".forbidden, .lit"));
}

#[tokio::test]
async fn renju_is_refused_on_a_board_that_is_not_for_five() {
    let site = Site::new().await;
    let form = site.visitor().post("/games", &[("rule", "renju")]).await;
    assert!(form.status == 422 && form.text("#problem").contains("five in a row"));
    assert_eq!(site.visitor().get("/puzzles?game=3,3,3&rule=renju&seed=1").await.status, 422);
}

#[tokio::test]
async fn swap2_guides_each_player_through_its_steps() {
    let site = Site::new().await;
    let (mut ada, mut bob) = (site.visitor(), site.visitor());
    let fields =
        [("opponent", "friend"), ("name", "Ada"), ("game", "gomoku"), ("opening", "swap2")];
    let game = ada.post("/games", &fields).await.address;
    bob.post(&format!("{game}/join"), &[("name", "Bob")]).await;
    assert!(ada.play(&game, "h8").await.text("#swap2").starts_with("Place an O, mark 2 of 3. Bob"));
    ada.play(&game, "h9").await;
    assert!(!ada.play(&game, "j8").await.has("#swap2 form, .cell[name]"));

    let choosing = bob.get(&game).await;
    assert_eq!(choosing.texts("#swap2 button"), ["Play X", "Play O", "Place two more"]);
    assert!(!choosing.has(".cell[name]"));
    for _ in 0..2 {
        assert_eq!(bob.submit(&choosing, "#place-two").await.status, 200);
    }
    bob.play(&game, "g7").await;
    bob.play(&game, "k9").await;
    let choosing = ada.get(&game).await;
    let chosen = ada.submit(&choosing, "#take-o").await;
    assert_eq!(chosen.texts(".player bdi"), ["Bob", "Ada"]);
    assert_eq!(bob.get(&game).await.text("#news"), "Ada took O, so you play X.");
    assert_eq!(ada.press(&chosen, "a1").await.cells("o"), "a1 g7 h9");

    let record = ada.get(&format!("{game}/record.sgf")).await.body;
    let opened = ada.upload(record.as_bytes()).await;
    assert_eq!(opened.texts(".player bdi"), ["Bob", "Ada"]);
}

#[tokio::test]
async fn the_looks_change_no_cell_and_leave_tic_tac_toe_alone() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&RENJU, "a1 b2").await.address;
    let looks = [("stones", "on"), ("numbers", "on"), ("upward", "on"), ("back", &game)];
    let page = ada.post("/preferences", &looks).await;
    assert!(page.has(".stones") && page.attribute(".cell", "value") == "a15");
    assert_eq!(
        (page.cells("x"), page.texts(".order")),
        ("a1".into(), vec!["2".into(), "1".into()])
    );
    assert!(!ada.play_here(&[], "5").await.has(".stones, .upward, .order, #stones"));
}
