//! Studies in the database: shared by servers, held to a quota, cleared out and copied.

use crate::client::{Answer, TOKEN};
use crate::process::{Server, eventually, noughts};
use crate::store::Store;

on_both_databases![
    two_servers_edit_one_study,
    a_token_keeps_only_so_much,
    only_studies_past_their_age_are_removed
];

fn send(server: &Server, route: &str, form: &str) -> Answer {
    let cookie = format!("noughts={TOKEN}");
    server.try_send(route, &[("cookie", &cookie)], form.as_bytes()).unwrap()
}

fn new_study(server: &Server) -> String {
    send(server, "POST /studies", "title=Zo%C3%AB").header("location").to_owned()
}

fn sgf(server: &Server, study: &str) -> String {
    server.get(&format!("{study}/download")).text
}

fn two_servers_edit_one_study(store: &Store) {
    let servers = [Server::start(store, &[]), Server::start(store, &[])];
    let study = new_study(&servers[0]);
    std::thread::scope(|scope| {
        for (server, cell) in servers.iter().zip(["a1", "b2"]) {
            let (route, form) = (format!("POST {study}/edit"), format!("cell={cell}"));
            scope.spawn(move || assert_eq!(send(server, &route, &form).status, 303));
        }
    });
    let saved = sgf(&servers[1], &study);
    assert!(["B[aa]", "B[bb]", "GN[Zoë]"].iter().all(|part| saved.contains(part)), "{saved}");
    assert!(send(&servers[1], "GET /studies", "").text.contains("Zoë"));
}

fn a_token_keeps_only_so_much(store: &Store) {
    let server = Server::start(store, &[]);
    let study = new_study(&server);
    store.sql("UPDATE studies SET bytes = 50 * 1024 * 1024");
    let refused = send(&server, "POST /studies", "title=More");
    assert!(refused.status == 413 && refused.text.contains("500 studies or 50 MB"));
    send(&server, &format!("POST {study}/delete"), "");
    assert!(new_study(&server).starts_with("/studies/"));
}

fn only_studies_past_their_age_are_removed(store: &Store) {
    let first = Server::start(store, &[]);
    let old = new_study(&first);
    store.sql("UPDATE studies SET changed_at = changed_at - 2 * 86400000");
    let fresh = new_study(&first);
    let second = Server::start(store, &["--remove-studies", "1d"]);
    let statuses = || [&old, &fresh].map(|study| second.get(study).status);
    eventually("the old study to go", || (statuses() == [404, 200]).then_some(()));
}

#[test]
#[ignore = "needs scripts/with-postgres"]
fn studies_are_copied_into_postgres() {
    let (file, cluster) = (Store::sqlite(), Store::postgres());
    let old = Server::start(&file, &[]);
    let studies = [new_study(&old), new_study(&old)];
    noughts(&cluster, &["database", "copy", "--from", &file.address, &cluster.address]);
    let new = Server::start(&cluster, &[]);
    for study in &studies {
        assert_eq!(sgf(&new, study), sgf(&old, study));
        assert_eq!(send(&new, &format!("POST {study}/edit"), "cell=a1").status, 303);
    }
}
