//! The cloud generator.

use crate::images::generator::{Style, generate};
use crate::sky::{Kind, Picture};
use crate::suite::support::program::Folder;
use crate::suite::support::seeded;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn clouds_tile_and_have_the_cover_asked_for(seed: u64, cover in 0.15..0.85, style in prop::sample::select(vec![Style::Cumulus, Style::Cirrus])) {
        let image = generate(style, seed, cover, 256);
        let cloudy = image.pixels().filter(|pixel| pixel[1] > 8).count() as f64 / 65536.0;
        prop_assert!((cloudy - cover).abs() < 0.08, "{}", cloudy);
        prop_assert!(image == generate(style, seed, cover, 256) && image != generate(style, seed ^ 1, cover, 256));
        let picture = Picture::new(image::DynamicImage::from(image).into_rgba8());
        prop_assert!(picture.tiles() && picture.kind(Kind::Auto) == Kind::Alpha);
    }
}

#[test]
fn the_ends_of_cover_are_clear_and_closed() {
    assert!(generate(Style::Cumulus, 1, 0.0, 64).pixels().all(|pixel| pixel[1] == 0));
    assert!(generate(Style::Cumulus, 1, 1.0, 64).pixels().all(|pixel| pixel[1] > 150));
}

#[test]
fn the_built_in_images_come_from_their_documented_commands() {
    let folder = Folder::new();
    let assets = std::path::Path::new("assets");
    let commands =
        include_str!("../../assets/README.md").lines().filter_map(|line| line.strip_prefix("skycube "));
    for arguments in commands {
        folder.run(arguments);
    }
    assert_eq!(folder.list("assets").len(), 3);
    for name in folder.list("assets") {
        let [made, kept] = [folder.path(assets.join(&name)), assets.join(&name)]
            .map(|path| image::open(path).unwrap().into_bytes());
        // Another maths library may round a value the other way.
        assert!(
            made.len() == kept.len() && made.iter().zip(&kept).all(|(a, b)| a.abs_diff(*b) <= 1),
            "{name}"
        );
    }
}
