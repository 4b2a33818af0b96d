//! Finding the address at which other devices on a home or school network reach this computer.

use std::fs;
use std::net::{IpAddr, Ipv4Addr};

/// How the names of interfaces begin. A VPN may hold the default route, but no phone is on it.
const TUNNELS: [&str; 5] = ["tun", "utun", "wg", "tailscale", "ppp"];
const BRIDGES: [&str; 7] = ["docker", "br-", "bridge", "veth", "vEthernet", "virbr", "vmnet"];

pub(crate) fn address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) => Some((interface.name.as_str(), ip)),
        IpAddr::V6(_) => None,
    });
    // Only Linux has this file. Elsewhere the names and the addresses decide alone.
    let routes = fs::read_to_string("/proc/net/route").unwrap_or_default();
    likeliest(addresses, default_interface(&routes)).map(IpAddr::from)
}

/// The interface of the default route with the lowest metric.
fn default_interface(routes: &str) -> Option<&str> {
    let default = |route| match str::split_whitespace(route).collect::<Vec<_>>()[..] {
        [name, "00000000", _, _, _, _, metric, "00000000", ..] => {
            Some((metric.parse::<u32>().ok()?, name))
        }
        _ => None,
    };
    routes.lines().filter_map(default).min().map(|(_, name)| name)
}

fn likeliest<'a>(
    addresses: impl Iterator<Item = (&'a str, Ipv4Addr)>,
    default_interface: Option<&str>,
) -> Option<Ipv4Addr> {
    let rank = |&(name, ip): &(&str, Ipv4Addr)| {
        let is_one_of = |prefixes: &[&str]| prefixes.iter().any(|it| name.starts_with(it));
        // The first address of a network is its router's, as a computer is to its virtual machines.
        let is_bridge = is_one_of(&BRIDGES) || ip.octets()[3] == 1;
        let is_default = default_interface == Some(name);
        (!is_one_of(&TUNNELS), is_default, !is_bridge, ip.is_private(), ip.octets()[0] == 192)
    };
    let usable = addresses.filter(|(_, ip)| !ip.is_loopback() && !ip.is_link_local());
    usable.max_by_key(rank).map(|(_, ip)| ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_route_comes_before_a_bridge_and_after_no_vpn() {
        let routes = "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
                      lab 0040A8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0
                      wlan0 00000000 0100000A 0003 0 0 600 00000000 0 0 0
                      eth0 00000000 0100000A 0003 0 0 100 00000000 0 0 0";
        assert_eq!(default_interface(routes), Some("eth0"));

        let choose = |lab: &str, default| {
            let all =
                [("lo", "127.0.0.1"), ("eth0", "10.0.0.7"), ("lab", lab), ("wg0", "10.8.0.2")];
            let all = all.into_iter().map(|(name, ip)| (name, ip.parse().unwrap()));
            likeliest(all, default).unwrap().to_string()
        };
        assert_eq!(choose("192.168.64.9", Some("eth0")), "10.0.0.7");
        assert_eq!(choose("192.168.64.1", Some("wg0")), "10.0.0.7");
        assert_eq!(choose("192.168.64.1", None), "10.0.0.7");
    }
}
