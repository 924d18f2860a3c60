//! One cloud layer on the GPU: its texture, its mesh and the uniforms that place it.

use super::dome::Dome;
use super::texels::{Form, Recipe, Texels};
use super::{Images, Layer, MeshChoice, Paint, SkyError, SkySettings, Viewer, weather};
use crate::gl::{Blend, GlError, Gpu, Shader, Texture, Uniform, shader};
use crate::mapping::Mapping;
use glam::{DVec2, DVec3, Vec2, Vec4};
use std::rc::Rc;
use std::sync::Arc;

/// Haze lies in the lowest air, so higher clouds are seen through no more of it than this, in metres.
const HAZE_DEPTH: f64 = 3000.0;
/// The most that the weather waves thin a layer, as a part of its thickest cloud.
const THINNING: f64 = 0.9;

/// The most copies of a layer that are drawn to raise its cover, and the tiles by which each is shifted.
pub(super) const MOST_COPIES: usize = 2;
const COPY_SHIFT: DVec2 = DVec2::new(7.43, 3.31);

#[derive(Clone)]
pub(super) struct Deck {
    pub layer: Layer,
    texels: Arc<Texels>,
    pub texture: Rc<Texture>,
    pub shader: &'static Shader,
    pub blend: Blend,
    /// The mean premultiplied colour of a layer that brings its own colours.
    pub own_colour: Option<Vec4>,
    /// The share of the image that is cloud.
    cloudiness: f64,
    mesh: Option<(MeshChoice, Rc<Dome>)>,
}

