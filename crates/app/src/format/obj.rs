//! Wavefront OBJ files: their points and faces, and nothing else.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use cueframe_physics::{Props, ShapeError};
use glam::DVec3;

use super::problem::{Problem, quoted};
use super::text::decode;

const MOST_BYTES: u64 = 256 << 20;

/// A face with more corners than this is refused; splitting it takes their number squared.
const MOST_CORNERS: usize = 1024;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Mesh {
    pub(super) points: Vec<DVec3>,
    pub(super) triangles: Vec<[u32; 3]>,
}

pub(super) fn load(path: &Path) -> Result<Mesh, Problem> {
    let unreadable = |error| Problem::new(format_args!("cannot read it: {error}"));
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Problem::new("it is not a file"));
    }
    if metadata.len() > MOST_BYTES {
        return Err(Problem::new(format_args!("it is past the limit of {} MiB", MOST_BYTES >> 20)));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(decode)
        .and_then(|mut text| text.read_to_end(&mut bytes))
        .map_err(unreadable)?;
    // Names and comments come in any encoding, and only numbers matter.
    parse(&String::from_utf8_lossy(&bytes))
}

fn parse(text: &str) -> Result<Mesh, Problem> {
    let mut mesh = Mesh::default();
    let mut statement = String::new();
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines.chain([""])) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let continued = line.strip_suffix('\\');
        statement.extend([continued.unwrap_or(line), " "]);
        if continued.is_none() {
            mesh.add(&statement).map_err(|cause| Problem::new(cause).on_line(number))?;
            statement.clear();
        }
    }
    if mesh.points.is_empty() {
        return Err(Problem::new("it has no `v` lines, so it is not an OBJ model"));
    }
    Ok(mesh)
}

impl Mesh {
    fn add(&mut self, statement: &str) -> Result<(), String> {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v") => {
                let mut next = || coordinate(words.next());
                self.points.push(DVec3::new(next()?, next()?, next()?));
                Ok(())
            }
            Some("f") => {
                let corners: Result<Vec<_>, _> =
                    words.take(MOST_CORNERS + 1).map(|word| self.index(word)).collect();
                self.add_face(corners?)
            }
            _ => Ok(()),
        }
    }

    /// `7`, `7/2`, `7//3` and `7/2/3` are the seventh point; `-1` is the last so far.
    fn index(&self, word: &str) -> Result<u32, String> {
        let count = self.points.len() as i64;
        let number = word.split('/').next().and_then(|number| number.parse::<i64>().ok());
        let index = number.map(|number| if number < 0 { count + number } else { number - 1 });
        let index = index.filter(|index| (0..count).contains(index));
        index.map(|index| index as u32).ok_or_else(|| {
            format!(
                "the face uses point {}, but the points before it are 1 to {count}",
                quoted(word)
            )
        })
    }

    /// Splits a face of any outline into triangles, by cutting off one free corner after another.
    fn add_face(&mut self, mut ring: Vec<u32>) -> Result<(), String> {
        if !(3..=MOST_CORNERS).contains(&ring.len()) {
            return Err(format!("a face must have from 3 to {MOST_CORNERS} points"));
        }
        let point = |index: u32| self.points[index as usize];
        let area = |[a, b, c]: [u32; 3]| (point(b) - point(a)).cross(point(c) - point(a));
        let whole: DVec3 = ring[1..].windows(2).map(|edge| area([ring[0], edge[0], edge[1]])).sum();
        let folds = |triangle| area(triangle).dot(whole) < -1e-12 * whole.length_squared();
        let corner = |ring: &[u32], first: usize| [0, 1, 2].map(|n| ring[(first + n) % ring.len()]);

        // Only a corner that points inward can lie within another.
        let corners = (0..ring.len()).map(|first| corner(&ring, first));
        let mut dents: Vec<_> = corners.filter(|&each| folds(each)).map(|[_, b, _]| b).collect();
        let mut first = 0;
        while ring.len() > 3 {
            let is_free = |&first: &usize| {
                let [a, b, c] = corner(&ring, first);
                let is_within = |&dent: &u32| {
                    ![a, b, c].map(point).contains(&point(dent))
                        && ![[a, b, dent], [b, c, dent], [c, a, dent]].into_iter().any(folds)
                };
                !folds([a, b, c]) && !dents.iter().any(is_within)
            };
            let free = (first..ring.len()).chain(0..first).find(is_free);
            first = free.ok_or("the face crosses itself; export the model as triangles")?;
            self.triangles.push(corner(&ring, first));
            let cut = ring.remove((first + 1) % ring.len());
            if let Some(dent) = dents.iter().position(|&dent| dent == cut) {
                dents.swap_remove(dent);
            }
            first = first.min(ring.len() - 1);
        }
        self.triangles.push(corner(&ring, 0));
        if self.triangles.len() > Props::MAX_TRIANGLES {
            return Err(ShapeError::TooManyTriangles.to_string());
        }
        Ok(())
    }
}

