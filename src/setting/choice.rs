//! Settings that take one of a few named values.

/// An enum whose values users spell by name.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    /// Every value with its name, in the order in which they are offered.
    const NAMED: &'static [(Self, &'static str)];

    /// Other names that are accepted, and not offered.
    const ALIASES: &'static [(Self, &'static str)] = &[];

    /// The value called `text`, whatever its case and however its words are joined.
    fn named(text: &str) -> Result<Self, String> {
        let mut value = Self::NAMED[0].0;
        value.choose(text)?;
        Ok(value)
    }
}

/// A [`Choice`] of any type.
pub(crate) trait Chosen {
    /// The names on offer.
    fn names(&self) -> Vec<&'static str>;
    /// The name of the present value.
    fn name(&self) -> &'static str;
    /// Takes the value called `text`.
    fn choose(&mut self, text: &str) -> Result<(), String>;
}

impl<T: Choice> Chosen for T {
    fn names(&self) -> Vec<&'static str> {
        T::NAMED.iter().map(|&(_, name)| name).collect()
    }

    fn name(&self) -> &'static str {
        let named = T::NAMED.iter().find(|(value, _)| value == self);
        named.expect("every value of a choice has a name").1
    }

    fn choose(&mut self, text: &str) -> Result<(), String> {
        let wanted = text.trim().to_lowercase().replace([' ', '_'], "-");
        let mut accepted = T::NAMED.iter().chain(T::ALIASES);
        let Some(&(value, _)) = accepted.find(|(_, name)| *name == wanted) else {
            return Err(format!("{text:?} is not among the possible values: {}", self.names().join(", ")));
        };
        *self = value;
        Ok(())
    }
}
