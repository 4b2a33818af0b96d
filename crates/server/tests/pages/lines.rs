//! Rewinding, and playing on from there.

use crate::site::Site;

#[tokio::test]
async fn any_game_can_be_rewound_and_still_says_how_it_stands() {
    let site = Site::new().await;
    let game = site.visitor().play_here(&[], "1 4 2 5").await.address;
    let mut spectator = site.visitor();
    let page = spectator.get(&format!("{game}?ply=3")).await;
    assert_eq!((page.cells("o"), page.cells("last")), ("a2".into(), "b1".into()));
    assert_eq!(page.texts("#status, #now"), ["Move 3 of 4", "Now: Turn for Ada"]);
    assert!(!page.has(".cell:not([aria-disabled]), #play-on"));
    assert_eq!(page.attribute("[data-step=forward]", "href"), game);
    assert_eq!(
        spectator.get(&format!("{game}?ply=999&line=9")).await.text("#status"),
        "Turn for Ada"
    );
}

#[tokio::test]
async fn a_move_after_a_rewind_starts_a_new_line_and_the_old_one_can_be_taken_up_again() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&[], "1 4 2 5").await.address;
    let rewound = ada.get(&format!("{game}?ply=1")).await;
    for _ in 0..2 {
        let page = ada.press(&rewound, "c3").await;
        assert_eq!((page.cells("x"), page.cells("o")), ("a1".into(), "c3".into()));
        assert_eq!(page.texts("#lines a"), ["From move 2: 4, 2, 5"]);
    }

    let old = ada.get(&format!("{game}?line=0")).await;
    assert_eq!(old.text("#status"), "Move 4 of 4 in an old line");
    let page = ada.submit(&old, "#play-on").await;
    assert_eq!((page.address.as_str(), page.cells("o")), (game.as_str(), "a2 b2".into()));
    assert_eq!(page.texts("#lines a"), ["From move 2: 9"]);
}

#[tokio::test]
async fn with_no_script_a_cell_that_is_chosen_after_a_rewind_stays_on_that_board() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&[], "1 4 2 5").await.address;
    let rewound = ada.get(&format!("{game}?ply=1")).await;
    let page = ada.send_form(&rewound, "#board", &[("choose", "b2")]).await;
    assert_eq!(page.text("#status"), "Move 1 of 4");
    assert_eq!(page.attribute("#end-turn button", "value"), "b2");
}

#[tokio::test]
async fn between_two_devices_playing_on_from_an_earlier_move_asks() {
    let site = Site::new().await;
    let (mut ada, mut bob, game) = site.friends().await;
    ada.play(&game, "1").await;
    bob.play(&game, "4").await;
    ada.play(&game, "2").await;
    let rewound = ada.get(&format!("{game}?ply=0")).await;
    assert!(!rewound.has(".cell:not([aria-disabled])"));
    assert_eq!(ada.submit(&rewound, "#play-on").await.cells("x"), "a1 b1");
    let asked = bob.get(&game).await;
    assert_eq!(asked.text("#offer p"), "Ada asks to take back 3 moves (1, 4, 2).");
    assert_eq!(bob.submit(&asked, "#accept").await.cells("x"), "");
}

#[tokio::test]
async fn a_finished_game_goes_on_from_any_move_as_one_new_game() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let game = ada.play_here(&[], "1 4 2 5 3").await.address;
    let rewound = ada.get(&format!("{game}?ply=3")).await;
    let next = ada.submit(&rewound, "#continue").await;
    assert_ne!(next.address, game);
    assert_eq!((next.cells("x"), next.text("#status")), ("a1 b1".into(), "Turn for Bob".into()));
    assert_eq!(ada.submit(&rewound, "#continue").await.address, next.address);
    assert_eq!(ada.get(&game).await.text("#status"), "Ada wins");
}
