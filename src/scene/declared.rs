//! The scene's tables of settings.

use super::{Camera, Compare, Material, Object, Sea, Settings, Shape, Source, Split, Travel};
use crate::setting::{Bearing, Choice, Declared, Field, Flag, Setting};

impl Declared for Settings {
    const SETTINGS: &[Setting<Self>] = &[
        Setting { key: "sky", help: "", flag: None, field: |all| Field::Group(&mut all.sky) },
        Setting { key: "viewer", help: "", flag: None, field: |all| Field::Group(&mut all.viewer) },
        Setting { key: "travel", help: "", flag: None, field: |all| Field::Group(&mut all.travel) },
        Setting { key: "camera", help: "", flag: None, field: |all| Field::Group(&mut all.camera) },
        Setting { key: "sea", help: "", flag: None, field: |all| Field::Group(&mut all.sea) },
        Setting { key: "compare", help: "", flag: None, field: |all| Field::Group(&mut all.compare) },
        Setting {
            key: "objects",
            help: "How many objects keep you company",
            flag: None,
            field: |all| Field::List(&mut all.objects, Self::OBJECTS),
        },
    ];
}

impl Declared for Travel {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "speed",
            help: "Of W, A, S and D, and of the cruise. The wheel sets it too",
            flag: None,
            field: |travel| Field::Number(&mut travel.speed, Self::SPEED),
        },
        Setting {
            key: "velocity",
            help: "Cruise east and north, in the window and between frames",
            flag: Flag::new("velocity", Bearing::LitSky),
            field: |travel| Field::Pair(&mut travel.velocity, Self::VELOCITY),
        },
        Setting {
            key: "paused",
            help: "Stop the wind, the waves and the cruise (P)",
            flag: None,
            field: |travel| Field::Switch(&mut travel.paused),
        },
    ];
}

impl Declared for Camera {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "yaw",
            help: "Clockwise from north",
            flag: None,
            field: |camera| Field::Number(&mut camera.yaw, Self::YAW),
        },
        Setting {
            key: "pitch",
            help: "Above the horizon",
            flag: None,
            field: |camera| Field::Number(&mut camera.pitch, Self::PITCH),
        },
        Setting {
            key: "fov",
            help: "From the bottom of the picture to the top",
            flag: None,
            field: |camera| Field::Number(&mut camera.fov, Self::FOV),
        },
    ];
}

impl Declared for Sea {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "shown",
            help: "Without the sea, the lower half of the cube map shows",
            flag: None,
            field: |sea| Field::Switch(&mut sea.shown),
        },
        Setting {
            key: "waves",
            help: "The sea, from a mirror to rough",
            flag: Flag::new("waves", Bearing::Scene),
            field: |sea| Field::Number(&mut sea.waves, Self::WAVES),
        },
    ];
}

impl Declared for Compare {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "paint",
            help: "What the mapping carries onto the cube: the clouds, squares half a cloud height wide that \
                   show stretching, or the first layer's error as a heat map",
            flag: Flag::new("paint", Bearing::LitSky),
            field: |compare| Field::Choice(&mut compare.paint),
        },
        Setting {
            key: "mesh",
            help: "Draw the first layer's mesh and keypoints over the sky",
            flag: Flag::new("show-mesh", Bearing::Scene),
            field: |compare| Field::Switch(&mut compare.mesh),
        },
        Setting {
            key: "split",
            help: "Two skies side by side, reflections included. Drag the line between them",
            flag: None,
            field: |compare| Field::Optional(&mut compare.split),
        },
        Setting {
            key: "frozen",
            help: "",
            flag: None,
            field: |compare| Field::Optional(&mut compare.frozen),
        },
    ];
}

impl Declared for Split {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "left",
            help: "Static is a classic sky box, drawn where you are when you choose it",
            flag: None,
            field: |split| Field::Choice(&mut split.left),
        },
        Setting {
            key: "right",
            help: "The sky to compare with",
            flag: None,
            field: |split| Field::Choice(&mut split.right),
        },
        Setting {
            key: "at",
            help: "Where the two meet, as a part of the width",
            flag: None,
            field: |split| Field::Number(&mut split.at, Self::AT),
        },
    ];
}

impl Declared for Object {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "shape",
            help: "A ball, a ring, or twenty flat faces",
            flag: None,
            field: |object| Field::Choice(&mut object.shape),
        },
        Setting {
            key: "material",
            help: "Metal reflects the cube map, and glass refracts it too",
            flag: None,
            field: |object| Field::Choice(&mut object.material),
        },
        Setting {
            key: "tint",
            help: "Multiplies the material's own colour",
            flag: None,
            field: |object| Field::Colour(&mut object.tint),
        },
        Setting {
            key: "roughness",
            help: "From polished to matt",
            flag: None,
            field: |object| Field::Number(&mut object.roughness, Self::ROUGHNESS),
        },
        Setting {
            key: "ior",
            help: "The index of refraction of glass. Water has 1.33, glass 1.5 and diamond 2.42",
            flag: None,
            field: |object| Field::Number(&mut object.ior, Self::IOR),
        },
    ];
}

impl Choice for Source {
    const NAMED: &[(Self, &str)] = &[
        (Self::Static, "static"),
        (Self::Paper, "paper"),
        (Self::Adaptive, "adaptive"),
        (Self::Exact, "exact"),
    ];
}

impl Choice for Shape {
    const NAMED: &[(Self, &str)] =
        &[(Self::Sphere, "sphere"), (Self::Torus, "torus"), (Self::Icosahedron, "icosahedron")];
}

impl Choice for Material {
    const NAMED: &[(Self, &str)] =
        &[(Self::Chrome, "chrome"), (Self::Gold, "gold"), (Self::Copper, "copper"), (Self::Glass, "glass")];
}
