//! Locks by which the calls that share a study's folder know of each other.
//!
//! They end with their process, however that ends. Some clusters' file systems have no locks, and
//! there each one is granted.

use std::fs::{File, TryLockError};
use std::path::Path;

use rbm_core::{Error, Result};

pub(crate) struct Lock(File);

impl Lock {
    /// One that is not held yet.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().read(true).append(true).create(true).open(path);
        file.map(Self).map_err(|cause| Error::from(cause).at(path.display()))
    }

    /// Waits until it is the only holder.
    pub fn hold_alone(self) -> Self {
        let _ = self.0.lock();
        self
    }

    /// Holds it beside any others that share it.
    pub fn share(self) -> Self {
        let _ = self.0.lock_shared();
        self
    }

    pub fn is_held_by_others(&self) -> bool {
        let is_held = matches!(self.0.try_lock(), Err(TryLockError::WouldBlock));
        let _ = self.0.unlock();
        is_held
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing the file is not enough while a forked child has it open too.
        let _ = self.0.unlock();
    }
}
