//! The automatic saves that have failed, which are kept until they succeed.

use super::{Request, StorageError, Store};

impl Store {
    /// Whether an automatic save has failed, and has yet to be made good.
    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    /// Tries every failed automatic save again. The error is that of the first which still fails.
    pub fn save_again(&mut self) -> Result<(), StorageError> {
        let mut outcome = Ok(());
        for request in std::mem::take(&mut self.unsaved) {
            if let Err(error) = self.carry_out(&request) {
                self.unsaved.push(request);
                outcome = outcome.and(Err(error));
            }
        }
        outcome
    }

    /// Drops the failed saves that `newer` makes needless.
    pub(super) fn drop_unsaved_before(&mut self, newer: &Request) {
        self.unsaved.retain(|older| match (older, newer) {
            (Request::SaveSettings(_), Request::SaveSettings(_)) => false,
            (Request::SaveRecords(_), Request::SaveRecords(_)) => false,
            (Request::SaveSeats(_), Request::SaveSeats(_)) => false,
            (Request::SaveSession(older, _), Request::SaveSession(newer, _)) => older != newer,
            _ => true,
        });
    }

    pub(super) fn keep_unsaved(&mut self, failed: &Request) {
        if !failed.is_automatic() {
            return;
        }
        // What did not reach the library must not be saved over by what displaces it.
        if let Request::Add(new) = failed {
            self.leave_file_of(&new.session);
        }
        self.unsaved.push(failed.clone());
    }
}
