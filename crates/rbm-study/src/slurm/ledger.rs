//! What a folder remembers of its submissions, and so which of its runs Slurm still has.
//!
//! Each submission has a name, which its array and its folder under `slurm` share.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use rbm_core::Result;
use rbm_formats::write_atomically;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::client::squeue;
use crate::folder::{at, names_in, parse, unless_absent};
use crate::shard::Shard;

const FILE: &str = "submission.json";
/// What follows a submission's name in that of the job that gathers.
pub(super) const GATHER: &str = "-gather";

/// One submission. Task I of its array does shard I of its runs.
#[derive(Deserialize, Serialize)]
pub(super) struct Entry {
    pub runs: Vec<String>,
    pub tasks: usize,
    /// Where its jobs went, if not to the cluster of the machine that submitted them.
    pub cluster: Option<String>,
}

impl Entry {
    pub fn read(place: &Path) -> Result<Option<Self>> {
        let path = place.join(FILE);
        let entry =
            unless_absent(fs::read(&path)).and_then(|it| it.map(|it| parse(&it)).transpose());
        entry.map_err(at(&path))
    }

    pub fn write(&self, place: &Path) -> Result<()> {
        write_atomically(place.join(FILE), |file| {
            Ok(serde_json::to_writer(file, self).map_err(io::Error::from)?)
        })
    }
}

/// What Slurm has of a folder.
#[derive(Default)]
pub(super) struct Queue {
    pub runs: HashSet<String>,
    pub tasks: usize,
    pub has_gather: bool,
    /// The id of each array and each job that gathers, and its cluster.
    pub jobs: BTreeMap<u64, Option<String>>,
}

#[derive(Clone, Debug)]
pub(super) struct Ledger {
    home: PathBuf,
    /// What its names start with. A copy of the folder has another, and so has none of its jobs.
    prefix: String,
}

impl Ledger {
    /// `folder` is canonical, so that it does not matter how a call spells it.
    pub fn new(folder: &Path) -> Self {
        let hash = xxh3_64(folder.as_os_str().as_encoded_bytes());
        Self { home: folder.join("slurm"), prefix: format!("rbm-{:012x}-", hash >> 16) }
    }

    /// The name of the submission that this text describes.
    pub fn name_for(&self, description: &str) -> String {
        format!("{}{:012x}", self.prefix, xxh3_64(description.as_bytes()) >> 16)
    }

    pub fn place(&self, name: &str) -> PathBuf {
        self.home.join(name)
    }

    pub fn queue(&self) -> Result<Queue> {
        let mut clusters = BTreeMap::<Option<String>, BTreeMap<String, Entry>>::new();
        for name in names_in(&self.home).filter(|name| name.starts_with(&self.prefix)) {
            if let Some(entry) = Entry::read(&self.place(&name))? {
                clusters.entry(entry.cluster.clone()).or_default().insert(name, entry);
            }
        }
        let mut queue = Queue::default();
        for (cluster, entries) in clusters {
            let names = entries.keys().flat_map(|name| [name.clone(), format!("{name}{GATHER}")]);
            for job in squeue(cluster.as_deref(), &Vec::from_iter(names))? {
                queue.jobs.insert(job.id, cluster.clone());
                queue.has_gather |= job.name.ends_with(GATHER);
                if let Some((entry, number @ 1..)) = entries.get(&job.name).zip(job.task) {
                    queue
                        .runs
                        .extend(Shard { number, count: entry.tasks }.of(&entry.runs).cloned());
                    queue.tasks += 1;
                }
            }
        }
        Ok(queue)
    }
}
