//! Triangles in table space with a tree over them: meshes, heightfields and convex hulls.

use std::sync::OnceLock;

use glam::DVec3;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::{ConvexPolyhedron, TriMesh, Triangle};
use parry3d_f64::transformation::try_convex_hull;

use super::check::{SMALLEST, require};
use super::error::ShapeError;
use super::patches::Patches;
use super::shape::Surface;
use super::solid::RayHit;

#[derive(Debug)]
pub(crate) struct Mesh {
    /// With parry's tree, which serves rays.
    pub(super) triangles: TriMesh,
    pub(super) patches: Patches,
    /// For each triangle kept, its number as the author counts them.
    faces: Vec<u32>,
    /// Whether it encloses a volume. Its triangles then face outward.
    closed: bool,
    /// Set if it is a convex hull.
    pub(super) convex: Option<ConvexPolyhedron>,
    /// Its hull, made when first asked for; `None` if it is flat.
    simplified: OnceLock<Option<Box<Self>>>,
}

impl Mesh {
    /// Drops the triangles that have no area.
    pub(super) fn new(points: Vec<DVec3>, triangles: &[[u32; 3]]) -> Result<Self, ShapeError> {
        let corners = |triangle: &[u32; 3]| triangle.map(|index| points[index as usize]);
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = corners(triangle);
            let longest =
                a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
            (b - a).cross(c - a).length() > 1e-10 * longest
        };
        let (faces, mut kept): (Vec<u32>, Vec<[u32; 3]>) =
            (0..).zip(triangles.iter().copied()).filter(|(_, triangle)| has_area(triangle)).unzip();

        let closed = is_closed(&points, triangles);
        let signed_volume = |triangle| {
            let [a, b, c] = corners(triangle).map(|corner| corner - points[0]);
            a.dot(b.cross(c))
        };
        let volume: f64 = kept.iter().map(signed_volume).sum::<f64>() / 6.0;
        if closed && volume < 0.0 {
            kept.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        // A sheet given with both its sides pairs off its edges too, but encloses nothing.
        let closed = closed && volume.abs() > 1e-15;
        let triangles = TriMesh::new(points, kept).map_err(|_| ShapeError::NoTriangles)?;
        let patches = Patches::new(triangles.triangles().map(|each| [each.a, each.b, each.c]));
        Ok(Self { triangles, patches, faces, closed, convex: None, simplified: OnceLock::new() })
    }

    pub(super) fn hull(points: &[DVec3]) -> Result<Self, ShapeError> {
        require(thickness(points) >= SMALLEST / 2.0, ShapeError::FlatHull)?;
        let (points, triangles) = try_convex_hull(points).map_err(|_| ShapeError::FlatHull)?;
        let mut mesh = Self::new(points.clone(), &triangles)?;
        require(mesh.closed, ShapeError::FlatHull)?;
        mesh.convex = ConvexPolyhedron::from_convex_mesh(points, &triangles);
        Ok(mesh)
    }

    /// The convex hull, or the mesh itself if it is convex or flat.
    pub(super) fn simplified(&self) -> &Self {
        if self.convex.is_some() {
            return self;
        }
        let make = || {
            let mut used = self.triangles.indices().concat();
            used.sort_unstable();
            used.dedup();
            let points: Vec<_> =
                used.iter().map(|&i| self.triangles.vertices()[i as usize]).collect();
            Self::hull(&extremes(&points)).ok().map(Box::new)
        };
        self.simplified.get_or_init(make).as_deref().unwrap_or(self)
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.faces.len()
    }

    /// A triangle and its number.
    pub(super) fn triangle(&self, index: u32) -> (Triangle, u32) {
        (self.triangles.triangle(index), self.faces[index as usize])
    }

    pub(super) fn contains(&self, point: DVec3) -> bool {
        /// A unit vector along nothing that people model, so that the ray meets no edge.
        const ASKEW: DVec3 = DVec3::new(0.337_123_9, 0.793_441_7, 0.506_751_2);
        self.may_contain(point) && self.cast_ray(point, ASKEW, 0.0).is_some_and(|hit| hit.inside)
    }

    fn may_contain(&self, point: DVec3) -> bool {
        self.closed && self.triangles.local_aabb().contains_local_point(point)
    }

    #[inline]
    pub(super) fn cast_ray(&self, from: DVec3, direction: DVec3, limit: f64) -> Option<RayHit> {
        // From within a closed mesh, the first triangle at any distance is seen from behind.
        let may_be_inside = self.may_contain(from);
        let ahead = if may_be_inside { f64::MAX } else { limit };
        let hit = self.triangles.cast_local_ray_and_get_normal(
            &Ray::new(from, direction),
            ahead,
            true,
        )?;
        if may_be_inside
            && self.triangles.triangle(hit.subshape).scaled_normal().dot(direction) > 0.0
        {
            return Some(RayHit::inside(direction));
        }
        let face = Some(self.faces[hit.subshape as usize]);
        let distance = hit.time_of_impact;
        (distance <= limit).then_some(RayHit { distance, normal: hit.normal, face, inside: false })
    }

    pub(super) fn surface(&self) -> Surface {
        let (points, triangles) = (self.triangles.vertices(), self.triangles.indices());
        Surface { points: points.to_vec(), triangles: triangles.to_vec() }
    }
}

/// Whether every edge is run along as often in one direction as in the other. Points in the same
/// place count as one, since exporters split them at creases.
fn is_closed(points: &[DVec3], triangles: &[[u32; 3]]) -> bool {
    // Adding zero turns −0 into 0.
    let place = |index: u32| (points[index as usize] + 0.0).to_array().map(f64::to_bits);
    let mut order: Vec<u32> = (0..points.len() as u32).collect();
    order.sort_unstable_by_key(|&index| place(index));
    let mut welded = vec![0; points.len()];
    for twins in order.chunk_by(|&a, &b| place(a) == place(b)) {
        twins.iter().for_each(|&index| welded[index as usize] = u64::from(twins[0]));
    }

    let (mut rising, mut falling) = (Vec::new(), Vec::new());
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| welded[index as usize]);
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to) {
            let edges = if from < to { &mut rising } else { &mut falling };
            edges.push(from.min(to) << 32 | from.max(to));
        }
    }
    rising.sort_unstable();
    falling.sort_unstable();
    rising == falling
}

/// Height, in metres, of a large tetrahedron among `points`.
fn thickness(points: &[DVec3]) -> f64 {
    let Some(&first) = points.first() else { return 0.0 };
    let farthest = |measure: &dyn Fn(DVec3) -> f64| {
        let offsets = points.iter().map(|point| *point - first);
        offsets.max_by(|a, b| measure(*a).total_cmp(&measure(*b))).unwrap_or_default()
    };
    let along = farthest(&DVec3::length_squared);
    let across = farthest(&|offset| offset.cross(along).length_squared());
    let normal = along.cross(across).normalize_or_zero();
    farthest(&|offset| offset.dot(normal).abs()).dot(normal).abs()
}

/// All of a few points, or of many the farthest in each of 729 directions.
fn extremes(points: &[DVec3]) -> Vec<DVec3> {
    const FEW: usize = 2000;
    if points.len() <= FEW {
        return points.to_vec();
    }
    let steps = || (-4..=4).map(f64::from);
    let directions =
        steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| DVec3::new(x, y, z))));
    let farthest = |direction: DVec3| {
        points.iter().copied().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)))
    };
    directions.filter_map(farthest).collect()
}
