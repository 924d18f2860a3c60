//! How a layer reads its image, and what the image then gives back to the sky.

use super::{Layer, SkySettings, Sun};
use crate::images::{Channel, Crop, Images, Laying, Projection, Reading};
use crate::mapping::Planet;
use crate::setting::{Auto, Choice, Invalid, Range, Spelt, numbers};

/// A panorama fills a tile that is between these many cloud heights wide. Any other tile shows it at another scale.
const SPANS: [f64; 2] = [2.0, 24.0];

impl Choice for Projection {
    const NAMED: &[(Self, &str)] = &[
        (Self::Auto, "auto"),
        (Self::Flat, "flat"),
        (Self::Equirect, "equirect"),
        (Self::Fisheye, "fisheye"),
        (Self::Cube, "cube"),
        (Self::Photo, "photo"),
    ];
    const ALIASES: &[(Self, &str)] = &[(Self::Equirect, "equirectangular"), (Self::Equirect, "panorama")];
}

impl Choice for Channel {
    const NAMED: &[(Self, &str)] =
        &[(Self::Auto, "auto"), (Self::Red, "r"), (Self::Green, "g"), (Self::Blue, "b"), (Self::Alpha, "a")];
    const ALIASES: &[(Self, &str)] =
        &[(Self::Red, "red"), (Self::Green, "green"), (Self::Blue, "blue"), (Self::Alpha, "alpha")];
}

impl Spelt for Crop {
    fn placeholder(&self) -> &'static str {
        "LEFT,TOP,RIGHT,BOTTOM"
    }

    fn read(&mut self, text: &str) -> Result<(), String> {
        let [left, top, right, bottom] = numbers(text)?[..] else {
            return Err("give the left, top, right and bottom, each from 0 to 1, such as 0,0,1,0.5".into());
        };
        *self = Self { left, top, right, bottom };
        Ok(())
    }

    fn text(&self) -> String {
        format!("{},{},{},{}", self.left, self.top, self.right, self.bottom)
    }

    fn check(&self) -> Result<(), Invalid> {
        for side in [self.left, self.top, self.right, self.bottom] {
            Range::new(0.0, 1.0, " of the image").check("each side of a crop", side)?;
        }
        if self.left < self.right && self.top < self.bottom {
            return Ok(());
        }
        Err(Invalid::new("", "a crop's left must be less than its right, and its top than its bottom".into()))
    }
}

impl SkySettings {
    /// How `layer` reads its image.
    pub(crate) fn reading(&self, layer: &Layer) -> Reading {
        // Rounded, so that the noise in a blend's planet does not have a panorama read again.
        let ratio = self.shell(layer, 0.0).ratio() as f32;
        let laying = Laying {
            shell: Planet::under(1.0, ratio.into()).shell(1.0, 0.0),
            span: (layer.tile / layer.height).clamp(SPANS[0], SPANS[1]),
            is_sheared: !self.plain,
        };
        Reading { projection: layer.projection, crop: layer.crop, channel: layer.channel, laying }
    }

    /// The sun that is taken out of the first of its images to have one.
    pub(crate) fn pictured_sun(&self, images: &Images) -> Option<Sun> {
        let own = self.drawn_layers().iter().filter(|layer| layer.image.path().is_some());
        let toward = own
            .filter_map(|layer| images.read(&layer.image, self.reading(layer))?.picture.assumed.sun)
            .next()?;
        let Sun { azimuth, elevation } = Sun::toward(toward.as_dvec3());
        let to_tenths = |degrees: f64| (10.0 * degrees).round() / 10.0;
        Some(Sun { azimuth: to_tenths(azimuth), elevation: to_tenths(elevation) })
    }

    /// Puts the sun where it stood in a panorama or photograph among the layers. A sun that has been moved from its
    /// default stays, and so does that of a date.
    pub fn take_sun_from(&mut self, images: &Images) {
        if self.sun == Sun::default() && self.date == Auto::Auto {
            self.sun = self.pictured_sun(images).unwrap_or(self.sun);
        }
    }
}
