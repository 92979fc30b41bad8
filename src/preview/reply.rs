//! A question from the page, and the answer to it.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

pub(super) struct Reply {
    pub status: u16,
    pub kind: &'static str,
    pub caching: &'static str,
    pub file_name: Option<String>,
    pub body: Cow<'static, [u8]>,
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
}

/// The part of an address after its `?`.
pub(super) struct Query(Vec<(String, String)>);

impl Query {
    pub fn parse(text: &str) -> Self {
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
