use crate::site::Site;

#[tokio::test]
async fn a_finished_game_shows_its_winner_its_line_and_its_time() {
    let site = Site::new().await;
    let six = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1";
    for (game, rule, moves, status, line) in [
        ("classic", "freestyle", "1 2 6 3 4 5 8 9 7", "Ada wins", "a1 a2 a3"),
        ("classic", "freestyle", "2 1 5 3 8", "Ada wins", "b1 b2 b3"),
        ("classic", "freestyle", "5 1 9 3 2 8 4 6 7", "It's a draw", ""),
        ("7,6,4", "freestyle", "d4 a1 e3 a2 f2 a3 g1", "Ada wins", "g1 f2 e3 d4"),
        ("gomoku", "freestyle", six, "Ada wins", "a1 b1 c1 d1 e1 f1"),
        ("gomoku", "exact", six, "Turn for Bob", ""),
        ("1,1,1", "freestyle", "1", "Ada wins", "a1"),
    ] {
        let page = site.visitor().play_here(&[("game", game), ("rule", rule)], moves).await;
        assert_eq!((page.text("#status"), page.cells("won")), (status.into(), line.into()));
        assert_eq!(page.has(".area .strike"), !line.is_empty());
        assert_eq!(page.has("time"), !status.starts_with("Turn"));
    }
}

#[tokio::test]
async fn a_refused_move_shows_the_servers_board_and_the_reason() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let stale = ada.play_here(&[], "5").await;
    let taken = ada.press(&stale, "5").await;
    assert_eq!((taken.status, taken.text("#status")), (409, "Turn for Bob".into()));
    assert!(taken.text("#notice").contains("taken"));

    assert_eq!(ada.press(&taken, "1").await.cells("o"), "a1");
    let late = ada.press(&stale, "9").await;
    assert_eq!((late.status, late.cells("x"), late.cells("o")), (409, "b2".into(), "a1".into()));
    assert!(!late.text("#notice").is_empty());
}

#[tokio::test]
async fn nobody_moves_out_of_turn_or_from_the_stands() {
    let site = Site::new().await;
    let (_, bob, game) = site.friends().await;
    for mut visitor in [bob, site.visitor()] {
        let page = visitor.get(&game).await;
        assert!(!page.has(".cell:not([aria-disabled])"));
        let page = visitor.post(&format!("{game}/moves"), &[("ply", "0"), ("cell", "5")]).await;
        assert_eq!((page.status, page.cells("x")), (403, String::new()));
    }
    let refused = site.visitor().post(&format!("{game}/reset"), &[]).await;
    assert!([401, 403].contains(&refused.status) && refused.has("#board"));
}

#[tokio::test]
async fn two_on_one_page_choose_a_cell_and_end_the_turn_unless_they_switch_that_off() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.play_here(&[], "").await;
    assert!(page.has(".cell[name=choose]") && page.has("#end-turn button[disabled]"));
    let page =
        ada.post(&page.attribute("#board", "action"), &[("ply", "0"), ("choose", "b2")]).await;
    assert_eq!(
        (page.cells("x"), page.attribute("#end-turn button", "value")),
        ("".into(), "b2".into())
    );

    let page = ada.post("/preferences", &[("confirm", "off"), ("back", &page.address)]).await;
    assert!(page.has(".cell[name=cell]") && page.has("#end-turn[hidden]"));
}

#[tokio::test]
async fn marks_that_were_taken_back_leave_no_trace() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let mut page = ada.play_here(&[], "1 4 2 5").await;
    for _ in 0..2 {
        page = ada.submit(&page, "#take-back").await;
    }
    for cell in ["9", "5", "3"] {
        page = ada.press(&page, cell).await;
    }
    assert_eq!((page.text("#status"), page.cells("x")), ("Turn for Bob".into(), "a1 c1 c3".into()));
}

