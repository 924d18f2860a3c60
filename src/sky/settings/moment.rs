//! When and where on the Earth the sky is seen.

use super::{Day, SkySettings};
use crate::light::Heavens;
use crate::setting::{Auto, Invalid, Range, Spelt, numbers};
use jiff::Timestamp;
use std::fmt;
use std::str::FromStr;

/// A moment, in seconds of Unix time. It is spelt as in RFC 3339: `2027-06-21T18:00:00Z`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Date(pub f64);

impl Date {
    /// From the start of 1800 to that of 2200.
    const SECONDS: [f64; 2] = [-5_364_662_400.0, 7_258_118_400.0];

    /// By the system's clock, to the second.
    pub fn now() -> Self {
        Self(Timestamp::now().as_second() as f64)
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let moment: Timestamp = text.parse().map_err(|_| {
            format!("{text:?} is not a date and time with its zone, such as 2027-06-21T18:00:00Z or 2027-06-21T20:00+02:00")
        })?;
        Ok(Self(moment.as_millisecond() as f64 / 1e3))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Timestamp::from_millisecond((self.0 * 1e3).round() as i64) {
            Ok(moment) => moment.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

impl Spelt for Auto<Date> {
    fn placeholder(&self) -> &'static str {
        "DATE|auto"
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        *self = text.parse()?;
        Ok(())
    }

    fn text(&self) -> String {
        self.to_string()
    }

    fn check(&self) -> Result<(), Invalid> {
        match *self {
            Self::Fixed(date) if !(Date::SECONDS[0]..Date::SECONDS[1]).contains(&date.0) => {
                Err(Invalid::new("", format!("date must be in the years 1800 to 2199, not {date}")))
            }
            _ => Ok(()),
        }
    }
}

/// A place on the Earth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Degrees north.
    pub latitude: f64,
    /// Degrees east.
    pub longitude: f64,
}

impl Default for Place {
    fn default() -> Self {
        Self { latitude: super::sun::LATITUDE, longitude: 0.0 }
    }
}

impl Spelt for Place {
    fn placeholder(&self) -> &'static str {
        "LAT,LON"
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        let [latitude, longitude] = numbers(text)?[..] else {
            return Err("give the latitude and the longitude, with a comma between them".into());
        };
        *self = Self { latitude, longitude };
        Ok(())
    }

    fn text(&self) -> String {
        format!("{},{}", self.latitude, self.longitude)
    }

    fn check(&self) -> Result<(), Invalid> {
        Range::new(-90.0, 90.0, "°").check("latitude", self.latitude)?;
        Range::new(-180.0, 360.0, "°").check("longitude", self.longitude)
    }
}

impl SkySettings {
    /// The date after `time` seconds of the viewer's, if there is one.
    pub fn date_at(&self, time: f64) -> Option<Date> {
        self.date.fixed().map(|date| Date(date.0 + time * self.clock_rate))
    }

    /// Where the sun, the moon and the stars are after `time` seconds of the viewer's.
    pub(crate) fn heavens(&self, time: f64) -> Heavens {
        match self.date_at(time) {
            Some(date) => Heavens::at(date.0, [self.place.latitude, self.place.longitude]),
            None => Day::through(self.sun).heavens(),
        }
    }
}
