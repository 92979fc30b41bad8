//! Cuts PDFs and pictures of sheets into cards.

use crate::Parcel;
use crate::reply::{Query, Reply};

#[derive(Default)]
pub struct Cutter;

impl Cutter {
    pub fn reply(&mut self, _: &str, _: &Query, _: &mut Parcel) -> Result<Reply, Reply> {
        Err(Reply::refusal(404, "The engine has no such route."))
    }
}
