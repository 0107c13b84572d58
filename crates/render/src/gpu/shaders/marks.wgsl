// Lines and spots drawn on the cloth.

struct Mark {
    @builtin(position) clip: vec4f,
    // From the middle of the mark, in metres: x along it, y across.
    @location(0) place: vec2f,
    @location(1) position: vec2f,
    // x: half its length, 0 for a spot. y: half its width.
    @location(2) @interpolate(flat, either) size: vec2f,
}

const CHALK = vec3f(0.75, 0.76, 0.72);

@vertex
fn mark_quad(@builtin(vertex_index) index: u32, @location(0) ends: vec4f, @location(1) half_width: f32) -> Mark {
    let span = ends.zw - ends.xy;
    let half_length = length(span) / 2.0;
    let is_spot = half_length == 0.0;
    let along = select(span / max(2.0 * half_length, 1e-9), vec2f(1.0, 0.0), is_spot);
    let middle = (ends.xy + ends.zw) / 2.0;
    // Room for a pixel's blur, however obliquely the cloth is seen.
    let range = distance(vec3f(middle.x, 0.0, middle.y), globals.eye.xyz) + half_length;
    let reach = half_width + min(range * range * globals.eye.w / max(globals.eye.y, 0.02), 0.05);
    let place = quad_corner(index) * vec2f(select(half_length, reach, is_spot), reach);
    let position = middle + along * place.x + vec2f(-along.y, along.x) * place.y;
    return Mark(on_bed(position), place, position, vec2f(half_length, half_width));
}

@fragment
fn mark(in: Mark) -> @location(0) vec4f {
    let is_spot = in.size.x == 0.0;
    let from_middle = select(in.place.y, length(in.place), is_spot);
    let pixel = max(length(vec2f(dpdx(from_middle), dpdy(from_middle))), 1e-5) * 1.3;
    let covered = on_line(abs(from_middle), in.size.y, pixel) * select(0.5, 0.7, is_spot);
    return vec4f(display(CHALK * irradiance_on_bed(in.position)), 1.0) * covered;
}
