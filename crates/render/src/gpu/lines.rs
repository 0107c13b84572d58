//! The pass that draws paths and arrows, as ribbons of a fixed width on screen.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::pipeline::{Batch, Layer, Workshop};
use super::projector::Projector;
use crate::{Arrow, Frame, Path, Wires};

/// The depth of the near plane, which nothing can hide.
const IN_FRONT: f32 = 1.0;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Segment {
    /// Pixel, depth and half width.
    start: [f32; 4],
    end: [f32; 4],
    travelled: f32,
    dot_spacing: f32,
    colour: [u8; 4],
}

pub(super) struct Lines {
    pipeline: wgpu::RenderPipeline,
    segments: Batch,
}

impl Lines {
    pub(super) fn new(workshop: &Workshop<'_>) -> Self {
        let shader = workshop.shader("lines", &[include_str!("shaders/lines.wgsl")]);
        let input = Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Segment>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x2, 3 => Unorm8x4],
        });
        let pipeline = workshop.pipeline(&shader, ["ribbon", "line"], input, Layer::Glaze);
        Self { pipeline, segments: Batch::default() }
    }

    pub(super) fn prepare(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, frame: &Frame) {
        let mut pen = Pen { projector: Projector::new(frame), segments: Vec::new() };
        frame.paths.iter().for_each(|path| pen.path(path));
        frame.wires.iter().for_each(|wires| pen.wires(wires));
        frame.arrows.iter().for_each(|arrow| pen.arrow(arrow));
        self.segments.fill(device, queue, &pen.segments);
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.segments.draw_quads(pass, &self.pipeline);
    }
}

/// Turns lines in table space into segments on screen.
struct Pen {
    projector: Projector,
    segments: Vec<Segment>,
}

impl Pen {
    fn path(&mut self, path: &Path) {
        let [red, green, blue] = path.colour;
        let colour = [red, green, blue, (path.opacity * 255.0) as u8];
        // Dots are fatter than the line they stand for, or they would look fainter.
        let (half_width, dot_spacing) = if path.dotted {
            (path.width * 0.7, path.width * 3.6)
        } else {
            (path.width / 2.0, 0.0)
        };
        let (mut travelled, mut heading) = (0.0, Vec2::ZERO);
        for pair in path.points.windows(2) {
            if let Some(ends) = self.projector.line(pair[0], pair[1]) {
                let [start, end] = ends.map(|end| end.extend(half_width).to_array());
                self.segments.push(Segment { start, end, travelled, dot_spacing, colour });
                let span = ends[1].xy() - ends[0].xy();
                travelled += span.length();
                if !path.dotted && heading.dot(span.normalize_or_zero()) < 0.9 {
                    self.joint(ends[0], half_width, colour);
                }
                heading = span.normalize_or_zero();
            }
        }
    }

    fn wires(&mut self, wires: &Wires) {
        let [red, green, blue] = wires.colour;
        let colour = [red, green, blue, (wires.opacity * 255.0) as u8];
        for &[from, to] in &wires.lines {
            if let Some(ends) = self.projector.line(from, to) {
                // A little nearer, so that a line on a surface is not lost in it.
                let [start, end] = ends.map(|end| [end.x, end.y, end.z * 1.002, wires.width / 2.0]);
                self.segments.push(Segment {
                    start,
                    end,
                    travelled: 0.0,
                    dot_spacing: 0.0,
                    colour,
                });
            }
        }
    }

    /// A single dot, which fills the notch at a sharp corner.
    fn joint(&mut self, place: Vec3, half_width: f32, colour: [u8; 4]) {
        let reach = half_width + 1.0;
        let [start, end] =
            [-reach, reach].map(|step| (place + Vec3::X * step).extend(half_width).to_array());
        self.segments.push(Segment {
            start,
            end,
            travelled: 0.0,
            dot_spacing: 2.0 * reach,
            colour,
        });
    }

    fn arrow(&mut self, arrow: &Arrow) {
        let Some([tail, point]) =
            self.projector.line(arrow.from, arrow.to).map(|ends| ends.map(Vec3::xy))
        else {
            return;
        };
        let [red, green, blue] = arrow.colour;
        let head = (arrow.width * 4.5).min(tail.distance(point) * 0.6);
        let neck = point.move_towards(tail, head);
        let shaft = arrow.width / 2.0;
        for ends in [[(tail, shaft), (neck, shaft)], [(neck, shaft.max(head * 0.42)), (point, 0.0)]]
        {
            let [start, end] =
                ends.map(|(pixel, half_width)| [pixel.x, pixel.y, IN_FRONT, half_width]);
            let colour = [red, green, blue, 255];
            self.segments.push(Segment { start, end, travelled: 0.0, dot_spacing: 0.0, colour });
        }
    }
}
