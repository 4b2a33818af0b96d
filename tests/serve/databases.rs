//! How a database is named and reached: variables, URLs, PgBouncer and TLS.

use std::fs;
use std::process::Command;

use crate::operation::assert_fails;
use crate::process::{PROGRAM, Server, isolated};
use crate::store::Store;

on_both_databases![another_programs_database_url_is_refused, database_url_serves_for_our_own];

fn serve_with(store: &Store, variable: &str, value: &str) -> Command {
    let mut command = isolated(PROGRAM, store);
    command.args(["serve", "--listen", "127.0.0.1:0"]).env(variable, value);
    command.current_dir(store.path("")).env("HOME", store.path(""));
    command
}

fn another_programs_database_url_is_refused(store: &Store) {
    store.sql("CREATE TABLE invoices (total integer)");
    let mut command = serve_with(store, "DATABASE_URL", &store.address);
    for _ in 0..2 {
        assert_fails(command.output().unwrap(), 2, "DATABASE_URL names");
    }
    Server::spawn(command.env("NOUGHTS_DATABASE", "own.sqlite")).pair("classic");
    assert!(store.path("own.sqlite").exists());

    // A host who names it on purpose may share it.
    Server::spawn(command.env("NOUGHTS_DATABASE", &store.address)).pair("classic");
    let other_kind =
        serve_with(store, "DATABASE_URL", "mysql://ada:hunter2@localhost/shop").output();
    assert_fails(other_kind.unwrap(), 2, "DATABASE_URL");
}

fn database_url_serves_for_our_own(store: &Store) {
    let mut command = serve_with(store, "DATABASE_URL", &store.address);
    let game = Server::spawn(&mut command).pair("classic");
    store.sql("CREATE TABLE invoices (total integer)");
    Server::spawn(&mut command).play_all(&game, "5");
}

#[test]
fn the_options_of_a_sqlite_url_are_no_part_of_the_files_name() {
    let store = Store::sqlite();
    let mut command = serve_with(&store, "NOUGHTS_DATABASE", "sqlite://data.db?mode=rwc");
    Server::spawn(&mut command).pair("classic");
    assert!(store.path("data.db").exists() && !store.path("data.db?mode=rwc").exists());
}

#[cfg(unix)]
mod postgres_setups {
    use std::net::TcpStream;
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::process::{Process, eventually, free_address};
    use crate::store::OwnCluster;

    #[test]
    #[ignore = "needs scripts/with-postgres and pgbouncer"]
    fn servers_play_through_pgbouncer_in_session_mode() {
        let (store, bouncer) = (Store::postgres(), free_address());
        let parts: Vec<_> = store.address.split([':', '@', '/']).collect();
        let [_, _, _, user, password, host, port, name] = parts[..] else { panic!("{parts:?}") };
        // PgBouncer refuses to run as root.
        let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
        let config = format!(
            "[databases]\n{name} = host={host} port={port} user={user} password={password}\n\
             [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\nunix_socket_dir =\n\
             auth_type = any\npool_mode = session\ndefault_pool_size = 30\n{}",
            bouncer.port(),
            if is_root { "user = nobody" } else { "" },
        );
        fs::write(store.path("pgbouncer.ini"), config).unwrap();
        let mut pgbouncer = Command::new("pgbouncer");
        pgbouncer.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
        let _pgbouncer =
            Process(pgbouncer.arg("-q").arg(store.path("pgbouncer.ini")).spawn().unwrap());
        eventually("PgBouncer", || TcpStream::connect(bouncer).ok());

        let url = format!("postgres://{user}@{bouncer}/{name}");
        let [mover, watcher] =
            [(); 2].map(|()| Server::spawn(&mut serve_with(&store, "DATABASE_URL", &url)));
        let game = mover.pair("classic");
        let mut socket = watcher.watch(&game);
        assert_eq!(mover.play_all(&game, "5 1"), socket.state_at(2));
        eventually("a notice", || {
            mover.pair("classic");
            (watcher.metric("noughts_notices_total") > 0.0).then_some(())
        });
    }

    #[test]
    #[ignore = "needs PostgreSQL and openssl"]
    fn tls_settings_mean_what_they_do_for_libpq() {
        let cluster = OwnCluster::start();
        let store = Store::in_cluster(&cluster.url);
        let script = "
            make() { name=$1; shift; openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 \
                         -nodes -subj /CN=$name -keyout $name.key -out $name.crt \"$@\"; }
            make right && make wrong && make server -CA right.crt -CAkey right.key \
                -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1 &&
            chown --reference=\"$0\" server.key server.crt && cp -p server.key server.crt \"$0\"";
        let data = store.sql("SHOW data_directory").remove(0);
        let made =
            Command::new("sh").args(["-c", script, &data]).current_dir(store.path("")).output();
        assert!(made.as_ref().unwrap().status.success(), "{made:?}");
        fs::set_permissions(format!("{data}/server.key"), PermissionsExt::from_mode(0o600))
            .unwrap();
        store.sql("ALTER SYSTEM SET ssl = on");
        fs::write(format!("{data}/pg_hba.conf"), "hostssl all all 127.0.0.1/32 password\n")
            .unwrap();
        cluster.control("crash");
        cluster.control("start");

        let serve =
            |query| serve_with(&store, "NOUGHTS_DATABASE", &format!("{}?{query}", store.address));
        for query in ["sslmode=allow", "sslmode=require", "sslmode=require&sslrootcert=right.crt"] {
            Server::spawn(&mut serve(query)).pair("classic");
        }
        Server::spawn(serve("sslrootcert=system").env("SSL_CERT_FILE", "right.crt"))
            .pair("classic");

        let refuses =
            |command: &mut Command| assert_fails(command.output().unwrap(), 1, "certificate");
        refuses(&mut serve("sslmode=require&sslrootcert=wrong.crt"));
        refuses(serve("sslmode=require").env("PGSSLROOTCERT", "wrong.crt"));
        refuses(&mut serve("sslrootcert=system"));
        fs::create_dir(store.path(".postgresql")).unwrap();
        fs::copy(store.path("wrong.crt"), store.path(".postgresql/root.crt")).unwrap();
        refuses(&mut serve("sslmode=require"));
        assert_fails(
            serve("sslmode=require&sslrootcert=system").output().unwrap(),
            2,
            "verify-full",
        );
    }
}
