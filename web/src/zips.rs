//! The routes that open a zip and make one.

use serde_json::json;

use crate::Parcel;
use crate::archive::{self, Limits, Refused};
use crate::reply::{Query, Reply};

/// The page gives the limits, since it holds a folder to the same.
pub fn unzip(query: &Query, parcel: &mut Parcel) -> Result<Reply, Reply> {
    let limits = Limits {
        files: query.read("files", str::parse)?.unwrap_or_default(),
        bytes: query.read("bytes", str::parse)?.unwrap_or_default(),
    };
    let (_, zip) = parcel.given.pop().unwrap_or_default();
    let refusal = |Refused(why, name)| Reply::refusal(422, json!([why, name]).to_string());
    let files = archive::unpack(&zip, limits).map_err(refusal)?;
    parcel.made.extend(files);
    Ok(Reply::json(&json!(null)))
}

pub fn zip(parcel: &mut Parcel) -> Result<Reply, Reply> {
    let zip = archive::pack(parcel.given.drain(..));
    let zip = zip.map_err(|why| Reply::refusal(422, why.to_string()))?;
    Ok(Reply::new("application/zip", zip))
}
