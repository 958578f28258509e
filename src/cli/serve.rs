//! The `serve` command.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use anyhow::Context;
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

use super::common::ending::Exit;
use super::common::{self, note};
use crate::support::sort;
use crate::web::server::{self as web, Access};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "P", default_value_t = 8045)]
    port: u16,

    /// Open the page to this network, and print a QR code for a phone
    #[arg(long)]
    lan: bool,
}

pub(super) fn run(Args { port, lan }: Args) -> anyhow::Result<Exit> {
    let (host, access) = if lan {
        (Ipv4Addr::UNSPECIFIED, Access::random_token()?)
    } else {
        (Ipv4Addr::LOCALHOST, Access::Local)
    };
    let listener = TcpListener::bind((host, port)).with_context(|| {
        format!("cannot listen on port {port} (choose another with --port; 0 takes any free one)")
    })?;
    let port = listener.local_addr()?.port();
    let link = |address: Ipv4Addr| access.link(SocketAddr::from((address, port)));

    let mut text = format!("The page is at {}\n", link(Ipv4Addr::LOCALHOST));
    if lan {
        let links: Vec<String> = lan_addresses()?.into_iter().map(link).collect();
        text += &invitation(&links, common::wants_colour())?;
    }
    io::stdout().write_all(text.as_bytes())?;
    note("Press Ctrl-C to stop.");
    web::serve(listener, access)?;
    Ok(Exit::Success)
}

/// This machine's addresses, with the one that a phone is likeliest to reach first.
fn lan_addresses() -> anyhow::Result<Vec<Ipv4Addr>> {
    let interfaces = if_addrs::get_if_addrs().context("cannot list this machine's addresses")?;
    let named = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) => Some((interface.name.as_str(), address)),
        IpAddr::V6(_) => None,
    });
    Ok(likeliest_first(named.collect()))
}

fn likeliest_first(mut interfaces: Vec<(&str, Ipv4Addr)>) -> Vec<Ipv4Addr> {
    const VIRTUAL: [&str; 11] = [
        "br-",
        "bridge",
        "docker",
        "tailscale",
        "tun",
        "utun",
        "vbox",
        "veth",
        "virbr",
        "vm",
        "wg",
    ];
    interfaces.retain(|(_, address)| !address.is_loopback());
    sort::by_key(&mut interfaces, |(name, address)| {
        let is_virtual = VIRTUAL.iter().any(|start| name.to_lowercase().starts_with(start));
        (is_virtual, !address.is_private(), address.octets()[0] != 192)
    });
    interfaces.into_iter().map(|(_, address)| address).collect()
}

/// A QR code of the first link, and all of them as text.
fn invitation(links: &[String], colour: bool) -> anyhow::Result<String> {
    let Some((first, others)) = links.split_first() else {
        return Ok("This machine is on no network, so no phone can reach it.\n".to_owned());
    };
    let code =
        QrCode::with_error_correction_level(first, EcLevel::L).map_err(anyhow::Error::msg)?;
    let code = code.render::<Dense1x2>().build();
    // Black on white, whatever the terminal's own colours are.
    let (start, end) = if colour { ("\x1b[38;5;16;48;5;231m", "\x1b[0m") } else { ("", "") };
    let mut text = "\nScan this with a phone on the same network:\n\n".to_owned();
    text.extend(code.lines().map(|line| format!("{start}{line}{end}\n")));
    text += &format!("\nIt opens {first}\n");
    text.extend(others.iter().map(|link| format!("If that fails, try {link}\n")));
    Ok(text + "Anyone on the network who has the link can use the page.\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_home_network_comes_before_containers_and_tunnels() {
        let interfaces = [
            ("lo", [127, 0, 0, 1]),
            ("docker0", [172, 17, 0, 1]),
            ("tailscale0", [100, 64, 0, 9]),
            ("wlan0", [10, 0, 0, 5]),
        ];
        let order =
            likeliest_first(interfaces.map(|(name, address)| (name, address.into())).to_vec());
        assert_eq!(order, [3, 1, 2].map(|i| Ipv4Addr::from(interfaces[i].1)));
    }
}
