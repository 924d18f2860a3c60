//! Every shader variant, as each kind of context gets it, through Khronos's reference compiler.

use crate::gl::{Caps, Feature, Source, stage};
use crate::sky::ShaderInputs;
use crate::suite::support::glsl::preprocess;
use crate::suite::support::program::Folder;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A `GL_VERSION` for each dialect: 1.20, 1.40, 1.50 and ES 1.00.
const VERSIONS: [&str; 4] = ["3.0", "3.1", "3.3", "OpenGL ES 3.0"];
/// llvmpipe gets a text of its own.
const RENDERERS: [&str; 2] = ["A GPU", "llvmpipe"];

/// The functions that a host puts in its own shaders.
const HOST: Source = Source {
    name: "host",
    files: &[
        "#ifdef VERTEX\n",
        ShaderInputs::GLSL_VERTEX,
        "void main() { gl_Position = vec4(0.0); }\n#else\n",
        ShaderInputs::GLSL_FRAGMENT,
        "void main() { o_colour = vec4(0.0); }\n#endif\n",
    ],
    defines: &[],
};

fn context(version: &str, renderer: &str, without: &[Feature]) -> Caps {
    let lod = if version.contains("ES") { "GL_EXT_shader_texture_lod" } else { "GL_ARB_shader_texture_lod" };
    let extensions = vec![lod.into(), "GL_EXT_texture_filter_anisotropic".into()];
    let get = |name| if name == glow::CONTEXT_PROFILE_MASK { glow::CONTEXT_CORE_PROFILE_BIT } else { 8192 };
    Caps::decide(version.into(), renderer.into(), extensions, get, without).unwrap()
}

fn stages(caps: &Caps, source: &Source) -> [String; 2] {
    [false, true].map(|fragment| stage(caps, source, fragment))
}

/// Whether it must choose a mip level, as clouds with volume do. It is then not used on a context that cannot.
fn needs_lod(caps: &Caps, source: &Source) -> bool {
    let (_, code) = preprocess(&stage(caps, source, true));
    code.contains("CUBE_LOD") || code.contains("FLAT_LOD")
}

/// What glslang says against compiling and linking the two stages.
fn complaint([vertex, fragment]: &[String; 2]) -> Option<String> {
    let folder = Folder::new();
    std::fs::write(folder.path("stage.vert"), vertex).unwrap();
    std::fs::write(folder.path("stage.frag"), fragment).unwrap();
    let run = folder.program("glslangValidator").args(["-l", "stage.vert", "stage.frag"]).output().unwrap();
    let report = String::from_utf8_lossy(&run.stdout).into_owned();
    (!run.status.success() || report.contains("WARNING")).then_some(report)
}

#[test]
#[ignore = "needs glslang: .ci/glslang.sh runs it"]
fn every_variant_is_valid_in_every_dialect() {
    let sources: Vec<_> = inventory::iter::<Source>.into_iter().chain([&HOST]).collect();
    let entries = std::fs::read_dir("shaders").unwrap().map(|entry| entry.unwrap().path());
    for file in entries.filter(|path| path.is_file()) {
        let is_main_of =
            |source: &&Source| source.name.split(' ').next() == file.file_stem().unwrap().to_str();
        assert!(sources.iter().any(is_main_of), "no variant of {} was found", file.display());
    }

    let mut programs = BTreeMap::new();
    for version in VERSIONS {
        for renderer in RENDERERS {
            let [full, lacking] =
                [&[][..], &[Feature::TextureLod]].map(|off| context(version, renderer, off));
            for source in &sources {
                let what = format!("{} on {renderer}, {version}", source.name);
                if !needs_lod(&lacking, source) {
                    programs.insert(stages(&lacking, source), format!("{what}, without texture-lod"));
                }
                programs.insert(stages(&full, source), what);
            }
        }
    }
    let complaints: Vec<_> = programs
        .par_iter()
        .filter_map(|(texts, what)| Some(format!("{what}:\n{}", complaint(texts)?)))
        .collect();
    eprintln!("{} variants make {} programs", sources.len(), programs.len());
    assert!(complaints.is_empty(), "{}", complaints.concat());
}

#[test]
#[ignore = "needs glslang: .ci/glslang.sh runs it"]
fn what_only_one_dialect_forbids_is_caught() {
    const INTEGER_AS_FLOAT: Source =
        Source { name: "integer as float", files: &["void main() { float one = 1; }\n"], defines: &[] };
    let refused = VERSIONS
        .map(|version| complaint(&stages(&context(version, "A GPU", &[]), &INTEGER_AS_FLOAT)).is_some());
    assert_eq!(refused, [false, false, false, true]);
}
