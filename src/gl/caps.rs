//! What the context can do. It is decided once, by version and extension.

use super::GlError;
use std::fmt;

/// A GPU whose textures end at this width is a legacy one, and the oldest end at the next.
const LEGACY_TEXTURE: u32 = 4096;
const SMALL_TEXTURE: u32 = 2048;
/// The most that is used of what a GPU offers.
const MOST_SAMPLES: u32 = 4;
const MODERN_ANISOTROPY: u32 = 16;
const LEGACY_ANISOTROPY: u32 = 4;

/// A context's version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// Whether this is OpenGL ES.
    pub es: bool,
    /// The major and minor numbers.
    pub number: (u32, u32),
}

impl Version {
    /// Reads a `GL_VERSION` string.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
        let mut next = || numbers.next()?.parse().ok();
        Some(Self { es: text.starts_with("OpenGL ES"), number: (next()?, next()?) })
    }

    /// Whether this is at least `desktop`, or at least `es` on OpenGL ES.
    pub fn at_least(self, desktop: (u32, u32), es: (u32, u32)) -> bool {
        self.number >= if self.es { es } else { desktop }
    }
}

/// Stands for a version that does not exist, in [`Version::at_least`].
pub(super) const NEVER: (u32, u32) = (u32::MAX, 0);

/// Something that skycube uses where the context has it, and does without elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Feature {
    /// Core framebuffer functions, in place of EXT_framebuffer_object's
    CoreFramebuffers,
    /// Vertex array objects
    VertexArrays,
    /// Filtering across the cube's edges
    Seamless,
    /// Choosing the mip level in a fragment shader
    TextureLod,
    /// Anisotropic filtering
    Anisotropy,
    /// Drawing straight into mip levels
    RenderToMips,
    /// Multisampled framebuffers
    Multisampling,
    /// Textures wider than 2048
    LargeTextures,
    /// Mips and repeat on textures whose size is not a power of two
    AnySize,
    /// Drawing into half-float textures
    HalfFloat,
    /// Long shaders with loops, for clouds with volume
    Volume,
}

impl Feature {
    /// Every feature.
    pub(crate) const ALL: [Self; 11] = [
        Self::CoreFramebuffers,
        Self::VertexArrays,
        Self::Seamless,
        Self::TextureLod,
        Self::Anisotropy,
        Self::RenderToMips,
        Self::Multisampling,
        Self::LargeTextures,
        Self::AnySize,
        Self::HalfFloat,
        Self::Volume,
    ];

    /// What the feature concerns, the path taken with it, and the path taken without.
    pub(crate) fn paths(self) -> [&'static str; 3] {
        match self {
            Self::CoreFramebuffers => ["framebuffers", "core", "EXT_framebuffer_object"],
            Self::VertexArrays => ["vertex state", "vertex array object", "global attributes"],
            Self::Seamless => ["cube edges", "seamless filtering", "shared edge texels"],
            Self::TextureLod => ["rough reflections", "explicit level", "level bias"],
            Self::Anisotropy => ["distant clouds", "anisotropic", "the finer mip level"],
            Self::RenderToMips => ["cube mips", "can be drawn in place", "drawn aside and copied"],
            Self::Multisampling => ["object edges", "multisampled", "not anti-aliased"],
            Self::LargeTextures => ["texture size", "the GPU's limit", "2048 at most"],
            Self::AnySize => ["image size", "any", "power of two"],
            Self::HalfFloat => ["HDR cube maps", "half float", "none"],
            Self::Volume => ["thick clouds", "can have volume", "flat"],
        }
    }
}

/// The broad kind of renderer, which sets defaults that trade sharpness for speed and memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The CPU draws.
    Software,
    /// A GPU whose textures end at 4096, and whose memory may be 128 MB or less.
    Legacy,
    /// Any other GPU.
    Modern,
}

/// The context's limits, and the features that skycube will use on it.
#[derive(Clone, Debug)]
pub struct Caps {
    /// `GL_RENDERER`.
    pub renderer: String,
    /// `GL_VERSION`.
    pub version_text: String,
    /// The version, parsed.
    pub version: Version,
    /// Whether the old fixed-function state exists.
    pub compatibility: bool,
    /// The kind of renderer.
    pub class: Class,
    /// The widest 2D texture.
    pub max_texture: u32,
    /// The widest cube face.
    pub max_face: u32,
    /// The widest framebuffer.
    pub max_target: u32,
    /// How many samples a multisampled framebuffer gets.
    pub samples: u32,
    /// The anisotropy given to cloud and wave textures.
    pub anisotropy: u32,
    /// How many user clip planes a host can enable.
    pub(super) clip_distances: u32,
    extensions: Vec<String>,
    features: Vec<Feature>,
}