impl Deck {
    /// `earlier` lends its mesh, which is kept if it still fits.
    pub fn new(
        gpu: &Gpu,
        sky: &SkySettings,
        layer: &Layer,
        paint: Paint,
        images: &Images,
        earlier: Option<&Self>,
    ) -> Result<Self, SkyError> {
        let picture = images.get(&layer.image)?;
        let texels = picture.texels(Recipe::new(picture, layer, sky.plain, gpu.caps()));
        let texture = gpu.shared_texture(texels.id, || Texture::tiled(gpu, &texels.image, &texels.mips))?;
        macro_rules! variant {
            ($define:literal) => {
                &[shader!("common" => "clouds" $define), shader!("common" => "clouds" $define "EXACT")]
            };
        }
        let shaders: &'static [Shader; 2] = match texels.form {
            _ if paint == Paint::Error => variant!("ERROR"),
            Form::Flat => variant!("PLAIN"),
            Form::Colour => variant!("PHOTO"),
            Form::Relief { .. } => variant!("RELIEF"),
        };
        Ok(Self {
            layer: layer.clone(),
            cloudiness: if texels.form == (Form::Relief { mask: true }) {
                picture.mean.y
            } else {
                picture.mean.w
            }
            .into(),
            own_colour: (texels.form == Form::Colour)
                .then(|| picture.mean * (layer.opacity * (2.0 * layer.cover).min(1.0)) as f32),
            texels,
            texture,
            shader: &shaders[usize::from(sky.mapping == Mapping::Exact)],
            blend: if sky.plain { Blend::Replace } else { Blend::Over },
            mesh: earlier.and_then(|deck| deck.mesh.clone()),
        })
    }

    /// This deck, then the shifted copies of it that give a cover above the image's own. Growing the clouds
    /// that are there would only give them haloes.
    pub fn with_copies(self) -> impl Iterator<Item = Self> {
        let has_gaps = matches!(self.texels.form, Form::Relief { .. }) && self.cloudiness < 0.8;
        let wanted = if has_gaps { 2.4 * self.layer.excess_cover() } else { 0.0 };
        let count = wanted.ceil().clamp(0.0, MOST_COPIES as f64) as usize;
        std::iter::repeat_n(self, 1 + count).zip(0_u8..).map(move |(mut deck, copy)| {
            if copy > 0 {
                deck.layer.cover = 0.5 * (wanted + 1.0 - f64::from(copy)).min(1.0);
                deck.layer.offset += COPY_SHIFT * f64::from(copy) * deck.layer.tile;
            }
            deck
        })
    }

    /// Whether `images` still holds the picture that this was made from.
    pub fn is_from(&self, images: &Images, sky: &SkySettings, gpu: &Gpu) -> bool {
        images.prepared(&self.layer, sky.plain, gpu.caps()).is_some_and(|texels| texels.id == self.texels.id)
    }

    /// Rebuilds the mesh if the settings or the altitude call for another.
    pub fn fit_mesh(&mut self, gpu: &Gpu, sky: &SkySettings, altitude: f64) -> Result<(), GlError> {
        let key = sky.mesh_choice(&self.layer, altitude);
        if sky.mapping == Mapping::Exact {
            self.mesh = None;
        } else if self.mesh.as_ref().is_none_or(|(built, _)| *built != key) {
            self.mesh = Some((key, Rc::new(Dome::new(gpu, &key.build())?)));
        }
        Ok(())
    }

    /// The keypoint mesh, unless the mapping is exact.
    pub fn dome(&self) -> Option<&Dome> {
        self.mesh.as_ref().map(|(_, dome)| &**dome)
    }

    /// The most that any cloud of this layer moves between two viewers, in half-widths of a face.
    pub fn movement(&self, sky: &SkySettings, from: &Viewer, to: &Viewer) -> f64 {
        // A step of one cloud height moves a point of a face by up to the golden ratio, at the top corners
        // of the sides; a climb of one moves it by up to 1. A small planet's steep shell adds 1/r.
        let travel = self.layer.place(to).distance(self.layer.place(from));
        sky.shell(&self.layer, 0.0).ratio() * (1.62 * travel + (to.altitude - from.altitude).abs())
            / (self.layer.height - from.altitude.max(to.altitude))
    }

    /// Whether the image is magnified all over the top face, whose texels are `texel` cloud heights wide.
    pub fn is_magnified_overhead(&self, texel: f32, altitude: f64) -> bool {
        let Texels { image, aspect, copies, .. } = &*self.texels;
        let texels_per_tile = f64::from(image.width()).max(f64::from(image.height()) / aspect) / copies;
        // The margin covers a coarse mesh's error and the weather's shear.
        1.3 * f64::from(texel) * (self.layer.height - altitude) * texels_per_tile <= self.layer.tile
    }

    /// The uniforms that depend on the layer. Everything that grows with travel is wrapped here, in f64.
    pub fn uniforms(&self, sky: &SkySettings, viewer: &Viewer) -> [(&'static str, Uniform<'_>); 12] {
        let Self { layer, texels, .. } = self;
        let height = layer.height - viewer.altitude;
        let (place, tiles_per_height) = (layer.place(viewer) / layer.tile, height / layer.tile);
        let uv_per_tile = DVec2::new(1.0, 1.0 / texels.aspect) / texels.copies;
        let offset = (0.5 / texels.copies + place * uv_per_tile).rem_euclid(DVec2::ONE);
        let (offset, scale) = (offset.as_vec2(), (tiles_per_height * uv_per_tile).as_vec2());

        let r = sky.shell(layer, viewer.altitude).depth();
        let c = 2.0 * r + 1.0;
        // Below a cover of 0.5 thin cloud is cut away; toward 1 a veil closes the gaps.
        let excess = layer.excess_cover();
        let (cut, growth) = ((-excess).max(0.0), excess.max(0.0));
        let thinning = if texels.form == Form::Colour { 0.0 } else { THINNING * (1.0 - growth).powi(2) };
        let haze = 0.004 + 0.32 * sky.haze * height.min(HAZE_DEPTH) / 2000.0;
        let vector = |values: [f64; 4]| Vec4::from(values.map(|value| value as f32)).into();
        let thickest = f64::from(texels.thickest);
        let closed = growth.powi(4);
        // A closed deck is lit from above, and the clouds under it are in its shadow.
        let level_light = 1.02 + 0.5 * closed * self.cloudiness - 0.4 * sky.gloom();
        [
            ("u_image", Uniform::Texture(&self.texture)),
            ("u_place", Vec4::from((scale, offset)).into()),
            ("u_shell", vector([c / r, c / (r * r), 1.0 / ((r + 1.0) * (r + 1.0)), 1.0 / (r + 1.0)])),
            ("u_phase", weather::phases(place).into()),
            ("u_phase_east", weather::cycles(DVec2::X * tiles_per_height).into()),
            ("u_phase_north", weather::cycles(DVec2::Y * tiles_per_height).into()),
            ("u_shift_u", weather::shifts(DVec2::X * uv_per_tile).into()),
            ("u_shift_v", weather::shifts(DVec2::Y * uv_per_tile).into()),
            ("u_thinning", (Vec4::new(0.36, -0.3, 0.2, 0.14) * thinning as f32).into()),
            ("u_cut", Vec2::new((1.0 / thickest) as f32, (1.25 * cut + 0.08 * thinning) as f32).into()),
            ("u_veil", (closed as f32).into()),
            ("u_fade", DVec3::new(haze, layer.opacity, level_light).as_vec3().into()),
        ]
    }
}
