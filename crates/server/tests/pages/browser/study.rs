use fantoccini::key::Key;

use super::session::Browser;
use crate::site::Site;

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_diagram_becomes_a_saved_study_on_a_phone() {
    let site = Site::new().await;
    let ada = Browser::phone(360, 640).await;
    ada.open(&site.url("/studies")).await;
    ada.click("option[value='15,15,5']").await;
    ada.audit().await;
    ada.click("#new-study .primary").await;
    ada.click("#tool-x").await;
    ada.sees("#setting-up", "").await;
    for cell in ["h8", "i8", "j8"] {
        ada.press(cell).await;
        ada.sees(&format!(".cell.x[value={cell}]"), "").await;
    }
    ada.click("#tool-play").await;
    ada.sees("#tool-play[aria-current]", "").await;
    ada.click("#ask-engine").await;
    ada.sees(".line", "X wins in 2 moves").await;
    ada.click(".show").await;
    ada.sees(".order.foreseen", "3").await;
    ada.click(".line").await;
    ada.sees("#status", "O to move after 1.").await;

    // The comment is still on its way when the cursor leaves its move.
    ada.fill("textarea", "An open four").await;
    ada.click("[data-step=back]").await;
    ada.sees("#status", "X to move").await;
    ada.sees("#tree .commented", "").await;
    ada.press("a1").await;
    ada.sees("#tree .depth-1 [aria-current]", "a1").await;
    ada.keys(&[Key::Up.into(), Key::Right.into(), Key::Right.into()]).await;
    ada.sees("#status", "X wins after 3.").await;
    ada.keys(&[Key::Left.into(); 2]).await;
    ada.sees("#announcer", "An open four").await;
    ada.open(&ada.url().await).await;
    ada.sees("textarea", "An open four").await;
    ada.audit().await;
    ada.finish().await;
}
