//! `taquin serve`.

use std::io::IsTerminal;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use anyhow::Context;
use clap::Args;

use crate::cli::console;
use crate::cli::exit::Exit;
use crate::cli::output::FormatOption;
use crate::settings::Operation;
use crate::{Options, Tables, defaults, server};

#[derive(Args)]
#[command(mut_arg("format", |format| format.hide(true)))]
pub struct Arguments {
    /// The port, or 0 for any that is free
    #[arg(long, default_value_t = defaults::PORT)]
    port: u16,
    /// The address to listen on. Any but loopback lets other machines use this one, with no password
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// A host name by which the page may be reached, beside localhost and addresses; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    printing: FormatOption,
}

pub fn run(arguments: Arguments, options: &Options) -> anyhow::Result<Exit> {
    let settings = options.resolve(Operation::Serve)?;
    let budget = settings.budget()?;
    let wanted = SocketAddr::new(arguments.host, arguments.port);
    let listener =
        TcpListener::bind(wanted).with_context(|| format!("cannot listen on {wanted}; try another --port"))?;
    let address = format!("http://{}/", listener.local_addr()?);
    println!("{address}");
    console::note("Taquin is at that address. Ctrl-C stops it.");
    if !arguments.no_open && std::io::stdout().is_terminal() {
        // The address has been printed, so a machine with no browser loses nothing.
        let _ = open::that_detached(&address);
    }
    let memory = settings.memory_bytes().unwrap_or_else(|| defaults::memory().min(defaults::SERVER_MEMORY));
    server::serve(listener, arguments.allow_host, Tables::new(defaults::cache(), Some(memory)), budget)?;
    Ok(Exit::Done)
}
