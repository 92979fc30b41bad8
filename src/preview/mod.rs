//! Shows a deck in a browser while it is being edited.
//!
//! Takes a deck's path, and requests from the page in `page/`. Gives JSON, pictures and the PDF.
//! Each save makes a new `Edition`, whose faces are drawn only when the page asks for them. A
//! picture's address is its fingerprint, so the browser fetches only what has changed.

mod edition;
mod http;
mod live;
mod reply;
mod routes;
mod watch;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use tiny_http::Server;

use crate::api::{Code, Error, OpenOptions, PdfOptions};
use live::Live;
use reply::{Query, Reply};

/// The same from run to run, so that an open page finds the preview again.
const USUAL_PORT: u16 = 5275;
/// As much as the other commands have on the main thread.
const STACK_BYTES: usize = 8 << 20;
/// How long a request for news waits. Browsers give up on one that takes much longer.
const PATIENCE: Duration = Duration::from_secs(20);
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/preview/page");

/// What to show.
pub(crate) struct Subject {
    pub deck: PathBuf,
    pub options: OpenOptions,
    pub sheets: PdfOptions,
}

pub(crate) struct Preview {
    server: Server,
    address: SocketAddr,
    live: Arc<Live>,
}

impl Preview {
    /// Reads the deck and starts to listen. The deck must exist, but it may have faults.
    pub fn start(subject: Subject, port: Option<u16>) -> Result<Self, Error> {
        let live = Live::start(subject)?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => bind(port),
            None => bind(USUAL_PORT).or_else(|_| bind(0)),
        };
        let started = listener.and_then(|listener| {
            let address = listener.local_addr()?;
            let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
            Ok(Self {
                server,
                address,
                live,
            })
        });
        started.map_err(|error| {
            let cause = format!("cannot listen on port {}: {error}", port.unwrap_or(0));
            let hint = "give `--port` another number, or 0 for any free port";
            Error::new(Code::Preview, cause, hint)
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers requests for as long as it can. Gives the reason why it stopped.
    pub fn serve(self) -> Error {
        loop {
            let live = Arc::clone(&self.live);
            let answered = self.server.recv().map_err(stopped).and_then(|request| {
                spawn(move || http::answer(request, |path, query| reply(&live, path, query)))
            });
            if let Err(fault) = answered {
                return fault;
            }
        }
    }
}

fn reply(live: &Live, path: &str, query: &Query) -> Result<Reply, Reply> {
    if let Some(file) = page_file(path) {
        return Ok(file);
    }
    let state = match path {
        "/state" => live.after(query.read("after", str::parse)?.unwrap_or(0), PATIENCE),
        _ => live.now(),
    };
    routes::reply(&state, &live.subject.sheets, path, query)
}

fn page_file(path: &str) -> Option<Reply> {
    let name = match path.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(Reply::new(kind, PAGE.get_file(name)?.contents()))
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    started.map(drop).map_err(stopped)
}

fn stopped(error: io::Error) -> Error {
    let cause = format!("the preview cannot go on: {error}");
    let hint = "close some programs, and start it again";
    Error::new(Code::Preview, cause, hint)
}
