// Line segments with soft edges, already projected to the viewport's pixels.

struct Segment {
    // xy: pixels. z: depth. w: half the width there.
    @location(0) start: vec4f,
    @location(1) end: vec4f,
    // x: pixels of line before this segment. y: pixels between dots, or 0 for a solid line.
    @location(2) pattern: vec2f,
    @location(3) colour: vec4f,
}

struct Ribbon {
    @builtin(position) clip: vec4f,
    // x: pixels along the line. y: pixels from its middle. z: half its width.
    @location(0) place: vec3f,
    @location(1) @interpolate(flat, either) spacing: f32,
    @location(2) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn ribbon(@builtin(vertex_index) index: u32, segment: Segment) -> Ribbon {
    let corner = quad_corner(index);
    let span = segment.end.xy - segment.start.xy;
    let along = span / max(length(span), 1e-6);
    let end = select(segment.start, segment.end, corner.x > 0.0);
    let aside = corner.y * (max(segment.start.w, segment.end.w) + 1.0);
    let pixel = end.xy + vec2f(-along.y, along.x) * aside;
    let unit = pixel / globals.viewport.xy * 2.0 - 1.0;
    let travelled = segment.pattern.x + select(0.0, length(span), corner.x > 0.0);
    let colour = select(segment.colour.rgb, to_linear(segment.colour.rgb), TARGET_IS_SRGB);
    return Ribbon(vec4f(unit.x, -unit.y, end.z, 1.0), vec3f(travelled, aside, end.w), segment.pattern.y, vec4f(colour, segment.colour.a));
}

@fragment
fn line(in: Ribbon) -> @location(0) vec4f {
    let from_dot = (fract(in.place.x / max(in.spacing, 1.0)) - 0.5) * in.spacing;
    let coverage = clamp(in.place.z + 0.5 - length(vec2f(from_dot, in.place.y)), 0.0, 1.0);
    return vec4f(in.colour.rgb, 1.0) * (coverage * in.colour.a);
}
