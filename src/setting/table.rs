//! Tables of settings, and walking through them without knowing their types.

use super::{Control, Field, Invalid, Range};

/// All that is said of a setting, apart from its kind and range.
#[derive(Clone, Copy)]
pub(crate) struct About {
    /// Its key in a scene file.
    pub key: &'static str,
    /// What errors call it. With a capital, it is the label in the panel.
    pub name: &'static str,
    /// What it does, for `--help` and the panel's tooltip.
    pub help: &'static str,
    pub flag: Option<Flag>,
    pub control: Control,
}

/// One setting of a `T`: a row of its table. All but `field` are as in [`About`].
pub(crate) struct Setting<T> {
    pub key: &'static str,
    pub name: &'static str,
    pub help: &'static str,
    pub flag: Option<Flag>,
    pub control: Control,
    /// Its place in a `T`, its kind and its range.
    pub field: fn(&mut T) -> Field<'_>,
}

impl<T> Setting<T> {
    /// A row that only holds more settings.
    pub const fn group(key: &'static str, field: fn(&mut T) -> Field<'_>) -> Self {
        Self { key, name: key, help: "", flag: None, control: Control::NONE, field }
    }
}

/// A setting's command-line flag.
#[derive(Clone, Copy)]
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

    /// Refuses what the table cannot: a setting that does not go with the others. Each is in its own range.
    fn check_together(&self) -> Result<(), Invalid> {
        Ok(())
    }

    /// Refuses the first setting that is out of range. It allocates only what cloning the struct does.
    fn check(&self) -> Result<(), Invalid> {
        (&mut self.clone() as &mut dyn Group).check()
    }

    /// What the table says of the setting `key`, which must be in it.
    fn about(key: &str) -> About {
        (&mut Self::default() as &mut dyn Group).get(key).about
    }

    /// The range of the setting `key`, which must have one.
    fn range(key: &str) -> Range {
        (&mut Self::default() as &mut dyn Group).get(key).field.range().expect("the setting has a range")
    }
}

/// A [`Setting`] together with its value in one struct.
pub(crate) struct Entry<'a> {
    pub about: About,
    pub field: Field<'a>,
}

/// A [`Declared`] struct of any type.
pub(crate) trait Group {
    /// How many settings it has.
    fn count(&self) -> usize;
    fn entry(&mut self, index: usize) -> Entry<'_>;
    /// See [`Declared::check_together`].
    fn check_whole(&self) -> Result<(), Invalid>;
}

impl<T: Declared> Group for T {
    fn count(&self) -> usize {
        T::SETTINGS.len()
    }

    fn entry(&mut self, index: usize) -> Entry<'_> {
        let Setting { key, name, help, flag, control, field } = T::SETTINGS[index];
        Entry { about: About { key, name, help, flag, control }, field: field(self) }
    }

    fn check_whole(&self) -> Result<(), Invalid> {
        self.check_together()
    }
}

impl dyn Group + '_ {
    /// The setting whose key is `key`.
    pub fn find(&mut self, key: &str) -> Option<Entry<'_>> {
        let index = (0..self.count()).find(|&index| self.entry(index).about.key == key)?;
        Some(self.entry(index))
    }

    /// As [`find`](Self::find), for a key that the code itself names.
    pub fn get(&mut self, key: &str) -> Entry<'_> {
        self.find(key).expect("the key is in the table")
    }

    /// Every key.
    pub fn keys(&mut self) -> Vec<&'static str> {
        (0..self.count()).map(|index| self.entry(index).about.key).collect()
    }

    pub(super) fn check(&mut self) -> Result<(), Invalid> {
        for index in 0..self.count() {
            let Entry { about, field } = self.entry(index);
            field.check(about.name).map_err(|fault| fault.within(about.key))?;
        }
        self.check_whole()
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
        *self = if count > 0 { Some(T::default()) } else { None };
    }

    fn item(&mut self, _: usize) -> &mut dyn Group {
        self.get_or_insert_default()
    }
}