#[tokio::test]
async fn a_take_back_against_the_machine_returns_to_the_persons_turn() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.post("/games", &[("name", "Ada"), ("cell", "b2")]).await;
    let page = ada.answered(page).await;
    assert_eq!(page.texts(".cell.o").len(), 1);
    let page = ada.submit(&page, "#take-back").await;
    assert_eq!(page.text("#status"), "Turn for Ada");
    assert!(!page.has(".cell .mark"));
}

#[tokio::test]
async fn the_machine_takes_its_win_and_does_not_move_once_it_has_lost() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    for (opening, cell, status, noughts) in
        [("9 5 8 7", "2", "The machine wins", "c1 b2 a3"), ("1 4 2 5", "3", "Ada wins", "a2 b2")]
    {
        let game = ada.play_here(&[], opening).await.address;
        let page = ada.post(&format!("{game}/retry"), &[("ply", "4")]).await;
        let page = ada.press(&page, cell).await;
        let page = ada.answered(page).await;
        assert_eq!((page.text("#status"), page.cells("o")), (status.into(), noughts.into()));
    }
}

#[tokio::test]
async fn an_open_seat_comes_with_a_link_and_a_code_for_its_host_and_a_form_for_others() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let page = ada.post("/games", &[("opponent", "friend"), ("name", "Ada"), ("side", "o")]).await;
    assert_eq!(page.attribute("#link", "value"), site.url(&page.address));
    let code = ada.get(&page.attribute("#invitation img", "src")).await;
    assert_eq!(code.headers["content-type"], "image/svg+xml");

    let mut bob = site.visitor();
    let open = bob.get(&page.address).await;
    assert_eq!(open.reload(), "", "a reload would wipe the name being typed");
    let join = open.attribute("#join", "action");
    assert_eq!(bob.post(&join, &[("name", " ")]).await.status, 422);
    assert_eq!(bob.post(&join, &[("name", "Bob")]).await.text("#status"), "Turn for Bob");
    assert_eq!(site.visitor().post(&join, &[("name", "Cy")]).await.status, 409);
}

#[tokio::test]
async fn every_cell_has_a_name() {
    let site = Site::new().await;
    let page = site.visitor().play_here(&[("game", "4,1,4")], "1 2").await;
    let names = page.attributes(".cell", "aria-label");
    assert_eq!(names, ["1, X", "2, O, last move", "3, empty", "4, empty"]);
    let page = site.visitor().play_here(&[("game", "26,26,5")], "").await;
    let names = page.attributes(".cell", "aria-label");
    assert_eq!((names.len(), names[675].as_str()), (676, "z26, empty"));
}

#[tokio::test]
async fn two_players_of_one_name_are_told_apart_by_their_marks() {
    let site = Site::new().await;
    let mut sams = site.visitor();
    let page =
        sams.post("/games", &[("opponent", "here"), ("name", "Sam"), ("other", "Sam")]).await;
    let page = sams.post(&format!("{}/resign", page.address), &[]).await;
    assert_eq!(page.text("#status"), "Sam (O) wins by resignation");
}

#[tokio::test]
async fn a_clock_starts_with_the_first_move_and_a_fallen_flag_ends_the_game() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    assert!(!ada.play_here(&[], "").await.has(".clock"));
    let page = ada.play_here(&[("clock", "5m+3s")], "").await;
    assert_eq!(page.texts(".clock:not([data-left])"), ["5:00", "5:00"]);
    let page = ada.press(&page, "5").await;
    assert!(page.has(".player.o .clock[data-left]") && page.text(".player.x .clock") == "5:03");

    let custom = [("clock", "custom"), ("minutes", "0,001"), ("increment", "0")];
    let mut page = ada.play_here(&custom, "5").await;
    while page.has(".clock[data-left]") {
        page = ada.get(&page.address).await;
    }
    assert_eq!(page.text("#status"), "Ada wins on time");
}

#[tokio::test]
async fn a_link_with_a_trailing_slash_leads_to_the_game() {
    let site = Site::new().await;
    let game = site.visitor().play_here(&[], "5 1").await.address;
    assert_eq!(site.visitor().get(&format!("{game}/?ply=1")).await.text("#status"), "Move 1 of 2");
}
