//! Checks that keep the layers apart. Each returns its complaints, one sentence each.

mod dependencies;
mod lints;
mod sources;

use crate::Result;

pub(crate) fn run() -> Result {
    let complaints = [dependencies::check()?, lints::check()?, sources::check()?].concat();
    if complaints.is_empty() {
        eprintln!("The layer guards hold.");
        Ok(())
    } else {
        Err(format!("the layer guards failed:\n  {}", complaints.join("\n  ")).into())
    }
}
