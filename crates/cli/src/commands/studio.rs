//! The `studio` command.

use crate::console::{CONSOLE, Report};
use crate::server::{self, Files, Store};
use crate::site::Site;
use crate::status::Status;
use crate::{json, refusal};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

/// Tried first, so that an open tab finds the studio again after a restart.
const USUAL_PORT: u16 = 9909;

const AFTER_HELP: &str = "\
The studio is served to this machine only. Progress and drafts are kept in your data folder, or in NINEFOLD_DATA_DIR.";

/// Set and play puzzles in the browser
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Studio {
    /// A puzzle to open, in any format; if there is no such file, a new puzzle that will be saved there
    file: Option<PathBuf>,
    /// Listen on this port, or with 0 on any free one [default: 9909 if it is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,
    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    /// The static site from which exported playable pages take their solver
    #[arg(long, value_name = "FOLDER", value_parser = Site::open)]
    site: Option<Site>,
    /// Be one of a running studio's worker processes
    #[arg(long, hide = true)]
    worker: bool,
}

impl Studio {
    pub fn run(&self, json: bool) -> Status {
        let Err(cause) = self.serve(json) else { return Status::Success };
        refusal::refuse(&self.file.clone().unwrap_or_default().into_os_string(), cause, json)
    }

    fn serve(&self, json: bool) -> Result<(), String> {
        if self.worker {
            return server::work().map_err(|error| format!("cannot work for the studio: {error}"));
        }
        let files = Files::new(self.file.as_deref())?;
        let listener = self.listen()?;
        let failed = |error: io::Error| format!("cannot serve the studio: {error}");
        let port = listener.local_addr().map_err(failed)?.port();
        let address = format!("http://127.0.0.1:{port}/");
        let line = if json { json::line(&json::field("address", &address)) } else { format!("{address}\n") };
        let announce = || {
            CONSOLE.print(&Report { output: line, ..Report::default() });
            CONSOLE.note("The studio is running. Ctrl-C stops it.");
            if !self.no_open {
                // Some browsers return only when they are closed.
                std::thread::spawn(move || {
                    if open::that(&address).is_err() {
                        CONSOLE.note("No browser could be opened: open the address above yourself.");
                    }
                });
            }
        };
        server::serve(listener, files, Store::new(), self.site.clone(), announce).map_err(failed)
    }

    fn listen(&self) -> Result<TcpListener, String> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let Some(port) = self.port else {
            return bind(USUAL_PORT)
                .or_else(|_| bind(0))
                .map_err(|error| format!("cannot listen on 127.0.0.1: {error}"));
        };
        bind(port).map_err(|error| {
            let cause =
                if error.kind() == io::ErrorKind::AddrInUse { "it is in use".into() } else { error.to_string() };
            format!("cannot listen on port {port}: {cause}; choose another, or `--port 0` for any free one")
        })
    }
}
