//! Where the server is found, and whose word it takes about its visitors.

use std::net::{IpAddr, SocketAddr};
use std::{fmt, str::FromStr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};
use ipnet::IpNet;

use crate::{Error, network};

/// The address that visitors type, such as `https://games.example.org`. It has no path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl FromStr for PublicUrl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let origin = |uri: Uri| {
            let (scheme, usual_port) = match uri.scheme_str()? {
                "http" => ("http", ":80"),
                "https" => ("https", ":443"),
                _ => return None,
            };
            let host = uri.authority()?.as_str();
            let bare = uri.path() == "/" && uri.query().is_none() && !host.contains('@');
            bare.then(|| format!("{scheme}://{}", host.strip_suffix(usual_port).unwrap_or(host)))
        };
        let url = text.trim().to_ascii_lowercase().parse().ok().and_then(origin);
        url.map(PublicUrl).ok_or_else(|| {
            Error::Setting("give a scheme and a host alone, as in https://games.example.org".into())
        })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A proxy's address, such as `127.0.0.1`, or a network of them, such as `10.0.0.0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrustedProxy(IpNet);

impl FromStr for TrustedProxy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let network = text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
        network.map(TrustedProxy).ok_or_else(|| {
            Error::Setting(
                "give an address such as 127.0.0.1, or a network such as 10.0.0.0/8".into(),
            )
        })
    }
}

pub(crate) struct Site {
    pub(crate) listening: SocketAddr,
    /// Where other devices on the network can reach this server, if they can.
    pub(crate) on_network: Option<SocketAddr>,
    pub(crate) public_url: Option<PublicUrl>,
    proxies: Vec<TrustedProxy>,
}

impl Site {
    pub(crate) fn new(
        listening: SocketAddr,
        public_url: Option<PublicUrl>,
        proxies: Vec<TrustedProxy>,
    ) -> Site {
        let ip = match listening.ip() {
            ip if ip.is_unspecified() => network::address(),
            ip => Some(ip).filter(|ip| !ip.is_loopback()),
        };
        Site {
            listening,
            on_network: ip.map(|ip| SocketAddr::new(ip, listening.port())),
            public_url,
            proxies,
        }
    }

    pub(crate) fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|proxy| proxy.0.contains(&address.to_canonical()))
    }

    /// Each proxy appends the address that it heard from, so the list is believed from its right
    /// end for only as long as it names trusted proxies.
    pub(crate) fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut visitor = peer;
        while self.is_proxy(visitor)
            && let Some(hop) = hops.next().and_then(parse_hop)
        {
            visitor = hop;
        }
        visitor
    }

    pub(crate) fn is_https(&self, peer: IpAddr, headers: &HeaderMap) -> bool {
        let forwarded = headers.get("x-forwarded-proto").filter(|_| self.is_proxy(peer));
        forwarded.is_some_and(|scheme| scheme == "https")
            || self.public_url.as_ref().is_some_and(|url| url.0.starts_with("https:"))
    }

    /// The scheme and host for a link that another device can open, and whether it is only good
    /// on this computer after all.
    pub(crate) fn origin_to_share(&self, host: Option<&Authority>, https: bool) -> (String, bool) {
        let scheme = if https { "https" } else { "http" };
        match (&self.public_url, host, self.on_network) {
            (Some(url), ..) => (url.to_string(), false),
            (_, Some(host), _) if !is_this_computer(host) => (format!("{scheme}://{host}"), false),
            (.., Some(address)) => (format!("http://{address}"), false),
            (_, Some(host), None) => (format!("{scheme}://{host}"), true),
            (_, None, None) => (format!("http://{}", self.listening), true),
        }
    }

    /// Whether a browser says that a page of another site made this request. Programs send
    /// neither header, and carry no cookie that could be abused.
    pub(crate) fn is_cross_site(&self, headers: &HeaderMap) -> bool {
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        if let Some(relation) = text("sec-fetch-site") {
            return !matches!(relation, "same-origin" | "none");
        }
        text("origin").is_some_and(|origin| {
            let same_host = origin.split_once("://").zip(text(header::HOST.as_str()));
            !same_host.is_some_and(|((_, theirs), ours)| theirs.eq_ignore_ascii_case(ours))
                && self.public_url.as_ref().is_none_or(|url| url.0 != origin)
        })
    }
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| hop.parse::<SocketAddr>().ok().map(|address| address.ip()))
}

fn is_this_computer(host: &Authority) -> bool {
    let name = host.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost")
        || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback() || ip.is_unspecified())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(proxies: &[&str]) -> Site {
        Site {
            listening: "127.0.0.1:3000".parse().unwrap(),
            on_network: None,
            public_url: None,
            proxies: proxies.iter().map(|proxy| proxy.parse().unwrap()).collect(),
        }
    }

    #[test]
    fn a_forwarded_address_is_believed_only_from_a_trusted_proxy() {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "192.0.2.1, 192.0.2.2, 10.0.0.7".parse().unwrap());
        let visitor = |proxies| site(proxies).visitor([127, 0, 0, 1].into(), &headers).to_string();
        assert_eq!(visitor(&[]), "127.0.0.1");
        assert_eq!(visitor(&["127.0.0.1"]), "10.0.0.7");
        assert_eq!(visitor(&["127.0.0.1", "10.0.0.0/8"]), "192.0.2.2");
    }

    #[test]
    fn a_link_made_on_localhost_names_the_network_address() {
        let (mut site, host) = (site(&[]), "localhost:3000".parse().unwrap());
        assert_eq!(
            site.origin_to_share(Some(&host), false),
            ("http://localhost:3000".into(), true)
        );
        site.on_network = "192.168.1.5:3000".parse().ok();
        assert_eq!(site.origin_to_share(Some(&host), false).0, "http://192.168.1.5:3000");
        site.public_url = "https://Games.example.org:443/".parse().ok();
        assert_eq!(site.origin_to_share(Some(&host), false).0, "https://games.example.org");
    }

    #[test]
    fn a_public_url_is_a_bare_origin() {
        for text in ["", "example.org", "ftp://example.org", "http://a/b", "http://u:p@a"] {
            assert!(text.parse::<PublicUrl>().is_err(), "{text}");
        }
    }
}
