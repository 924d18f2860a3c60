//! Cube maps out.

use crate::suite::support::pictures::{assert_close, gap, halved, lettered, rgb, stacked};
use crate::suite::support::program::{Folder, succeeded};
use crate::suite::support::reference;
use image::{RgbImage, RgbaImage};

const BAKE: &str = "bake --sky f.png --plain --size 64 --position 700,300";
const FACES: [&str; 6] = ["px", "nx", "py", "ny", "pz", "nz"];

/// A folder with the lettered image, and the faces baked from it.
fn baked() -> (Folder, [RgbImage; 6]) {
    let folder = Folder::new();
    lettered().save(folder.path("f.png")).unwrap();
    folder.run(&format!("{BAKE} -o faces"));
    let faces = FACES.map(|face| folder.picture(&format!("faces/{face}.png")));
    (folder, faces)
}

#[test]
fn the_strip_and_the_cross_hold_the_faces() {
    let (folder, faces) = baked();
    folder.run(&format!("{BAKE} --layout strip -o strip.png"));
    assert_eq!(folder.picture("strip.png"), stacked(&faces));
    folder.run(&format!("{BAKE} --layout cross -o cross.png"));
    let cross = folder.picture("cross.png");
    assert_eq!(cross.dimensions(), (256, 192));
    for (face, (column, row)) in faces.iter().zip([(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)]) {
        assert_eq!(&image::imageops::crop_imm(&cross, 64 * column, 64 * row, 64, 64).to_image(), face);
    }
}

#[test]
fn the_equirectangular_image_has_its_yaw_in_the_middle_and_east_to_the_right() {
    let (folder, _) = baked();
    let image = reference::Mips::new(&lettered());
    for yaw in [0.0, -70.0] {
        folder.run(&format!("{BAKE} --layout equirect --yaw {yaw} -o wide.png"));
        let picture = folder.picture("wide.png");
        assert_eq!(picture.dimensions(), (256, 128));
        let right = picture.enumerate_pixels().filter(|&(x, y, &got)| {
            let bearing = (yaw + (f64::from(x) - 127.5) * 360.0 / 256.0).to_radians();
            let from_zenith = (f64::from(y) + 0.5).to_radians() * 180.0 / 128.0;
            let direction = glam::DVec3::new(
                bearing.sin() * from_zenith.sin(),
                bearing.cos() * from_zenith.sin(),
                from_zenith.cos(),
            );
            let place = reference::uv(
                &Default::default(),
                crate::suite::support::gl::at(700.0, 300.0),
                reference::ground(direction, 61.0 / 60.0),
            );
            y < 45 && gap(got, reference::pixel(image.bilinear(0, place))) < 50
        });
        assert!(right.count() > 256 * 45 * 9 / 10);
    }
}

#[test]
fn openimageio_reads_the_dds() {
    let (folder, faces) = baked();
    folder.run(&format!("{BAKE} -o sky.dds"));
    succeeded(
        folder.program("oiiotool").args(["sky.dds", "--fullpixels", "-o", "read.png"]).output().unwrap(),
    );
    assert_eq!(folder.picture("read.png"), stacked(&faces));
    // A 128-byte header with no DX10 part, then seven levels of each face.
    let file = ddsfile::Dds::read(std::fs::File::open(folder.path("sky.dds")).unwrap()).unwrap();
    assert_eq!(
        (file.header10.is_none(), file.get_num_mipmap_levels(), file.data.len()),
        (true, 7, 6 * 4 * 5461)
    );
}

#[test]
fn the_ktx2_crate_reads_the_ktx2() {
    let (folder, faces) = baked();
    folder.run(&format!("{BAKE} -o sky.ktx2"));
    let file = ktx2::Reader::new(std::fs::read(folder.path("sky.ktx2")).unwrap()).unwrap();
    assert_eq!(
        (file.header().face_count, file.header().level_count, file.transfer_function()),
        (6, 7, Some(ktx2::TransferFunction::SRGB))
    );
    assert_eq!(file.writer(), Some("skycube\0"));
    let mut wanted = faces;
    for (level, size) in file.levels().zip([64, 32, 16, 8, 4, 2, 1]) {
        let got = rgb(RgbaImage::from_raw(size, 6 * size, level.data.to_vec()).unwrap());
        assert_close(&got, &stacked(&wanted), if size == 64 { 99.0 } else { 40.0 }, "KTX2 level");
        wanted = wanted.each_ref().map(halved);
    }
}

#[test]
fn a_flight_is_the_same_as_baking_each_of_its_frames() {
    let folder = Folder::new();
    folder.run("bake --size 32 --frames 5 --fps 2 --velocity 100,-50 -o flight");
    folder.run("bake --size 32 --frames 2 -o many/sky.dds");
    assert_eq!(folder.list("flight"), ["0000", "0001", "0002", "0003", "0004"]);
    assert_eq!(folder.list("many"), ["sky-0000.dds", "sky-0001.dds"]);
    folder.run("bake --size 32 --position 150,-75 --time 1.5 -o single");
    assert_eq!(folder.picture("flight/0003/py.png"), folder.picture("single/py.png"));
    assert_ne!(folder.picture("flight/0002/py.png"), folder.picture("single/py.png"));
}
