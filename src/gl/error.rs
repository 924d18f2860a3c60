//! What can go wrong in OpenGL.

/// A failure of the driver, or a request that is beyond it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GlError {
    /// The loader found no context to ask.
    #[error("no OpenGL context is current on this thread")]
    NoContext,
    /// The context is too old, or has no framebuffer objects.
    #[error(
        "found {found}, but skycube needs OpenGL 2.1 with framebuffer objects, or OpenGL ES 2.0; install \
         the GPU's driver, or Mesa's software renderer on a remote desktop or virtual machine"
    )]
    Unsupported {
        /// The context's version and renderer.
        found: String,
    },
    /// A size is above the GPU's limit.
    #[error("{what} {size} is above this GPU's limit of {limit}")]
    TooLarge {
        /// What was asked for.
        what: &'static str,
        /// Its size in pixels.
        size: u32,
        /// The largest size allowed.
        limit: u32,
    },
    /// A half-float cube map was asked of a context that has none.
    #[error(
        "an HDR cube map needs OpenGL 3.0, or OpenGL ES 3.0 with EXT_color_buffer_float; this context gives \
         8-bit ones only"
    )]
    NoHalfFloat,
    /// Clouds with volume were asked of a context that cannot draw them.
    #[error(
        "clouds with volume need OpenGL 3.0, or OpenGL ES 3.0 with EXT_shader_texture_lod; set volume to auto or off"
    )]
    NoVolume,
    /// The driver could not make an object.
    #[error("the GPU could not allocate {what} ({cause}); try a smaller size")]
    Allocation {
        /// What was asked for.
        what: &'static str,
        /// The driver's answer.
        cause: String,
    },
    /// The driver will not draw into a framebuffer.
    #[error("the GPU cannot draw into a {0}×{1} framebuffer (status {2:#x}); try a smaller size")]
    Incomplete(u32, u32, u32),
    /// The framebuffer that the host has bound cannot be drawn into.
    #[error("the framebuffer that is bound is incomplete (status {0:#x})")]
    HostIncomplete(u32),
    /// The driver drops a draw, as old ones do when its target and textures do not fit in video memory.
    #[error(
        "this GPU has too little video memory for the {megabytes} MB that one draw needs, and would draw \
         nothing; try a smaller size"
    )]
    NotDrawn {
        /// The size of the draw's target and textures.
        megabytes: usize,
    },
    /// A shader did not compile.
    #[error("the {0} shader did not compile: {1}")]
    Compile(&'static str, String),
    /// A shader did not link.
    #[error("the {0} shader did not link: {1}")]
    Link(&'static str, String),
    /// A shader has a uniform for which skycube has no value of that type.
    #[error("the {0} shader's uniform {1} matches no field of its struct")]
    Uniform(&'static str, String),
    /// `glGetError` reported something.
    #[error("OpenGL reported error {0:#x}{cause}", cause = if *.0 == glow::OUT_OF_MEMORY { " (out of memory)" } else { "" })]
    Reported(u32),
}
