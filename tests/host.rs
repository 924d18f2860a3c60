//! The library from outside, as its manual shows it. The rest of the tests are in `suite`, inside the crate.

use skycube::sky::{Auto, ImageSource, Layer, Picture};
use skycube::{Gpu, Images, Options, Sky, SkySettings, Viewer, files, glam, image};

#[test]
fn a_host_loads_configures_and_flies() {
    let context = skycube::app::Headless::new(&Default::default()).unwrap();
    // SAFETY: the context is current, and outlives all that is made from it.
    let gpu = unsafe { Gpu::from_loader(|name| context.load(name)) }.unwrap();
    let mut settings = SkySettings { size: Auto::Fixed(64), ..SkySettings::default() };
    let mut images = Images::default();
    let options =
        Options { smallest_mip: Some(1), shared_edges: true, glare_in_alpha: true, ..Options::default() };
    let mut sky = Sky::new(&gpu, &settings, &images, options).unwrap();
    let viewer = Viewer { position: glam::DVec2::X, altitude: 10.0, time: 100.0 };
    assert!(sky.update(&viewer).unwrap());

    let before = settings.layers[0].clone();
    settings.layers[0].wind.x = 30.0;
    settings.layers[0].keep_in_place(&before, &viewer);
    sky.configure(&settings, &images, options).unwrap();
    assert!(!sky.update(&viewer).unwrap(), "the clouds stayed in place");

    images.insert("mine", Picture::new(image::RgbaImage::new(4, 4)));
    settings.layers[1].image = ImageSource::File("mine".into());
    settings.layers.push(Layer { image: ImageSource::File("assets/stratus.png".into()), ..Layer::default() });
    files::load_images(&settings, &mut images).unwrap();
    let caps = gpu.caps();
    std::thread::scope(|scope| scope.spawn(|| images.prepare(&settings, caps)).join()).unwrap().unwrap();
    sky.configure(&settings, &images, options).unwrap();
    assert!(sky.update(&viewer).unwrap() && sky.texture() != 0);
}
