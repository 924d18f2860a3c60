//! Changing several files all together or not at all.
//!
//! New files wait in a hidden folder near their places. To commit, every old file is moved into that folder,
//! and only then is any new one moved out. So not even a process that is killed leaves old and new side by side.

use super::FileError;
use super::paths::folder_of;
use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The hidden folders that exist now. The lock is also held to make a file in one, and throughout a commit.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes every unfinished file, for a process that is about to end. No write goes on while the result lives.
pub(crate) fn abandon_writes() -> impl Sized {
    let unfinished = lock(&UNFINISHED);
    for folder in unfinished.iter() {
        // Nothing more can be done about one that will not go.
        let _ = fs::remove_dir_all(folder);
    }
    unfinished
}

/// Files to write and to delete. Dropping it before [`commit`](Self::commit) changes nothing.
#[derive(Default)]
pub(super) struct Batch(Mutex<Changes>);

#[derive(Default)]
struct Changes {
    /// The hidden folder within each folder that has one.
    hidden: HashMap<PathBuf, PathBuf>,
    names_given: usize,
    /// Each new file's waiting place, and its real one.
    new: Vec<(PathBuf, PathBuf)>,
    deleted: Vec<PathBuf>,
}

impl Batch {
    /// Writes `bytes` aside, to become the file `target`, which is resolved.
    pub fn add(&self, target: PathBuf, bytes: &[u8]) -> io::Result<()> {
        let (waiting, mut file) = self.create_aside(&target)?;
        file.write_all(bytes)?;
        self.adopt(waiting, file, target)
    }

    /// Makes an empty file aside, near `target`, and returns it with its waiting place.
    pub fn create_aside(&self, target: &Path) -> io::Result<(PathBuf, File)> {
        let waiting = lock(&self.0).hidden_name_near(target)?;
        let _not_abandoned = lock(&UNFINISHED);
        let file = File::create_new(&waiting)?;
        Ok((waiting, file))
    }

    /// Closes such a file, which is to become `target`.
    pub fn adopt(&self, waiting: PathBuf, file: File, target: PathBuf) -> io::Result<()> {
        if let Ok(replaced) = target.metadata() {
            file.set_permissions(replaced.permissions())?;
            // A crash must not leave an empty file where a good one was.
            file.sync_data()?;
        }
        lock(&self.0).new.push((waiting, target));
        Ok(())
    }

    /// Deletes `file` along with the other changes.
    pub fn delete(&self, file: PathBuf) {
        lock(&self.0).deleted.push(file);
    }

    pub fn commit(self) -> Result<(), FileError> {
        self.commit_with(|from, to| fs::rename(from, to))
    }

    fn commit_with(self, mut rename: impl FnMut(&Path, &Path) -> io::Result<()>) -> Result<(), FileError> {
        let mut changes = lock(&self.0);
        let (leaving, arriving) = changes.moves()?;
        let mut unfinished = lock(&UNFINISHED);
        for (done, (from, to)) in leaving.iter().chain(&arriving).enumerate() {
            let Err(error) = fs::create_dir_all(folder_of(to)).and_then(|()| rename(from, to)) else {
                continue;
            };
            let file = if done < leaving.len() { from } else { to };
            let made: Vec<_> = leaving.iter().chain(&arriving).take(done).collect();
            let all_put_back = made.into_iter().rev().all(|(from, to)| rename(to, from).is_ok());
            if all_put_back {
                return Err(FileError::writing(file, error));
            }
            // The old files must outlive this batch.
            for (_, hidden) in changes.hidden.drain() {
                unfinished.remove(&hidden);
            }
            let place = match leaving.first() {
                Some((_, kept)) => folder_of(kept),
                None => folder_of(file),
            };
            return Err(FileError::writing(file, Stranded { source: error, place: place.into() }));
        }
        Ok(())
    }
}

/// A commit failed, and so did taking it back.
#[derive(Debug, thiserror::Error)]
#[error("{source}; earlier files that could not be put back are in {}", place.display())]
struct Stranded {
    source: io::Error,
    place: PathBuf,
}

