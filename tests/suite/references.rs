//! Each preset against a small picture of it.
//! `tests/renew-references.sh` renews the pictures when a change is meant.

use crate::suite::support::pictures::assert_close;
use crate::suite::support::program::Folder;
use std::path::Path;

/// A picture's name, and the flags that draw it.
const VIEWS: [(&str, &str); 14] = [
    ("fair", "--preset fair"),
    ("overcast", "--preset overcast"),
    ("sunset", "--preset sunset"),
    ("high-cirrus", "--preset high-cirrus"),
    ("clear", "--preset clear --position 0,0,12000"),
    ("night", "--preset night"),
    ("fog", "--preset fog"),
    ("flat", "--volume off"),
    ("flat-above", "--volume off --position 0,0,4000 --look 150,-15"),
    ("among", "--position 420,300,2330 --look 320,0"),
    ("paper", "--preset paper"),
    ("dusk", "--time-of-day 18:10 --look 275,14"),
    ("photo", "--sky builtin:checker --mapping exact --position 900,0,700"),
    ("error", "--split paper,adaptive --paint error --show-mesh --scale 0.5"),
];

#[test]
fn every_preset_looks_as_it_did() {
    let folder = Folder::new();
    for (name, flags) in VIEWS {
        folder.run(&format!("render --view 256x144 --size 256 --without anisotropy {flags} -o drawn.png"));
        let reference = Path::new("tests/references").join(name).with_extension("png");
        if std::env::var_os("SKYCUBE_RENEW_REFERENCES").is_some() {
            folder.picture("drawn.png").save(&reference).unwrap();
        }
        assert_close(&folder.picture("drawn.png"), &image::open(reference).unwrap().into_rgb8(), 45.0, name);
    }
}
