//! Who may ask, and what every reply carries.

use std::io::Write;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tiny_http::{Method, Request, StatusCode};

use super::reply::{Query, Reply};

/// The page runs only its own script and style, and reaches nothing but this server.
const SAFEGUARDS: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; \
    style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'\r\n\
    Cross-Origin-Opener-Policy: same-origin\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Referrer-Policy: no-referrer\r\n\
    X-Content-Type-Options: nosniff\r\n";

impl Reply {
    /// tiny_http gives each connection a thread, and in a burst it may leave one waiting until
    /// another closes. It drops a `Connection` header, so the head is written here.
    fn head(&self) -> String {
        let (status, kind, caching) = (self.status, self.kind, self.caching);
        let (reason, length) = (StatusCode(status).default_reason_phrase(), self.body.len());
        let download = self.file_name.as_ref().map_or(String::new(), |name| {
            let name = utf8_percent_encode(name, NON_ALPHANUMERIC);
            format!("Content-Disposition: attachment; filename*=UTF-8''{name}\r\n")
        });
        format!(
            "HTTP/1.1 {status} {reason}\r\nConnection: close\r\nAllow: GET, HEAD\r\n\
             Content-Type: {kind}\r\nContent-Length: {length}\r\nCache-Control: {caching}\r\n\
             {download}{SAFEGUARDS}\r\n"
        )
    }
}

/// Sends what `reply` makes of a request's path and query, unless the request is refused.
pub(super) fn answer(request: Request, reply: impl FnOnce(&str, &Query) -> Result<Reply, Reply>) {
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let (Ok(reply) | Err(reply)) =
        admit(&request, path).and_then(|()| reply(path, &Query::parse(query)));
    // One write, since a second small one may wait 40 ms for the first to be acknowledged.
    let mut bytes = reply.head().into_bytes();
    if *request.method() != Method::Head {
        bytes.extend_from_slice(&reply.body);
    }
    let mut writer = request.into_writer();
    // A browser hangs up on what it no longer needs.
    _ = writer.write_all(&bytes).and_then(|()| writer.flush());
}

fn admit(request: &Request, path: &str) -> Result<(), Reply> {
    let values = |name: &'static str| -> Vec<&str> {
        let named = request.headers().iter().filter(|it| it.field.equiv(name));
        named.map(|header| header.value.as_str()).collect()
    };
    let forbid = |why: &str| Err(Reply::refusal(403, why));
    // Another site's name can be made to lead here, and its scripts could then read the deck.
    if !matches!(values("Host")[..], [host] if is_loopback(host)) {
        return forbid("The preview answers only at 127.0.0.1 and localhost.");
    }
    // Another site may link to the page, but may not put the preview to work.
    let is_foreign = |site: &&str| !matches!(*site, "same-origin" | "none");
    if path != "/" && values("Sec-Fetch-Site").iter().any(is_foreign) {
        return forbid("The preview answers only its own page.");
    }
    match request.method() {
        Method::Get | Method::Head => Ok(()),
        _ => Err(Reply::refusal(405, "The preview changes nothing.")),
    }
}

/// Any port will do, since one that is forwarded has another number.
fn is_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    ["127.0.0.1", "localhost", "[::1]"].contains(&name.to_ascii_lowercase().as_str())
}
