//! The clouds' shadows, as a texture for a host's ground.

use crate::gl::{Framebuffer, GlError, uniforms};
use crate::mapping::Side;
use crate::sky::look::casters::{Casters, Casting, Footing, Ground, casting};
use crate::sky::plan::{Sheet, Sheets};
use crate::sky::{Invalid, Range, Sky, SkyError, Viewer};
use glam::{DMat4, DVec2, DVec3, DVec4, Mat3, Mat4, Vec2, Vec3};

/// The map is drawn again once the viewer has left its middle by this part of its width, or one layer's shadow has
/// drifted against another's by this part of a texel, or the light has turned by this many radians.
const STALE_TRAVEL: f64 = 1.0 / 64.0;
const STALE_DRIFT: f64 = 0.25;
const STALE_LIGHT: f32 = 1e-3;
/// A lower light is taken to be at this rise in following it down to the ground. It casts next to no shadow.
const LEAST_RISE: f64 = 0.03;
/// A shadow goes over at least this many metres of the climb through its layer.
const LEAST_THICKNESS: f64 = 300.0;
/// The shadow of a body shows nothing that is narrower than this part of a texel.
const BLUR_OF_TEXEL: f64 = 0.3;

/// A host's ground. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terrain {
    /// About how high it lies above the sea. It gets the light there, and the shadows of the layers over that.
    pub altitude: f64,
    /// How far from the eye it is drawn, on the level. Toward there it gives way to the sky.
    pub reach: f64,
    /// The width of the square around the viewer that has shadows. They fade out toward its sides.
    pub shadow_width: f64,
    /// The same in texels.
    pub shadow_size: u32,
}

impl Default for Terrain {
    fn default() -> Self {
        Self { altitude: 0.0, reach: 100_000.0, shadow_width: 32_000.0, shadow_size: 512 }
    }
}

impl Terrain {
    fn validate(&self) -> Result<(), Invalid> {
        const LENGTH: Range = Range::new(10.0, 1e7, " m");
        Viewer::ALTITUDE.check("the terrain's altitude", self.altitude)?;
        LENGTH.check("the terrain's reach", self.reach)?;
        LENGTH.check("the shadows' width", self.shadow_width)?;
        Range::new(16.0, 8192.0, " texels").check("the shadows' size", self.shadow_size)
    }

    fn texel(&self) -> f64 {
        self.shadow_width / f64::from(self.shadow_size)
    }
}

/// The clouds' shadows in the light of the sun, or at night of the moon.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShadowMap {
    /// The OpenGL name of a `GL_TEXTURE_2D`. Its red, green and blue are each the share of the light that comes through,
    /// in proportion.
    pub texture: u32,
    /// Takes a point, in metres from the eye in the host's [axes](crate::Options::axes), to its texture coordinates in
    /// x and y. Its z is 1 or more under the clouds, and 0 or less above the lowest of them, where the map does not hold.
    pub matrix: Mat4,
}

uniforms! {
    /// Those of `shadow_map.glsl`.
    struct Square {
        ground: Ground,
        strength: f32,
    }
}

const SQUARE: Casting<Square> = casting!("shadow_map");

/// All that decides the map.
struct Cast {
    terrain: Terrain,
    light: Vec3,
    /// Its colour with no sheet drawn.
    open: f32,
    /// Lowest first, without what depends on the viewer's altitude.
    sheets: Sheets,
    strengths: f32,
}

impl Cast {
    fn new(terrain: Terrain, casters: Option<Casters>, open: f32) -> Self {
        let all = || casters.into_iter().flat_map(|casters| casters.over(terrain.altitude));
        let fixed = |sheet: &Sheet| Sheet {
            height: 0.0,
            altitude: 0.0,
            side: Side::Below,
            progress: 0.0,
            immersion: 0.0,
            mesh: None,
            opacity: 0.0,
            ..*sheet
        };
        let mut sheets: Sheets = all().map(|caster| fixed(caster.sheet)).collect();
        sheets.sort_by(|a, b| a.base.total_cmp(&b.base));
        Self {
            terrain,
            light: casters.map_or(Vec3::Z, |casters| casters.clouds.daylight.key().direction),
            open,
            sheets,
            strengths: all().map(|caster| caster.strength).sum(),
        }
    }

    /// The viewer's place among the lowest clouds, which the map is fixed to.
    fn place(&self) -> DVec2 {
        self.sheets.first().map_or(DVec2::ZERO, |lowest| lowest.place)
    }

