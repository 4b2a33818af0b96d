//! Gives the TLS settings of a `postgres://` URL the meaning that they have for libpq, and so for
//! psql, where sqlx reads them otherwise.

use std::env;
use std::path::PathBuf;

use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use crate::Error;

pub(crate) fn with_tls_rules(
    options: PgConnectOptions,
    url: &Url,
) -> Result<PgConnectOptions, Error> {
    let setting = |names: &[&str], variable| {
        let in_url = url.query_pairs().filter(|(name, _)| names.contains(&&**name)).last();
        let value = in_url.map(|(_, value)| value.into_owned()).or_else(|| env::var(variable).ok());
        value.filter(|value| !value.is_empty())
    };
    let mode = setting(&["sslmode", "ssl-mode"], "PGSSLMODE").map(|_| options.get_ssl_mode());
    let root = setting(&["sslrootcert", "ssl-root-cert", "ssl-ca"], "PGSSLROOTCERT");

    if root.as_deref() == Some("system") {
        // Anyone can get a certificate from a public root, so only the name in it proves anything.
        if !matches!(mode, None | Some(PgSslMode::VerifyFull)) {
            return Err(Error::Setting("sslrootcert=system needs sslmode=verify-full".into()));
        }
        // sqlx always trusts the system's roots, and adds to them the ones that it is given.
        return Ok(options.ssl_mode(PgSslMode::VerifyFull).ssl_root_cert_from_pem(Vec::new()));
    }
    let (options, has_root) = match usual_root().filter(|file| root.is_none() && file.is_file()) {
        Some(file) => (options.ssl_root_cert(file), true),
        None => (options, root.is_some()),
    };
    Ok(match mode {
        Some(PgSslMode::Require) if has_root => options.ssl_mode(PgSslMode::VerifyCa),
        // sqlx takes `allow` for `disable`, and would fail where the database insists on TLS.
        Some(PgSslMode::Allow) => options.ssl_mode(PgSslMode::Prefer),
        _ => options,
    })
}

fn usual_root() -> Option<PathBuf> {
    if cfg!(windows) {
        return Some(PathBuf::from(env::var_os("APPDATA")?).join("postgresql/root.crt"));
    }
    Some(env::home_dir()?.join(".postgresql/root.crt"))
}