type Moves = Vec<(PathBuf, PathBuf)>;

impl Changes {
    /// An unused name on the same file system as `target`, which ends as that does.
    fn hidden_name_near(&mut self, target: &Path) -> io::Result<PathBuf> {
        let folder = folder_of(target);
        let existing = folder.ancestors().find(|above| above.exists()).unwrap_or(folder);
        if !self.hidden.contains_key(existing) {
            let mut unfinished = lock(&UNFINISHED);
            let hidden = tempfile::Builder::new().prefix(".skycube-").tempdir_in(existing)?.keep();
            unfinished.insert(hidden.clone());
            self.hidden.insert(existing.into(), hidden);
        }
        self.names_given += 1;
        let name = self.hidden[existing].join(self.names_given.to_string());
        Ok(name.with_extension(target.extension().unwrap_or_default()))
    }

    /// The renames that take the old files away, and those that bring the new ones in.
    fn moves(&mut self) -> Result<(Moves, Moves), FileError> {
        let arriving = std::mem::take(&mut self.new);
        let mut old = std::mem::take(&mut self.deleted);
        // A lone file replaces its predecessor in one step, so that there is never a moment without it.
        if arriving.len() + old.len() > 1 {
            old.extend(arriving.iter().map(|(_, target)| target.clone()).filter(|target| target.is_file()));
        }
        let mut leaving = Vec::new();
        for file in old {
            let kept = self.hidden_name_near(&file).map_err(|error| FileError::writing(&file, error))?;
            leaving.push((file, kept));
        }
        Ok((leaving, arriving))
    }
}

impl Drop for Changes {
    fn drop(&mut self) {
        let mut unfinished = lock(&UNFINISHED);
        for hidden in self.hidden.values() {
            // One that will not go is only litter.
            let _ = fs::remove_dir_all(hidden);
            unfinished.remove(hidden);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Replaces files 0 to 2 by new files 1 to 3, failing the renames for which `fails` holds. Returns the
    /// outcome, the texts of the files that show afterwards, and how many hidden folders are left.
    fn replace(fails: impl Fn(usize) -> bool) -> (Result<(), FileError>, Vec<String>, usize) {
        let folder = tempfile::tempdir().unwrap();
        let path = |number: u32| folder.path().join(format!("{number}.txt"));
        let showing = || (0..4).filter_map(|n| fs::read_to_string(path(n)).ok()).collect::<Vec<_>>();
        let batch = Batch::default();
        for number in 0..3 {
            fs::write(path(number), "old").unwrap();
        }
        for number in 1..4 {
            batch.add(path(number), b"new").unwrap();
        }
        batch.delete(path(0));
        let mut renames = 0;
        let outcome = batch.commit_with(|from, to| {
            assert!(showing().windows(2).all(|pair| pair[0] == pair[1]), "a mix before rename {renames}");
            renames += 1;
            if fails(renames) { Err(io::Error::other("refused")) } else { fs::rename(from, to) }
        });
        (outcome, showing(), folder.path().read_dir().unwrap().count() - showing().len())
    }

    #[test]
    fn whichever_rename_fails_the_old_files_are_back() {
        for failing in 1..=6 {
            let (outcome, showing, hidden) = replace(|rename| rename == failing);
            assert!(outcome.unwrap_err().to_string().ends_with(".txt: refused"));
            assert_eq!((showing, hidden), (vec!["old".to_owned(); 3], 0));
        }
        let (outcome, showing, hidden) = replace(|_| false);
        assert_eq!((outcome.is_ok(), showing, hidden), (true, vec!["new".to_owned(); 3], 0));
    }

    #[test]
    fn old_files_that_cannot_be_put_back_are_kept() {
        let (outcome, _, hidden) = replace(|rename| rename >= 5);
        assert!(outcome.unwrap_err().to_string().contains("could not be put back are in"));
        assert_eq!(hidden, 1);
    }
}