fn coordinate(word: Option<&str>) -> Result<f64, String> {
    let word = word.ok_or("a point needs three numbers")?;
    // Some exporters write their locale's decimal comma; spaces separate, so it can be nothing else.
    let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse::<f64>());
    number
        .ok()
        .filter(|number| number.is_finite())
        .ok_or_else(|| format!("{} is not a number", quoted(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: &str = "v 0 0 0\nv 0.5 0 0\nv 0.5 0 1\nv 0 0 1\nf 1 2 3 4\n";

    #[test]
    fn every_way_of_writing_a_square_reads_alike() {
        let want = parse(SQUARE).unwrap();
        assert_eq!(want.triangles, [[0, 1, 2], [0, 2, 3]]);
        for text in [
            SQUARE.replace('\n', "\r\n"),
            SQUARE.replace('\n', "\r"),
            SQUARE.replace(' ', " \t").replace("0.5", "0,5"),
            SQUARE.replace(
                "f 1 2 3 4\n",
                "vn 0 1 0\nusemtl wood\ns off\nf 1/1/1 2//1 \\\n 3/2 4 # top",
            ),
            SQUARE.replace("1 2 3 4", "-4 -3 -2 -1").replace("v 0 0 1", "v 0 0 1e0 0.2 0.4 0.6"),
        ] {
            assert_eq!(parse(&text).as_ref(), Ok(&want), "{text}");
        }
    }

    #[test]
    fn concave_face_is_covered_exactly_from_any_corner_and_either_way_round() {
        let arrow = [[0, 0], [2, 1], [4, 0], [2, 3]];
        let cup = [[0, 0], [1, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
        // A square with a square hole, joined to the outside by a slit.
        let frame =
            [[0, 0], [3, 0], [3, 3], [0, 3], [0, 0], [1, 1], [1, 2], [2, 2], [2, 1], [1, 1]];
        for (outline, area) in [(&arrow[..], 4.0), (&cup, 7.0), (&frame, 8.0)] {
            let points: String = outline.iter().map(|[x, z]| format!("v {x} 0 {z}\n")).collect();
            let mut face: Vec<_> = (1..=outline.len()).map(|index| index.to_string()).collect();
            for turn in 0..2 * face.len() {
                if turn == face.len() {
                    face.reverse();
                }
                face.rotate_left(1);
                let mesh = parse(&format!("{points}f {}", face.join(" "))).unwrap();
                let size = |triangle: &[u32; 3]| {
                    let [a, b, c] = triangle.map(|index| mesh.points[index as usize]);
                    (b - a).cross(c - a).length() / 2.0
                };
                assert_eq!(mesh.triangles.iter().map(size).sum::<f64>(), area, "{face:?}");
            }
        }
    }

    #[test]
    fn fault_names_its_line() {
        for (wrong, word) in [
            ("f 1 2 9", "`9`"),
            ("f 0 1 2", "`0`"),
            ("f 1 2", "from 3"),
            ("v 1 nan 0", "`nan`"),
            ("v 1 2", "three"),
        ] {
            let message = parse(&format!("{SQUARE}{wrong}")).unwrap_err().in_file("a.obj");
            assert!(message.starts_with("a.obj, line 6") && message.contains(word), "{message}");
        }
    }
}
