//! Makes one GLSL 1.20 source compile, and run well, on any context.

use super::{Caps, Feature, Source};

/// The GLSL dialect's name and its `#version`.
pub(super) fn dialect(caps: &Caps) -> (&'static str, &'static str) {
    match caps.version.number {
        _ if caps.version.es => ("GLSL ES 1.00", "100"),
        _ if caps.compatibility => ("GLSL 1.20", "120"),
        (3, 1) => ("GLSL 1.40", "140"),
        _ => ("GLSL 1.50", "150"),
    }
}

/// The text of one stage of `shader`.
pub(crate) fn stage(caps: &Caps, shader: &Source, fragment: bool) -> String {
    let defines: String = shader.defines.iter().map(|define| format!("#define {define}\n")).collect();
    let body = if caps.is_llvmpipe() {
        relayed(shader.files, fragment, is_core(caps))
    } else {
        shader.files.concat()
    };
    prefix(caps, fragment) + &defines + &body
}

fn is_core(caps: &Caps) -> bool {
    !caps.version.es && !caps.compatibility
}

/// What makes a GLSL 1.20 source compile as one stage on this context.
fn prefix(caps: &Caps, fragment: bool) -> String {
    let core = is_core(caps);
    let mut lines = vec![if fragment { "#define FRAGMENT" } else { "#define VERTEX" }];
    if caps.has(Feature::Anisotropy) {
        lines.push("#define HAS_ANISOTROPY");
    }
    if caps.has(Feature::TextureLod) {
        lines.push("#define HAS_LOD");
    }
    if fragment && caps.has(Feature::TextureLod) {
        lines.push(match (core, caps.version.es) {
            (true, _) => "#define CUBE_LOD textureLod\n#define FLAT_LOD textureLod",
            (_, true) => "#extension GL_EXT_shader_texture_lod : require\n#define CUBE_LOD textureCubeLodEXT\n#define FLAT_LOD texture2DLodEXT",
            _ => "#extension GL_ARB_shader_texture_lod : require\n#define CUBE_LOD textureCubeLod\n#define FLAT_LOD texture2DLod",
        });
    }
    if fragment && caps.version.es {
        // Image coordinates need more than mediump's ten bits. ES 2.0 makes highp optional here.
        lines.push("#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n#else\nprecision mediump float;\n#endif");
    }
    lines.push(match (core, fragment) {
        (true, false) => "#define attribute in\n#define varying out",
        (true, true) => {
            "#define varying in\n#define texture2D texture\n#define texture2DProj textureProj\n\
             #define textureCube texture\nout vec4 o_colour;"
        }
        (false, _) => "#define o_colour gl_FragColor",
    });
    format!("#version {}\n{}\n", dialect(caps).1, lines.join("\n"))
}

/// The type and the names of the uniforms that `line` declares, if it declares any.
pub(super) fn declared_on(line: &str) -> Option<(&str, impl Iterator<Item = &str>)> {
    let (kind, names) = line.strip_prefix("uniform ")?.trim_end_matches(';').split_once(' ')?;
    Some((kind, names.split(", ")))
}

/// The sources with each uniform under `#ifdef FRAGMENT` or `LIGHTS` passed down from the vertex shader as a varying.
///
/// llvmpipe bounds-checks every component of a uniform for every eight pixels, which took a quarter of a lit
/// update. It reads a varying with no check, and a flat one with no arithmetic.
/// Other renderers may have as few as eight varyings.
fn relayed(sources: &[&str], fragment: bool, has_flat: bool) -> String {
    let varying = if has_flat { "flat varying" } else { "varying" };
    let mut declarations = String::new();
    let mut copies = String::new();
    let mut body = String::new();
    for source in sources {
        let mut in_fragment = false;
        for line in source.lines() {
            in_fragment |= ["#ifdef FRAGMENT", "#ifdef LIGHTS"].contains(&line);
            match declared_on(line) {
                Some((kind, names)) if in_fragment && !kind.starts_with("sampler") => {
                    for name in names {
                        let own = if fragment {
                            format!("#define {name} relayed_{name}")
                        } else {
                            format!("uniform {kind} {name};")
                        };
                        declarations += &format!("{varying} {kind} relayed_{name};\n{own}\n");
                        copies += &format!("relayed_{name} = {name};\n");
                    }
                }
                _ => body.extend([line, "\n"]),
            }
        }
    }
    if fragment {
        declarations + &body
    } else {
        format!(
            "{declarations}#define main own_main\n{body}#undef main\nvoid main() {{\nown_main();\n{copies}}}\n"
        )
    }
}
