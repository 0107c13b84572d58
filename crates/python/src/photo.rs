//! Reads a position from a picture of a table.

use std::fs::File;
use std::path::PathBuf;

use cueframe_formats::game::game_named;
use cueframe_formats::photo::{self, read_picture};
use cueframe_formats::tracks::flags;
use cueframe_formats::{At, Problem};
use cueframe_physics::DVec3;
use cueframe_vision::Picture;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::{Error, Result, message};
use crate::scene::Scene;
use crate::text::written;
use crate::threads::unlocked;

/// A picture as Python hands it over.
#[derive(FromPyObject)]
enum Source {
    /// The content of a file.
    Encoded(PyBackedBytes),
    /// A width, a height, and rows of red, green and blue bytes.
    Pixels(u32, u32, PyBackedBytes),
    Path(PathBuf),
}

impl Source {
    /// What messages call it.
    fn name(&self) -> String {
        match self {
            Self::Encoded(_) | Self::Pixels(..) => "picture".to_owned(),
            Self::Path(path) => path.display().to_string(),
        }
    }

    fn open(&self) -> Result<Picture> {
        let picture = match self {
            Self::Encoded(bytes) => Picture::decode(bytes).map_err(Problem::from),
            Self::Pixels(width, height, rgb) => {
                Picture::from_rgb(*width, *height, rgb).map_err(Problem::from)
            }
            Self::Path(path) => {
                read_picture(File::open(path).map_err(|error| Error::of_path(path, &error))?)
            }
        };
        picture.map_err(|problem| Error::in_file(&self.name(), problem))
    }
}

#[pyclass(frozen, module = "cueframe._native")]
pub(crate) struct Photo {
    photo: photo::Photo,
    name: String,
}

#[pymethods]
impl Photo {
    /// Reads `source` as a picture of the table of `bare`.
    #[new]
    fn new(
        py: Python<'_>,
        source: Source,
        bare: &Scene,
        game: Option<&str>,
        corners: Option<&str>,
    ) -> Result<Self> {
        let family = game.map(game_named).transpose().at("game")?.map(|game| game.family());
        let corners = corners.map(flags::corners).transpose();
        let corners = corners.map_err(|_| Error::argument("corners", "expected four (u, v)"))?;
        let name = source.name();
        let photo = unlocked(py, || {
            photo::Photo::read(&source.open()?, &bare.0.table, family, corners)
                .map_err(|problem| Error::in_file(&name, problem))
        })?;
        Ok(Self { photo, name })
    }

    fn scene(&self) -> Scene {
        Scene::new(self.photo.scene.clone())
    }

    /// The answer of `cueframe photo`.
    fn json(&self) -> Result<String> {
        written(|out| self.photo.write(out, None))
    }

    fn doubts(&self) -> Vec<String> {
        self.photo.doubts().into_iter().map(|doubt| message(&self.name, doubt)).collect()
    }

    /// The pixel of each point of table space, which is NaN behind the camera.
    fn project(&self, points: Vec<[f64; 3]>) -> Vec<[f64; 2]> {
        let pixel =
            |point| self.photo.project(DVec3::from(point)).map_or([f64::NAN; 2], Into::into);
        points.into_iter().map(pixel).collect()
    }
}
