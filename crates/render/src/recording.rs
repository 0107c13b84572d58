//! A renderer with no pixels, for tests.

use crate::{Frame, RenderError, Renderer, Scenery};

/// Keeps the scenery and the latest frame.
#[derive(Debug, Default)]
pub struct RecordingRenderer {
    scenery: Option<Scenery>,
    last_frame: Option<Frame>,
}

impl RecordingRenderer {
    /// The scenery loaded last.
    pub fn scenery(&self) -> Option<&Scenery> {
        self.scenery.as_ref()
    }

    /// The frame drawn last.
    pub fn last_frame(&self) -> Option<&Frame> {
        self.last_frame.as_ref()
    }
}

impl Renderer for RecordingRenderer {
    fn load(&mut self, scenery: &Scenery) -> Result<(), RenderError> {
        self.scenery = Some(scenery.clone());
        Ok(())
    }

    fn draw(&mut self, frame: &Frame) -> Result<(), RenderError> {
        if self.scenery.is_none() {
            return Err(RenderError::NoScenery);
        }
        self.last_frame = Some(frame.clone());
        Ok(())
    }
}
