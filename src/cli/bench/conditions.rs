//! The settings that a benchmark ran with, as JSON.

use crate::mapping::Mapping;
use crate::scene::Settings;
use crate::setting::{Auto, Field, Group, Ratio};
use crate::sky::{MeshChoice, SkySettings};
use serde_json::{Value, json};

/// The sky's settings under their keys in a scene file, with the face size and the density worked out. The
/// mapping and density are those of `update-lit`, and `update` holds those of the plain update.
pub fn describe(settings: &Settings, face_size: u32) -> Value {
    let mut sky = SkySettings { size: Auto::Fixed(face_size), ..settings.sky.clone() };
    let layer = sky.first_layer();
    let altitude = settings.viewer.altitude;
    let plain = SkySettings { plain: true, ..sky.clone() };
    let update = MeshChoice { mapping: Mapping::default(), ..plain.mesh_choice(&layer, altitude) };

    let mut all = table(&mut sky);
    all["density"] = sky.mesh_choice(&layer, altitude).density().into();
    all["image"] = layer.image.to_string().into();
    all["viewer"] = table(&mut settings.viewer.clone());
    all["update"] = json!({ "mapping": update.mapping.name(), "density": update.density() });
    all
}

fn table(group: &mut dyn Group) -> Value {
    let mut object = json!({});
    for index in 0..group.count() {
        let entry = group.entry(index);
        object[entry.about.key] = value(entry.field);
    }
    object
}

fn value(field: Field) -> Value {
    match field {
        Field::Group(group) => table(group),
        Field::List(list, _) | Field::Optional(list) => {
            (0..list.count()).map(|index| table(list.item(index))).collect()
        }
        Field::Pair(pair, _) | Field::Place(pair, ..) => json!([pair.x, pair.y]),
        Field::Ratio(Ratio::Fixed(ratio), _) => json!(ratio),
        Field::File(_) => field.text().into(),
        // Numbers and switches are spelt as in JSON, and the rest are names.
        _ => field.text().parse().unwrap_or_else(|_| field.text().into()),
    }
}
