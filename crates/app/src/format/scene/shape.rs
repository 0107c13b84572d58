//! A shape with its pose, as props, parts of unions and queries give it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use cueframe_physics::{Placed, Props, Shape, ShapeError};
use glam::{DQuat, DVec3, EulerRot};

use crate::format::json::{Field, Slot};
use crate::format::obj;
use crate::format::problem::{Problem, quoted};

/// The keys of every shape.
const COMMON: [&str; 4] = ["shape", "pos", "rotation", "scale"];

/// Each kind of shape, with its own keys.
const KINDS: [(&str, &[&str]); 8] = [
    ("box", &["size"]),
    ("sphere", &["radius"]),
    ("cylinder", &["radius", "height"]),
    ("capsule", &["radius", "height"]),
    ("convex", &["points", "file"]),
    ("mesh", &["points", "triangles", "file"]),
    ("heightfield", &["size", "heights"]),
    ("union", &["parts"]),
];

/// OBJ files kept from one scene to the next.
const MOST_KEPT: usize = 8;

/// Reads shapes, remembering the OBJ files that they name.
#[derive(Clone)]
pub(in crate::format) struct ShapeReader {
    folder: Option<PathBuf>,
    files: HashMap<String, Result<Arc<obj::Mesh>, String>>,
    /// Triangles that files have brought into this scene.
    loaded: usize,
}

impl ShapeReader {
    /// OBJ files are sought from `folder`; without one, none may be named.
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, files: HashMap::new(), loaded: 0 }
    }

    /// Starts the count of what files bring in, and forgets them if the last scene used many.
    pub(super) fn begin_scene(&mut self) {
        self.loaded = 0;
        if self.files.len() > MOST_KEPT {
            self.files.clear();
        }
    }

    /// Reads an object that may also have the keys `others`. Without `pos` it is at the origin.
    pub(in crate::format) fn read(
        &mut self,
        object: Field,
        others: &[&str],
    ) -> Result<Placed, Problem> {
        if !object.is_object() {
            return Err(object.expected("an object in { }"));
        }
        let Some(kind) = object.slot("shape").optional() else {
            // A misspelt `shape` is better named than reported missing.
            let all = KINDS.iter().flat_map(|(_, keys)| keys.iter()).chain(&COMMON).chain(others);
            object.allow_only(&all.copied().collect::<Vec<_>>())?;
            return Err(object.problem("`shape` is missing"));
        };
        let (kind, keys) = kind.choice("shape", &KINDS, |(name, _)| name)?;
        object.allow_only(&[&COMMON, keys, others].concat())?;

        let given = |key| object.slot(key).optional();
        let position = given("pos").map_or(Ok(DVec3::ZERO), point)?;
        let scale = given("scale").map_or(Ok(DVec3::ONE), scale)?;
        let rotation = given("rotation").map_or(Ok(DQuat::IDENTITY), rotation)?;
        Ok(Placed::new(self.shape(kind, object)?, position).rotated(rotation).scaled(scale))
    }

    fn shape(&mut self, kind: &str, object: Field) -> Result<Shape, Problem> {
        let field = |key| object.slot(key).required();
        let number = |key| field(key)?.number();
        if let Some(file) = object.slot("file").optional() {
            let obj::Mesh { points, triangles } = self.load(file, object)?;
            return Ok(if kind == "convex" {
                Shape::Convex { points }
            } else {
                Shape::Mesh { points, triangles }
            });
        }
        Ok(match kind {
            "box" => Shape::Box { size: point(field("size")?)? },
            "sphere" => Shape::Sphere { radius: number("radius")? },
            "cylinder" => Shape::Cylinder { radius: number("radius")?, height: number("height")? },
            "capsule" => Shape::Capsule { radius: number("radius")?, height: number("height")? },
            "convex" => Shape::Convex { points: each(object.slot("points"), point)? },
            "mesh" => Shape::Mesh {
                points: each(object.slot("points"), point)?,
                triangles: each(object.slot("triangles"), triangle)?,
            },
            "heightfield" => Shape::Heightfield {
                size: field("size")?.numbers("[x, z]")?.into(),
                heights: each(object.slot("heights"), |row| {
                    row.items()?.map(Field::number).collect()
                })?,
            },
            _ => Shape::Union { parts: each(object.slot("parts"), |part| self.read(part, &[]))? },
        })
    }

    fn load(&mut self, file: Field, object: Field) -> Result<obj::Mesh, Problem> {
        if let Some(key) =
            ["points", "triangles"].into_iter().find(|&key| object.slot(key).optional().is_some())
        {
            return Err(
                file.problem(format_args!("give either `file` or {}, not both", quoted(key)))
            );
        }
        let Some(folder) = &self.folder else {
            return Err(file.problem("a saved shape holds its own points, and names no file"));
        };
        let name = file.text()?;
        let mesh = self.files.get(name).cloned().unwrap_or_else(|| {
            // A scene saved on Windows may have its slashes either way.
            let path = folder.join(name.replace('\\', "/"));
            let mesh = obj::load(&path).map(Arc::new);
            let mesh = mesh.map_err(|problem| problem.in_file(&path.to_string_lossy()));
            self.files.insert(name.to_owned(), mesh.clone());
            mesh
        });
        let mesh = mesh.map_err(|cause| file.problem(cause))?;
        // A short scene could otherwise name one large file until memory ran out.
        self.loaded += mesh.triangles.len().max(mesh.points.len() / 3);
        if self.loaded > Props::MAX_TRIANGLES {
            return Err(file.problem(ShapeError::TooManyTriangles));
        }
        Ok(Arc::unwrap_or_clone(mesh))
    }
}

fn each<T>(list: Slot, read: impl FnMut(Field) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
    list.required()?.items()?.map(read).collect()
}

pub(in crate::format) fn point(field: Field) -> Result<DVec3, Problem> {
    field.numbers("[x, y, z]").map(DVec3::from)
}

fn triangle(field: Field) -> Result<[u32; 3], Problem> {
    const WANTED: &str = "three whole numbers that count points from 0";
    let numbers: [f64; 3] = field.numbers(WANTED)?;
    let indices = numbers.map(|number| number as u32);
    if indices.map(f64::from) == numbers {
        Ok(indices)
    } else {
        Err(field.problem(format_args!("expected {WANTED}")))
    }
}

fn scale(field: Field) -> Result<DVec3, Problem> {
    match field.length() {
        Some(_) => field.numbers("one factor or [x, y, z]").map(DVec3::from),
        None => field.number().map(DVec3::splat),
    }
}

fn rotation(field: Field) -> Result<DQuat, Problem> {
    let radians = |degrees: f64| (degrees % 360.0).to_radians();
    match field.length() {
        None => Ok(DQuat::from_rotation_y(radians(field.number()?))),
        Some(3) => {
            let [x, y, z] = field.numbers("")?.map(radians);
            Ok(DQuat::from_euler(EulerRot::XYZEx, x, y, z))
        }
        Some(_) => {
            let wanted = "degrees about Y, degrees about [x, y, z], or a quaternion [x, y, z, w]";
            field.numbers(wanted).map(DQuat::from_array)
        }
    }
}
