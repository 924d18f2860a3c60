//! Measures meshes for the panel, off the window's thread.

use super::loading::Job;
use crate::figures::{ErrorCurves, Measured};
use crate::mapping::{PaperGrid, Shell};
use crate::sky::MeshChoice;
use std::time::{Duration, Instant};

/// The curves take every core for some tenths of a second, so they wait until the shell and grid have held still this long.
const SETTLING: Duration = Duration::from_millis(250);

/// A value worked out in the background for the latest key asked about. The one before shows meanwhile.
struct Latest<K, T> {
    known: Option<(K, T)>,
    job: Option<Job<(K, T)>>,
}

impl<K: Copy + PartialEq + Send + 'static, T: Send + 'static> Latest<K, T> {
    fn follow(&mut self, key: K, patience: Duration, work: fn(K) -> T) {
        if let Some(Ok(done)) = Job::finish(&mut self.job, Duration::ZERO) {
            self.known = Some(done);
        }
        if self.job.is_none() && self.known.as_ref().is_none_or(|(known, _)| *known != key) {
            self.job = Some(Job::start(move || Ok((key, work(key)))));
            if let Some(Ok(done)) = Job::finish(&mut self.job, patience) {
                self.known = Some(done);
            }
        }
    }
}

pub(super) struct Accuracy {
    /// The mesh of each side of the screen.
    sides: [Latest<MeshChoice, Measured>; 2],
    curves: Latest<(Shell, PaperGrid), ErrorCurves>,
    /// What the curves were last asked for, and since when.
    asked: Option<((Shell, PaperGrid), Instant)>,
}

impl Accuracy {
    pub fn new() -> Self {
        Self {
            sides: [const { Latest { known: None, job: None } }; 2],
            curves: Latest { known: None, job: None },
            asked: None,
        }
    }

    /// Asks for the figures of the meshes on screen, from left to right, waiting `patience` for each.
    pub fn follow(&mut self, meshes: &[MeshChoice], patience: Duration) {
        for (side, &mesh) in self.sides.iter_mut().zip(meshes) {
            side.follow(mesh, patience, Measured::of);
        }
        for unused in self.sides.iter_mut().skip(meshes.len()) {
            *unused = Latest { known: None, job: None };
        }
        let Some(mesh) = meshes.first() else { return };
        let wanted = (mesh.shell, mesh.grid);
        let since = match self.asked {
            Some((asked, since)) if asked == wanted => since,
            _ => Instant::now(),
        };
        self.asked = Some((wanted, since));
        if self.curves.known.is_none() || patience > SETTLING || since.elapsed() > SETTLING {
            self.curves.follow(wanted, patience, |(shell, grid)| ErrorCurves::new(shell, grid));
        }
    }

    /// The figures of the left or only side, and of the right one, where they are known.
    pub fn sides(&self) -> impl Iterator<Item = Option<&Measured>> {
        self.sides.iter().map(|side| side.known.as_ref().map(|(_, measured)| measured))
    }

    pub fn curves(&self) -> Option<&ErrorCurves> {
        self.curves.known.as_ref().map(|(_, curves)| curves)
    }

    pub fn is_busy(&self) -> bool {
        self.sides.iter().any(|side| side.job.is_some()) || self.curves.job.is_some()
    }
}
