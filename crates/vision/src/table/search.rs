//! Makes many guesses at the table, fits a camera to each, and ranks them by their evidence.

use cueframe_physics::Table;

use super::evidence::{Evidence, cloth_of, ramp};
use super::model::{Model, Ring};
use super::open_end::open_outline;
use super::outlines::{Outline, outlines};
use super::raster::Raster;
use super::{lines, quad, refine, regions};
use crate::TableView;

/// The longer side of the copy in which outlines are sought, in pixels.
const COARSE_SIDE: u32 = 400;
/// Outlines whose corners all lie within this many of its pixels are the same.
const SAME_OUTLINE: f64 = 2.5;
/// No camera explains an outline whose misfit and oddness add up to more than this.
const MAX_COST: f64 = 45.0;
/// How many guesses are followed along their hems, how many of those along their cushions, and how
/// many of those are fitted until they settle.
const FOLLOWED: usize = 48;
const REFINED: usize = 10;
const SETTLED: usize = 4;

/// How many outlines with a side out of the picture are tried.
const OPEN_OUTLINES: usize = 4;
/// A fit that is less sure than this is no table.
const MIN_SURE: f64 = 0.25;
/// A model whose corners are this many pixels of the fine raster from the best one's is a rival.
const RIVAL_DISTANCE: f64 = 25.0;
/// The best model is in doubt unless its score leads every rival's by this much.
const CLEAR_LEAD: f64 = 0.4;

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
    let rough = guesses(raster, table).into_iter();
    let followed = ranked(rough.filter_map(|model| improved(model, refine::follow_hems)));
    let best = followed.into_iter().take(REFINED);
    let refined = ranked(best.filter_map(|rough| improved(rough.model, refine::follow_cushions)));
    let best = refined.into_iter().take(SETTLED);
    ranked(best.filter_map(|near| improved(near.model, refine::settle)))
}

/// The model to go on with and how sure it is, unless none is a table.
pub(super) fn choose(candidates: &[Candidate]) -> Option<(Model, f64)> {
    // A rug can outscore a small table, but what ranks below another must be beyond doubt.
    let is_table = |(rank, candidate): &(usize, &Candidate)| {
        candidate.evidence.sure() >= if *rank == 0 { MIN_SURE } else { TableView::SURE }
    };
    let (_, best) = candidates.iter().enumerate().find(is_table)?;
    let is_rival = |other: &&Candidate| other.model.distance(&best.model) > RIVAL_DISTANCE;
    let rival = candidates.iter().find(is_rival);
    let lead = rival.map_or(f64::INFINITY, |rival| best.evidence.score() - rival.evidence.score());
    let unrivalled = 0.5 + 0.5 * ramp(lead, 0.0, CLEAR_LEAD);
    Some((best.model, best.evidence.sure().min(unrivalled)))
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
fn guesses(raster: &Raster, table: &Table) -> Vec<Model> {
    let coarse = raster.reduced(COARSE_SIDE);
    let mut all = Vec::new();
    let mut open = Vec::new();
    for region in regions::regions(&coarse) {
        let lines = lines::lines(&region);
        all.extend(outlines(&region, &lines).into_iter().enumerate());
        open.extend(open_outline(&region, &lines));
    }
    open.sort_by(|first, second| second.merit.total_cmp(&first.merit));
    open.dedup_by(|next, kept| {
        quad::gap(next.corners, kept.corners) * f64::from(COARSE_SIDE) < SAME_OUTLINE
    });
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
    let closed = ways.filter_map(move |corners| {
        let corners = corners.map(|corner| corner * enlargement);
        let (model, misfit) = Model::through(table, size, Ring::Hem, corners);
        (misfit + model.oddness() < MAX_COST).then_some(model)
    });
    let open = open.iter().take(OPEN_OUTLINES).flat_map(|outline| outline.models(raster, table));
    closed.take(FOLLOWED).chain(open).collect()
}
