//! An object's settings.

use crate::setting::{Choice, Control, Declared, Field, Needs, Range, Scale, Section, Setting};
use crate::sky::Colour;

/// One object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// Its shape.
    pub shape: Shape,
    /// What it is made of.
    pub material: Material,
    /// Multiplies the material's own colour.
    pub tint: Colour,
    /// From 0 to 1.
    pub roughness: f64,
    /// The index of refraction, for glass.
    pub ior: f64,
}

impl Default for Object {
    fn default() -> Self {
        Self {
            shape: Shape::Sphere,
            material: Material::Chrome,
            tint: Colour([255; 3]),
            roughness: 0.0,
            ior: 1.5,
        }
    }
}

impl Declared for Object {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "shape",
            name: "shape",
            help: "A ball, a ring, or twenty flat faces",
            flag: None,
            control: Control::within(Section::Object),
            field: |object| Field::Choice(&mut object.shape),
        },
        Setting {
            key: "material",
            name: "material",
            help: "Metal reflects the cube map, and glass refracts it too",
            flag: None,
            control: Control::within(Section::Object),
            field: |object| Field::Choice(&mut object.material),
        },
        Setting {
            key: "tint",
            name: "tint",
            help: "Multiplies the material's own colour",
            flag: None,
            control: Control::within(Section::Object),
            field: |object| Field::Colour(&mut object.tint),
        },
        Setting {
            key: "roughness",
            name: "roughness",
            help: "From polished to matt",
            flag: None,
            control: Control::within(Section::Object),
            field: |object| Field::Number(&mut object.roughness, Range::FRACTION),
        },
        Setting {
            key: "ior",
            name: "index of refraction",
            help: "The index of refraction of glass. Water has 1.33, glass 1.5 and diamond 2.42",
            flag: None,
            control: Control::within(Section::Object)
                .label("Refraction")
                .needs(Needs::Value { key: "material", text: "glass" })
                .scale(Scale { prefix: "n = ", ..Scale::linear(2) }),
            field: |object| Field::Number(&mut object.ior, Range::new(1.0, 2.5, "")),
        },
    ];
}

impl Object {
    /// The objects of the default scene.
    pub(super) fn defaults() -> Vec<Self> {
        let of = |shape, material| Self { shape, material, ..Self::default() };
        vec![
            of(Shape::Torus, Material::Gold),
            of(Shape::Sphere, Material::Chrome),
            of(Shape::Sphere, Material::Glass),
            of(Shape::Icosahedron, Material::Copper),
        ]
    }
}

/// An object's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// A ball
    #[default]
    Sphere,
    /// A ring
    Torus,
    /// Twenty flat mirrors
    Icosahedron,
}

impl Choice for Shape {
    const NAMED: &[(Self, &str)] =
        &[(Self::Sphere, "sphere"), (Self::Torus, "torus"), (Self::Icosahedron, "icosahedron")];
}

/// What an object is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Material {
    /// A perfect mirror
    #[default]
    Chrome,
    /// Yellow metal
    Gold,
    /// Red metal
    Copper,
    /// Refracts and reflects
    Glass,
}

impl Choice for Material {
    const NAMED: &[(Self, &str)] =
        &[(Self::Chrome, "chrome"), (Self::Gold, "gold"), (Self::Copper, "copper"), (Self::Glass, "glass")];
}
