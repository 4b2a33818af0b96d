use super::session::Browser;
use crate::site::Site;

#[tokio::test]
#[ignore = "needs Chromium and axe-core"]
async fn a_pupil_is_taken_to_each_game_while_the_organiser_and_the_wall_keep_up() {
    let site = Site::new().await;
    let (teacher, ada) = (Browser::new().await, Browser::phone(360, 640).await);
    teacher.open(&site.url("/tournaments")).await;
    teacher.audit().await;
    teacher.fill("[name=title]", "Cup").await;
    teacher.click("#setup .primary").await;
    teacher.sees("#code", "").await;
    let manage = teacher.path().await;
    let code = teacher.run("return document.getElementById('code').textContent").await;

    ada.open(&site.url("/join")).await;
    ada.fill("[name=code]", code.as_str().unwrap()).await;
    ada.click("#by-code button").await;
    ada.sees("#join", "").await;
    ada.fill("[name=name]", "Ada").await;
    ada.click("#join button").await;
    ada.sees("#outlook", "You are in.").await;
    ada.audit().await;
    for name in ["Bo", "Cy", "Di"] {
        site.visitor().post(&manage.replace("manage", "join"), &[("name", name)]).await;
    }
    teacher.sees("#status", "4 players").await;
    teacher.click("#start button").await;

    ada.sees("#fixture", "round 1").await;
    for row in [1, 2] {
        teacher.click(&format!(".pairings tr:nth-child({row}) .set")).await;
        teacher.sees("#result", "").await;
        teacher.click("#drawn button").await;
        teacher.sees("main:not(:has(#result))", "").await;
    }
    ada.sees("#fixture", "round 2").await;
    teacher.audit().await;
    teacher.open(&site.url(&manage.replace("manage", "wall"))).await;
    teacher.has_in_view("#boards").await;
    ada.click("#resign").await;
    ada.click("#resign-question button").await;
    teacher.sees("#standings", "1.5").await;
    teacher.audit().await;
    teacher.finish().await;
    ada.finish().await;
}
