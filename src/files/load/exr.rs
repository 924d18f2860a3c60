//! Reading OpenEXR: the layer that is most like a picture, in colour or grey.

use super::decoded::Decoded;
use super::limits::check_pixels;
use super::refusal::Refusal;
use crate::files::Cause;
use exr::meta::MetaData;
use exr::meta::header::Header;
use exr::prelude::{ReadChannels, ReadLayers, ReadSpecificChannel, Vec2};
use image::{Rgba, Rgba32FImage};
use std::io::{Read, Seek};

/// What renderers call the layer that holds the finished picture.
const FINISHED: [&str; 3] = ["combined", "beauty", "rgba"];
/// The names of red, green, blue and alpha within a layer.
const SPELLINGS: [[&str; 4]; 3] =
    [["R", "G", "B", "A"], ["r", "g", "b", "a"], ["red", "green", "blue", "alpha"]];

/// How little a layer is like a picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    MainColour,
    MainLuminance,
    FinishedColour,
    Colour,
    Luminance,
    AnyChannel,
}

/// Channels that could make the picture, by their full names.
struct Layer<'a> {
    rank: Rank,
    part: &'a Header,
    /// Red, or the only channel of a grey layer.
    first: String,
    green_and_blue: Option<[String; 2]>,
    alpha: Option<String>,
}

pub(super) fn read(mut file: impl Read + Seek) -> Result<Decoded, Cause> {
    // The crate refuses a file with a deep part by the same kind of error as one with an unknown compression.
    let unchecked = MetaData::read_from_buffered(&mut file, false).map_err(failed)?;
    if unchecked.headers.iter().any(|part| part.deep) {
        return Err(Refusal::Variant("deep EXR").into());
    }
    file.rewind()?;
    let reader = exr::block::read(file, false).map_err(failed)?;
    let parts = reader.headers().to_vec();
    let layer = parts.iter().flat_map(layers).min_by_key(|layer| layer.rank);
    let layer = layer.ok_or(Refusal::Variant("an EXR with no channels"))?;
    let window = layer.part.shared_attributes.display_window;
    let [width, height] = sides(window.size);
    check_pixels([width, height], size_of::<Rgba<f32>>())?;
    for part in &parts {
        check_pixels(sides(part.layer_size), size_of::<f32>())?;
    }

    // The stored pixels may cover more or less than the picture.
    let stored = layer.part.own_attributes.layer_position;
    let put = move |image: &mut Rgba32FImage, Vec2(x, y): Vec2<usize>, pixel: [f32; 4]| {
        let x = u32::try_from(x as i64 + i64::from(stored.x()) - i64::from(window.position.x()));
        let y = u32::try_from(y as i64 + i64::from(stored.y()) - i64::from(window.position.y()));
        if let (Ok(x), Ok(y)) = (x, y)
            && let Some(place) = image.get_pixel_mut_checked(x, y)
        {
            *place = Rgba(pixel);
        }
    };
    let empty = Rgba([0.0, 0.0, 0.0, if layer.alpha.is_some() { 0.0 } else { 1.0 }]);
    let blank = || Rgba32FImage::from_pixel(width, height, empty);
    // No channel has an empty name.
    let alpha = layer.alpha.as_deref().unwrap_or_default();
    let channels = exr::prelude::read().no_deep_data().largest_resolution_level().specific_channels();
    let channels = channels.required(layer.first.as_str()).optional(alpha, 1.0_f32);
    let image = if let Some([green, blue]) = &layer.green_and_blue {
        let channels = channels.required(green.as_str()).required(blue.as_str());
        let pixels = channels
            .collect_pixels(|_, _| blank(), move |image, at, (r, a, g, b)| put(image, at, [r, g, b, a]));
        let read = pixels.first_valid_layer().all_attributes().from_chunks(reader);
        read.map(|file| file.layer_data.channel_data.pixels)
    } else {
        let pixels =
            channels.collect_pixels(|_, _| blank(), move |image, at, (y, a)| put(image, at, [y, y, y, a]));
        let read = pixels.first_valid_layer().all_attributes().from_chunks(reader);
        read.map(|file| file.layer_data.channel_data.pixels)
    };
    Ok(Decoded { is_premultiplied: true, ..Decoded::new(image.map_err(failed)?.into()) })
}

fn sides(size: Vec2<usize>) -> [u32; 2] {
    [size.width(), size.height()].map(|side| u32::try_from(side).unwrap_or(u32::MAX))
}

/// For each channel of `part`, the layer that begins with it.
fn layers(part: &Header) -> impl Iterator<Item = Layer<'_>> {
    let names = || part.channels.list.iter().map(|channel| channel.name.to_string());
    names().map(move |first| {
        let (prefix, own_name) = first.split_at(first.rfind('.').map_or(0, |dot| dot + 1));
        let sibling =
            |name: &str| names().find(|other| other.strip_prefix(prefix) == Some(name) && *other != first);
        let spelling = SPELLINGS.iter().find(|spelling| spelling[0] == own_name);
        let green_and_blue = spelling.and_then(|[_, green, blue, _]| Some([sibling(green)?, sibling(blue)?]));
        let alpha = SPELLINGS.iter().find_map(|[.., alpha]| sibling(alpha));
        let is_finished = FINISHED.iter().any(|name| prefix.to_lowercase().contains(name));
        let rank = match (&green_and_blue, own_name) {
            (Some(_), _) if prefix.is_empty() => Rank::MainColour,
            (Some(_), _) if is_finished => Rank::FinishedColour,
            (Some(_), _) => Rank::Colour,
            (None, "Y") if prefix.is_empty() => Rank::MainLuminance,
            (None, "Y") => Rank::Luminance,
            (None, _) => Rank::AnyChannel,
        };
        Layer { rank, part, first, green_and_blue, alpha }
    })
}

fn failed(error: exr::error::Error) -> Cause {
    match error {
        exr::error::Error::Io(error) => error.into(),
        exr::error::Error::NotSupported(_) => {
            Refusal::Variant("this EXR's compression or subsampled colour").into()
        }
        error => Refusal::Malformed(error.into()).into(),
    }
}
