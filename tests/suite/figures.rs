//! The figures and their page.

use crate::suite::support::pictures::{detailed, psnr};
use crate::suite::support::program::{Folder, succeeded};
use image::imageops::{self, FilterType};

const FIGURES: [&str; 10] =
    ["accuracy", "equations", "fig1", "fig2", "fig3", "fig4", "fig5", "fig6", "meshes", "tradeoff"];

fn text(folder: &Folder, name: &str) -> String {
    std::fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn figures_show_the_users_sky_and_keep_its_name_as_text() {
    let folder = Folder::new();
    let name = "<img src=x onerror=alert(1)>&{errors}.png";
    detailed(200, 100).save(folder.path(name)).unwrap();
    succeeded(folder.command("figures --size 128 -o own --sky").arg(name).output().unwrap());
    folder.run("figures --size 128 -o built-in");

    let mut names: Vec<_> =
        FIGURES.iter().flat_map(|name| [format!("{name}.png"), format!("{name}.svg")]).collect();
    names.push("index.html".into());
    names.sort();
    assert_eq!(folder.list("own"), names);

    let page = text(&folder, "own/index.html");
    assert!(
        page.contains("&lt;img src=x onerror=alert(1)&gt;&amp;{errors}.png") && !page.contains("<img src=x")
    );
    assert!(page.contains("reconstructed") && page.contains("23.1°") && !page.contains("http"));
    assert!(page.contains("<td>62×"), "a gain of 62.7 is rounded down");
    for name in FIGURES {
        assert!(
            page.contains(&format!("src=\"{name}.png\"")) && page.contains(&format!("href=\"{name}.svg\""))
        );
    }
    // The figure of times differs from run to run.
    for name in FIGURES.into_iter().filter(|&name| name != "tradeoff") {
        let uses_the_image = ["fig1", "fig2", "fig3", "fig4", "fig6"].contains(&name);
        let [own, built_in] = ["own", "built-in"].map(|sky| folder.picture(&format!("{sky}/{name}.png")));
        assert_eq!(own != built_in, uses_the_image, "{name}");
        let [own, built_in] = ["own", "built-in"].map(|sky| text(&folder, &format!("{sky}/{name}.svg")));
        assert_eq!(own != built_in, uses_the_image, "{name}");
    }
}

#[test]
fn an_svg_has_text_and_lines_follows_the_mesh_and_is_ours_until_edited() {
    let folder = Folder::new();
    folder.run("figures --size 16 -o out");
    let paper = text(&folder, "out/fig5.svg");
    assert!(paper.contains("25 keypoints") && paper.contains("z = 1/3"));
    assert!(paper.contains("<path") && !paper.contains("<image"));
    let unfolded = text(&folder, "out/fig1.svg");
    assert!(unfolded.contains("+z up") && unfolded.contains("+y north"));
    assert_eq!(unfolded.matches("data:image/png;base64,").count(), 6);

    let before = ["fig1", "fig5", "meshes"].map(|name| (name, folder.picture(&format!("out/{name}.png"))));
    folder.run("figures --size 16 --density 4 --middle-row 0 --top-diagonals diamond -o out");
    let changed = text(&folder, "out/fig5.svg");
    assert!(
        changed.contains("89 keypoints") && changed.contains("32 triangles") && changed.contains("z = 0")
    );
    for (name, picture) in before {
        assert!(folder.picture(&format!("out/{name}.png")) != picture, "{name}");
    }
    let page = text(&folder, "out/index.html");
    assert!(page.contains("<td>diamond") && !page.contains("23.1°"));

    // An editor writes its own declaration first.
    std::fs::write(folder.path("out/fig5.svg"), format!("<?xml version=\"1.0\"?>\n{paper}")).unwrap();
    folder.refuses("figures --size 16 -o out", "fig5.svg: it is not marked as skycube's own");
}

#[test]
fn a_larger_scale_gives_the_same_figures_with_more_detail() {
    let folder = Folder::new();
    for scale in ["0", "4.5", "nan", "-1"] {
        folder.refuses(&format!("figures --scale {scale} -o out"), "scale must be from 0.5 to 4");
    }
    folder.run("figures -o small");
    folder.run("figures --scale 2 -o large");
    assert!(text(&folder, "large/index.html").contains("768 pixels"));
    for name in FIGURES {
        let small = folder.picture(&format!("small/{name}.png"));
        let large = folder.picture(&format!("large/{name}.png"));
        assert_eq!(large.dimensions(), (2 * small.width(), 2 * small.height()), "{name}");
        let halved = imageops::resize(&large, small.width(), small.height(), FilterType::Triangle);
        assert!(name == "tradeoff" || psnr(&halved, &small) > 22.0, "{name}: {}", psnr(&halved, &small));
    }
}
