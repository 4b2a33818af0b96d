use std::collections::BTreeSet;

use crate::site::Site;
use crate::visitor::http_client;

/// The heaviest first visit: a home page full of gomoku games, and then one of those games.
#[tokio::test]
async fn a_first_visit_stays_under_60_kb_and_on_this_site() {
    let site = Site::new().await;
    let client = http_client();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let mut cells: Vec<String> =
            noughts_rules::Shape::GOMOKU.cells().map(|cell| cell.to_string()).collect();
        rng.shuffle(&mut cells);
        let seat = serde_json::json!({ "name": "Ada" });
        let game =
            serde_json::json!({ "x": seat, "o": seat, "game": "15,15,15", "moves": cells[..150] });
        let made = client.post(site.url("/api/games")).json(&game).send().await.unwrap();
        assert_eq!(made.status(), 201);
    }

    let mut visitor = site.visitor();
    let home = visitor.get("/").await;
    let game = visitor.get(&home.attribute(".games a", "href")).await;
    let mut paths = BTreeSet::new();
    for page in [home, game] {
        paths.extend(page.attributes("link", "href"));
        paths.extend(page.attributes("[src]", "src"));
        assert!(!page.has("[style], style, script:not([src])"), "the policy forbids these");
        paths.insert(page.address);
    }

    let mut total = 0;
    for path in &paths {
        assert!(path.starts_with('/') && !path.starts_with("//"), "{path} is another site's");
        let request = client.get(site.url(path)).header("accept-encoding", "gzip");
        let response = request.send().await.unwrap();
        assert_eq!(response.status(), 200, "{path}");
        total +=
            response.headers().iter().map(|(n, v)| n.as_str().len() + v.len() + 4).sum::<usize>();
        total += response.bytes().await.unwrap().len();
    }
    println!("{total} bytes in {} answers, with their headers", paths.len());
    assert!(total < 60_000, "{total} bytes");
}

#[tokio::test]
async fn every_script_that_another_imports_is_served_and_may_be_kept() {
    let site = Site::new().await;
    let mut visitor = site.visitor();
    let scripts = visitor.play_here(&[], "").await.attributes("[rel=modulepreload]", "href");
    for path in &scripts {
        let script = visitor.get(path).await;
        assert!(script.headers["cache-control"].to_str().unwrap().contains("immutable"));
        for import in script.body.split("from \"./").skip(1) {
            let name = import.split('"').next().unwrap();
            assert!(scripts.iter().any(|path| path.ends_with(&format!("/{name}"))), "{name}");
        }
    }
}
