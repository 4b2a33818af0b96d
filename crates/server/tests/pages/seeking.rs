//! "Play anyone".

use crate::site::Site;

#[tokio::test]
async fn two_who_wait_for_the_same_game_meet_in_it() {
    let site = Site::new().await;
    let wait = async |name| {
        let mut visitor = site.visitor();
        let fields =
            [("opponent", "anyone"), ("name", name), ("game", "5,5,4"), ("clock", "5m+3s")];
        let address = visitor.post("/games", &fields).await.address;
        visitor.settled(&address).await
    };
    let (ada, guest) = tokio::join!(wait("Ada"), wait(""));
    assert_eq!(ada.address, guest.address);
    let mut names = ada.texts(".player bdi");
    names.sort();
    assert_eq!(names, ["Ada", "Guest"]);
    assert_eq!((ada.texts(".cell").len(), ada.texts(".clock").len()), (25, 2));
}

#[tokio::test]
async fn the_wait_goes_on_through_untimed_games_against_the_machine_until_it_is_stopped() {
    let site = Site::new().await;
    let mut ada = site.visitor();
    let waiting = ada.post("/games", &[("opponent", "anyone"), ("clock", "5m+3s")]).await;
    let game = ada.submit(&waiting, "#machine").await;
    assert!(game.text(".player.o").contains("auto") && !game.has(".clock"));
    let question = ada.get(&game.attribute("#resign", "href")).await;
    let over = ada.submit(&question, "#resign-question form").await;
    let next = ada.submit(&over, "#rematch").await;
    assert_eq!(next.attribute("main", "data-seek"), waiting.attribute("main", "data-seek"));
    assert!(!ada.get(&next.attribute("#seeking a", "href")).await.has("[data-seek]"));
}
