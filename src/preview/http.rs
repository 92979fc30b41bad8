//! Who may ask, and what every reply carries.

use std::borrow::Cow;
use std::io::Write;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tiny_http::{Method, Request, StatusCode};

/// The page runs only its own script and style, and reaches nothing but this server.
const SAFEGUARDS: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; \
    style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'\r\n\
    Cross-Origin-Opener-Policy: same-origin\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Referrer-Policy: no-referrer\r\n\
    X-Content-Type-Options: nosniff\r\n";

pub(super) struct Reply {
    status: u16,
    kind: &'static str,
    caching: &'static str,
    file_name: Option<String>,
    body: Cow<'static, [u8]>,
}

impl Reply {
    pub fn new(kind: &'static str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self {
            status: 200,
            kind,
            caching: "no-store",
            file_name: None,
            body: body.into(),
        }
    }

    pub fn json(value: &serde_json::Value) -> Self {
        Self::new("application/json", value.to_string().into_bytes())
    }

    pub fn refusal(status: u16, why: impl Into<String>) -> Self {
        Self {
            status,
            ..Self::new("text/plain; charset=utf-8", why.into().into_bytes())
        }
    }

    /// For an address that always means the same bytes.
    pub fn lasting(self) -> Self {
        Self {
            caching: "private, max-age=3600, immutable",
            ..self
        }
    }

    pub fn saved_as(self, file_name: String) -> Self {
        Self {
            file_name: Some(file_name),
            ..self
        }
    }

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

/// The part of an address after its `?`.
pub(super) struct Query(Vec<(String, String)>);

impl Query {
    fn parse(text: &str) -> Self {
        let decode = |part: &str| {
            let spaced = part.replace('+', " ");
            percent_decode_str(&spaced).decode_utf8_lossy().into_owned()
        };
        let pairs = text.split('&').filter_map(|pair| pair.split_once('='));
        let pairs = pairs.map(|(name, value)| (decode(name), decode(value)));
        Self(pairs.collect())
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &str> {
        let named = self.0.iter().filter(move |(given, _)| given == name);
        named.map(|(_, value)| value.as_str())
    }

    /// What `read` makes of a value, if one is given.
    pub fn read<T, E: std::fmt::Display>(
        &self,
        name: &'static str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Reply> {
        let given = self.all(name).find(|value| !value.is_empty());
        (given.map(read).transpose()).map_err(|why| Reply::refusal(400, format!("`{name}`: {why}")))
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