    fn passes_for(&self, now: &Self) -> bool {
        /// Less than an 8-bit step.
        const SAME_STRENGTH: f32 = 0.003;
        let travel = now.place() - self.place();
        let keeps_pace = |(then, now): (&Sheet, &Sheet)| {
            let drift = (now.place - then.place).distance(travel);
            drift < STALE_DRIFT * self.terrain.texel() && *then == Sheet { place: then.place, ..*now }
        };
        self.terrain == now.terrain
            && self.open == now.open
            && self.sheets.len() == now.sheets.len()
            && travel.length() < STALE_TRAVEL * self.terrain.shadow_width
            && self.light.distance(now.light) < STALE_LIGHT
            && (self.strengths - now.strengths).abs() < SAME_STRENGTH
            && self.sheets.iter().zip(&now.sheets).all(keeps_pace)
    }

    /// The map's middle among those clouds. It keeps to whole texels, so that a new map has the same shadows.
    fn middle(&self) -> DVec2 {
        (self.place() / self.terrain.texel()).round() * self.terrain.texel()
    }

    fn draw(&self, casters: Option<Casters>, target: &Framebuffer) -> Result<(), GlError> {
        let footing = Footing {
            centre: self.middle() - self.place(),
            unit: self.terrain.shadow_width / 2.0,
            blur: Vec2::X * (BLUR_OF_TEXEL * self.terrain.texel()) as f32,
            softness: 0.0,
        };
        // A flat sea, one unit below an eye with a right angle of view.
        let ground = Ground { rays: Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0)), dip2: 0.0, reach: 2.0 };
        target.pass().clear(Vec3::splat(self.open).extend(1.0));
        for caster in casters.into_iter().flat_map(|casters| casters.over(self.terrain.altitude)) {
            caster.draw(target.pass(), &SQUARE, Square { ground, strength: caster.strength }, footing)?;
        }
        Ok(())
    }

    /// From metres east, north and up of an eye at `altitude`, which is `offset` from the map's middle.
    fn matrix(&self, offset: DVec2, altitude: f64) -> DMat4 {
        let light = self.light.as_dvec3();
        let slant = light.truncate() / light.z.max(LEAST_RISE);
        let width = self.terrain.shadow_width;
        let at_eye = (offset - slant * (altitude - self.terrain.altitude)) / width + 0.5;
        let (per_metre, under) = self.sheets.first().map_or((0.0, 1.0), |lowest| {
            let thickness = lowest.thickness.max(LEAST_THICKNESS);
            (-1.0 / thickness, 1.0 + (lowest.base - altitude) / thickness)
        });
        DMat4::from_cols(
            DVec4::X / width,
            DVec4::Y / width,
            DVec3::from((-slant / width, per_metre)).extend(0.0),
            at_eye.extend(under).extend(1.0),
        )
    }
}

pub(super) struct Drawn {
    target: Framebuffer,
    /// What it holds.
    cast: Option<Cast>,
}

impl Sky {
    /// The shadows around the last viewer given. Call it on each frame: the matrix follows travel and the wind, and the
    /// texture is drawn again only when it is stale.
    pub fn shadow_map(&mut self, terrain: &Terrain) -> Result<ShadowMap, SkyError> {
        terrain.validate()?;
        self.refresh()?;
        let gpu = &self.painter.gpu;
        let size = [terrain.shadow_size; 2];
        let mut drawn = match self.services.shadows.take().filter(|drawn| drawn.target.size() == size) {
            Some(drawn) => drawn,
            None => Drawn { target: Framebuffer::offscreen(gpu, size)?, cast: None },
        };
        // The cube map's clouds may be a little behind, which would make the shadows shake.
        let plan = self.plan(&self.viewer);
        let casters = self.painter.shadows(&plan).map(|shadows| shadows.casters);
        let now = Cast::new(*terrain, casters, 1.0 - self.painted.gloom(terrain.altitude) as f32);
        let place = now.place();
        let cast = match drawn.cast.take().filter(|cast| cast.passes_for(&now)) {
            Some(cast) => cast,
            None => {
                let _host = gpu.borrow_state();
                now.draw(casters, &drawn.target)?;
                now
            }
        };
        let to_world = Mat4::from_mat3(self.painter.options.axes.of_world().transpose());
        let matrix = cast.matrix(place - cast.middle(), self.viewer.altitude).as_mat4() * to_world;
        let texture = drawn.target.texture().name();
        self.services.shadows = Some(Drawn { cast: Some(cast), ..drawn });
        Ok(ShadowMap { texture, matrix })
    }
}