impl Caps {
    /// Decides from the context's strings, with `get` as `glGetIntegerv`, leaving out `without`.
    pub(crate) fn decide(
        version_text: String,
        renderer: String,
        extensions: Vec<String>,
        get: impl Fn(u32) -> u32,
        without: &[Feature],
    ) -> Result<Self, GlError> {
        let unsupported =
            |lack| GlError::Unsupported { found: format!("OpenGL {version_text} ({renderer}){lack}") };
        let version = Version::parse(&version_text)
            .filter(|v| v.at_least((2, 1), (2, 0)))
            .ok_or_else(|| unsupported(""))?;
        let has = |name: &str| extensions.iter().any(|extension| extension == name);
        let gl3 = version.at_least((3, 0), (3, 0));
        let core_fbo = gl3 || version.es || has("GL_ARB_framebuffer_object");
        let ext_fbo = has("GL_EXT_framebuffer_object");
        if !core_fbo && !ext_fbo {
            return Err(unsupported(" with no framebuffer objects"));
        }
        let core_fbo = core_fbo && !(ext_fbo && without.contains(&Feature::CoreFramebuffers));
        let compatibility = !version.es
            && match version.number {
                (..3, _) | (3, 0) => true,
                (3, 1) => has("GL_ARB_compatibility"),
                _ => get(glow::CONTEXT_PROFILE_MASK) & glow::CONTEXT_CORE_PROFILE_BIT == 0,
            };
        let core = !version.es && !compatibility;
        let software = ["llvmpipe", "softpipe", "swrast", "SwiftShader", "Software", "Basic Render"];
        let class = match get(glow::MAX_TEXTURE_SIZE) {
            _ if software.iter().any(|name| renderer.contains(name)) => Class::Software,
            ..=LEGACY_TEXTURE => Class::Legacy,
            _ => Class::Modern,
        };

        let has_lod = core || has("GL_ARB_shader_texture_lod") || has("GL_EXT_shader_texture_lod");
        let offered = |feature| match feature {
            Feature::CoreFramebuffers => core_fbo,
            Feature::VertexArrays => gl3 || has("GL_ARB_vertex_array_object"),
            Feature::Seamless => version.at_least((3, 2), (3, 0)) || has("GL_ARB_seamless_cube_map"),
            Feature::TextureLod => has_lod,
            // In software it costs five times the rest of the update.
            Feature::Anisotropy => class != Class::Software && has("GL_EXT_texture_filter_anisotropic"),
            Feature::RenderToMips => gl3 || !version.es || has("GL_OES_fbo_render_mipmap"),
            Feature::Multisampling => core_fbo && (gl3 || !version.es) && get(glow::MAX_SAMPLES) > 1,
            Feature::LargeTextures => get(glow::MAX_TEXTURE_SIZE) > SMALL_TEXTURE,
            // OpenGL 2.1 promises this, but Radeons of its day drop the mips without a word.
            Feature::AnySize => gl3 || has("GL_OES_texture_npot"),
            Feature::Volume => gl3 && has_lod && !without.contains(&Feature::TextureLod),
            Feature::HalfFloat => gl3 && (!version.es || has("GL_EXT_color_buffer_float")),
        };
        // A context cannot go without what it has no alternative to.
        let required =
            |feature| feature == Feature::CoreFramebuffers || (feature == Feature::VertexArrays && core);
        let features: Vec<_> = Feature::ALL
            .into_iter()
            .filter(|&f| offered(f) && (required(f) || !without.contains(&f)))
            .collect();
        let limit = |name| {
            get(name).min(if features.contains(&Feature::LargeTextures) { u32::MAX } else { SMALL_TEXTURE })
        };
        let amount = |feature, name, most| if features.contains(&feature) { get(name).min(most) } else { 1 };
        let clips = !version.es || has("GL_EXT_clip_cull_distance") || has("GL_APPLE_clip_distance");
        Ok(Self {
            clip_distances: if clips { get(glow::MAX_CLIP_DISTANCES) } else { 0 },
            max_texture: limit(glow::MAX_TEXTURE_SIZE),
            max_face: limit(glow::MAX_CUBE_MAP_TEXTURE_SIZE),
            max_target: limit(glow::MAX_RENDERBUFFER_SIZE).min(limit(glow::MAX_TEXTURE_SIZE)),
            samples: amount(Feature::Multisampling, glow::MAX_SAMPLES, MOST_SAMPLES),
            anisotropy: amount(
                Feature::Anisotropy,
                glow::MAX_TEXTURE_MAX_ANISOTROPY,
                if class == Class::Modern { MODERN_ANISOTROPY } else { LEGACY_ANISOTROPY },
            ),
            renderer,
            version_text,
            version,
            compatibility,
            class,
            extensions,
            features,
        })
    }

    /// Whether skycube uses `feature` on this context.
    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// Whether the context advertises the extension `name`.
    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|extension| extension == name)
    }

    /// Whether this is anything but OpenGL ES 2, which lacks much that OpenGL 2.1 and ES 3 share.
    pub(crate) fn beyond_es2(&self) -> bool {
        self.version.at_least((2, 1), (3, 0))
    }

    /// Whether llvmpipe itself compiles our shaders. A layer over it, such as ANGLE, has limits of its own.
    pub(super) fn is_llvmpipe(&self) -> bool {
        self.renderer.starts_with("llvmpipe")
    }

    /// Whether reading and drawing have a framebuffer binding each, and one can be copied to the other.
    pub(crate) fn blits(&self) -> bool {
        self.beyond_es2() && self.has(Feature::CoreFramebuffers)
    }
}

impl fmt::Display for Caps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = |name: &str, value: &dyn fmt::Display| writeln!(f, "{name:<19}{value}");
        line("renderer", &self.renderer)?;
        line("version", &self.version_text)?;
        line("class", &format!("{:?}", self.class).to_lowercase())?;
        line("shaders", &super::source::dialect(self).0)?;
        line("max texture", &self.max_texture)?;
        line("max cube face", &self.max_face)?;
        line("max framebuffer", &self.max_target)?;
        line("samples", &self.samples)?;
        line("anisotropy", &self.anisotropy)?;
        Feature::ALL.into_iter().try_for_each(|feature| {
            let [topic, with, without] = feature.paths();
            line(topic, if self.has(feature) { &with } else { &without })
        })
    }
}
