// What every pass shares: the camera, the table's measures, and the way from light to pixels.
// `DETAIL` is the quality level, from 0; it and `TARGET_IS_SRGB` are put in front of this file.

// Lengths are in metres and colours are linear.
struct Globals {
    clip_from_table: mat4x4f,
    table_from_cue: mat4x4f,
    // xyz: the eye. w: metres that a pixel covers at one metre.
    eye: vec4f,
    // xy: half the playing area. zw: half the outer edge of the rails.
    table: vec4f,
    // x: the height of the rails. From a cushion's nose, y: to the wood, and z: to the diamonds.
    rail: vec4f,
    // xy: between diamonds, along X and Z. z: from a corner of the playing area to the end of its
    // metal cap. w: half the length of a side pocket's cap.
    fittings: vec4f,
    // xy: a corner leg. zw: a middle leg, or the same again.
    legs: vec4f,
    // xy: half the room. z: the height of the floor. w: a leg's radius there.
    room: vec4f,
    // xyz: the centre of an end lamp. The other is opposite it, and a third hangs between them.
    // w: a lamp's radius.
    lamp: vec4f,
    cloth: vec4f,
    metal: vec4f,
    carpet: vec4f,
    // rgb: the light of the boards round the room.
    accent: vec4f,
    // x: length. y: tip radius. z: butt radius. w: opacity.
    cue: vec4f,
    // xy: the viewport's size in pixels.
    viewport: vec4f,
    // The balls nearest a cushion. xyz: centre. w: radius, or 0 for none.
    by_cushions: array<vec4f, 4>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
// Distances to the strokes of the digits and letters, side by side; see `glyphs.rs`.
@group(0) @binding(1) var glyphs: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

const UP = vec3f(0.0, 1.0, 0.0);

// From `place` to the nearest stroke of a glyph, in half heights from its middle with y down.
fn from_stroke(glyph: u32, place: vec2f) -> f32 {
    let cell = clamp(place / vec2f(2.4, 3.2), vec2f(-0.48), vec2f(0.48)) + 0.5;
    return textureSampleLevel(glyphs, smoothly, vec2f((f32(glyph) + cell.x) / 18.0, cell.y), 0.0).r;
}

fn to_linear(colour: vec3f) -> vec3f {
    return select(pow((colour + 0.055) / 1.055, vec3f(2.4)), colour / 12.92, colour < vec3f(0.04045));
}

// A fit to the sRGB curve that is good to one level in 255: `pow` is slow without a GPU.
fn encode(light: vec3f) -> vec3f {
    let root = sqrt(max(light, vec3f(0.0)));
    let curve = 0.8166 * root + 0.3127 * sqrt(root) - 0.0497 * light - 0.0801;
    return select(min(max(curve, vec3f(0.04)), 12.92 * light), light, TARGET_IS_SRGB);
}

// Leaves middle tones as they are and rolls highlights off to white.
fn display(light: vec3f) -> vec3f {
    let knee = 0.6;
    let over = max(light - knee, vec3f(0.0));
    return encode(min(light, vec3f(knee)) + over * (1.0 - knee) * inverseSqrt(over * over + (1.0 - knee) * (1.0 - knee)));
}

// What multiplies a pixel that keeps this part of its light.
fn dimmed(light: f32) -> vec4f {
    return vec4f(vec3f(select(pow(max(light, 1e-4), 0.49), light, TARGET_IS_SRGB)), 1.0);
}

fn on_bed(point: vec2f) -> vec4f {
    return globals.clip_from_table * vec4f(point.x, 0.0, point.y, 1.0);
}

// The corners of a square from -1 to 1, as a strip.
fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

// The part of a pixel that lies inside an edge, `depth` and `pixel` being in the same unit.
fn within(depth: f32, pixel: f32) -> f32 {
    return saturate(depth / pixel + 0.5);
}

// The part of a pixel that a line covers. One thinner than the pixel fades instead of breaking up.
fn on_line(from_middle: f32, half_width: f32, pixel: f32) -> f32 {
    return within(half_width - from_middle, pixel) - within(-half_width - from_middle, pixel);
}
