//! Tables of settings, and walking through them without knowing their types.

use super::{Field, Invalid};

/// One setting of a `T`.
pub(crate) struct Setting<T> {
    /// Its key in a scene file.
    pub key: &'static str,
    /// What it does, for `--help` and the panel's tooltip. They add its range and default.
    pub help: &'static str,
    pub flag: Option<Flag>,
    /// Its place in a `T`, its kind and its range.
    pub field: fn(&mut T) -> Field<'_>,
}

/// A setting's command-line flag.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the command line has flags"))]
pub(crate) struct Flag {
    pub name: &'static str,
    pub bearing: Bearing,
    /// In a list, whether it sets every item and not only the first.
    pub sets_all: bool,
}

/// The first thing that a setting bears on. It also bears on all that come after.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Bearing {
    Mesh,
    /// The cube map of the image alone.
    PlainSky,
    LitSky,
    Scene,
}

impl Flag {
    pub const fn new(name: &'static str, bearing: Bearing) -> Option<Self> {
        Some(Self { name, bearing, sets_all: false })
    }
}

/// A struct of settings.
pub(crate) trait Declared: Clone + Default + 'static {
    /// Its settings, in the order of a scene file.
    const SETTINGS: &'static [Setting<Self>];

    /// Refuses the first setting that is out of range.
    fn check(&self) -> Result<(), Invalid> {
        (&mut self.clone() as &mut dyn Group).check()
    }
}

/// A [`Setting`] together with its value in one struct.
#[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the app shows help and flags"))]
pub(crate) struct Entry<'a> {
    pub key: &'static str,
    pub help: &'static str,
    pub flag: Option<Flag>,
    pub field: Field<'a>,
}

/// A [`Declared`] struct of any type.
pub(crate) trait Group {
    /// How many settings it has.
    fn count(&self) -> usize;
    fn entry(&mut self, index: usize) -> Entry<'_>;
}

impl<T: Declared> Group for T {
    fn count(&self) -> usize {
        T::SETTINGS.len()
    }

    fn entry(&mut self, index: usize) -> Entry<'_> {
        let Setting { key, help, flag, field } = T::SETTINGS[index];
        Entry { key, help, flag, field: field(self) }
    }
}

impl dyn Group + '_ {
    /// The setting whose key is `key`.
    pub fn find(&mut self, key: &str) -> Option<Entry<'_>> {
        let index = (0..self.count()).find(|&index| self.entry(index).key == key)?;
        Some(self.entry(index))
    }

    /// Every key.
    pub fn keys(&mut self) -> Vec<&'static str> {
        (0..self.count()).map(|index| self.entry(index).key).collect()
    }

    pub(super) fn check(&mut self) -> Result<(), Invalid> {
        for index in 0..self.count() {
            let Entry { key, field, .. } = self.entry(index);
            field.check().map_err(|fault| fault.within(key))?;
        }
        Ok(())
    }
}

/// Any number of [`Declared`] structs of one type. An `Option` is a list of one at most.
pub(crate) trait List {
    fn count(&self) -> usize;
    /// Replaces the items by `count` at their defaults.
    fn reset(&mut self, count: usize);
    fn item(&mut self, index: usize) -> &mut dyn Group;
}

impl<T: Declared> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn reset(&mut self, count: usize) {
        *self = vec![T::default(); count];
    }

    fn item(&mut self, index: usize) -> &mut dyn Group {
        &mut self[index]
    }
}

impl<T: Declared> List for Option<T> {
    fn count(&self) -> usize {
        self.iter().len()
    }

    fn reset(&mut self, count: usize) {
        *self = (count > 0).then(T::default);
    }

    fn item(&mut self, _: usize) -> &mut dyn Group {
        self.get_or_insert_default()
    }
}
