//! Makes many guesses at the table, fits a camera to each, and ranks them by their evidence.

use cueframe_physics::Table;

use super::evidence::{Evidence, cloth_of};
use super::model::{Model, Ring};
use super::outlines::{Outline, outlines};
use super::raster::Raster;
use super::{lines, quad, refine, regions};

/// The longer side of the copy in which outlines are sought, in pixels.
const COARSE_SIDE: u32 = 400;
/// Outlines whose corners all lie within this many of its pixels are the same.
const SAME_OUTLINE: f64 = 2.5;
/// No camera explains an outline whose misfit and oddness add up to more than this.
const MAX_COST: f64 = 45.0;
/// How many guesses are followed along their hems, and how many of those are refined in full.
const FOLLOWED: usize = 40;
const REFINED: usize = 10;

/// A fitted model, and what speaks for it.
pub(super) struct Candidate {
    pub(super) model: Model,
    pub(super) evidence: Evidence,
}

/// The tables that the picture may show, the likeliest first.
pub(super) fn candidates(raster: &Raster, table: &Table) -> Vec<Candidate> {
    let improved = |mut model: Model, refine: fn(&mut Model, &Raster, &_)| {
        let cloth = cloth_of(&model, raster)?;
        refine(&mut model, raster, &cloth);
        let evidence = Evidence::gather(&model, raster, &cloth)?;
        evidence.score().is_finite().then_some(Candidate { model, evidence })
    };
    let rough = guesses(raster, table).take(FOLLOWED);
    let followed = ranked(rough.filter_map(|model| improved(model, refine::follow_hems)));
    let best = followed.into_iter().take(REFINED);
    ranked(best.filter_map(|rough| improved(rough.model, refine::follow_cushions)))
}

/// Sorts candidates, and keeps only the best of those that have come to the same table.
fn ranked(candidates: impl Iterator<Item = Candidate>) -> Vec<Candidate> {
    /// In pixels of the fine raster.
    const SAME_CORNER: f64 = 2.0;
    let mut all: Vec<Candidate> = candidates.collect();
    all.sort_by(|first, second| second.evidence.score().total_cmp(&first.evidence.score()));
    let mut distinct: Vec<Candidate> = Vec::new();
    for candidate in all {
        if distinct.iter().all(|kept| kept.model.distance(&candidate.model) > SAME_CORNER) {
            distinct.push(candidate);
        }
    }
    distinct
}

/// A model for each outline and each choice of long sides that a camera could explain.
fn guesses(raster: &Raster, table: &Table) -> impl Iterator<Item = Model> {
    let coarse = raster.reduced(COARSE_SIDE);
    let mut all = Vec::new();
    for region in regions::regions(&coarse) {
        all.extend(outlines(&region, &lines::lines(&region)).into_iter().enumerate());
    }
    // Every region's best outline comes before any second best, so that a small table gets a turn.
    all.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.merit.total_cmp(&a.1.merit)));
    let mut distinct: Vec<Outline> = Vec::new();
    for (_, outline) in all {
        if distinct.iter().all(|kept| quad::distance(kept.corners, outline.corners) > SAME_OUTLINE)
        {
            distinct.push(outline);
        }
    }
    let size = raster.size;
    let enlargement = size / coarse.size;
    let ways = distinct.into_iter().flat_map(|at| [0, 1].map(|by| quad::turned(at.corners, by)));
    ways.filter_map(move |corners| {
        let corners = corners.map(|corner| corner * enlargement);
        let (model, misfit) = Model::through(table, size, Ring::Hem, corners);
        (misfit + model.oddness() < MAX_COST).then_some(model)
    })
}
