// What every pass shares: the camera, the lamps, and the way from light to pixels.
// `DETAIL` is the quality level, from 0; it and `TARGET_IS_SRGB` are put in front of this file.

struct Globals {
    clip_from_table: mat4x4f,
    table_from_cue: mat4x4f,
    // xyz: the eye. w: metres that a pixel covers at one metre.
    eye: vec4f,
    // xy: half the playing area. zw: half the outer edge of the rails.
    table: vec4f,
    // x: the height of the rails. y: from a cushion's nose to the wood.
    rail: vec4f,
    // xyz: the centre of an end lamp. The other is opposite it, and a third hangs between them.
    // w: a lamp's radius.
    lamp: vec4f,
    // rgb: the cloth, linear.
    cloth: vec4f,
    // x: length. y: tip radius. z: butt radius. w: opacity.
    cue: vec4f,
    // xy: the viewport's size in pixels.
    viewport: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;

const UP = vec3f(0.0, 1.0, 0.0);
// The light, besides the lamps', that comes from the room.
const ROOM_LIGHT = vec3f(0.15, 0.145, 0.14);
const LAMP_COLOUR = vec3f(1.0, 0.98, 0.94);
// What one lamp gives a level surface straight beneath it.
const LAMP_POWER = 0.5;
const DARKNESS = vec3f(0.0052, 0.0056, 0.0070);

// `which` is -1, 0 or 1.
fn lamp_position(which: f32) -> vec3f {
    return globals.lamp.xyz * vec3f(which, 1.0, which);
}

// Towards a lamp, as long as the lamp is bright there. A lamp is a panel that faces down, so its
// light falls off with the square of distance and the cosine from straight down.
fn lamp_vector(position: vec3f, which: f32) -> vec3f {
    let to_lamp = (lamp_position(which) - position) * (1.0 / globals.lamp.y);
    let closeness = 1.0 / dot(to_lamp, to_lamp);
    return to_lamp * (LAMP_POWER * closeness * closeness * to_lamp.y);
}

// What a matt surface takes from a lamp, which is broad enough to reach a little round a curve.
fn facing_lamp(lamp: vec3f, normal: vec3f) -> f32 {
    return max(dot(normal, lamp) + 0.16 * lamp.y, 0.0) / 1.16;
}

fn irradiance(position: vec3f, normal: vec3f) -> vec3f {
    let direct = facing_lamp(lamp_vector(position, -1.0), normal)
        + facing_lamp(lamp_vector(position, 0.0), normal)
        + facing_lamp(lamp_vector(position, 1.0), normal);
    return LAMP_COLOUR * direct + ROOM_LIGHT;
}

// The same for the cloth at (x, z), with less work.
fn irradiance_on_bed(point: vec2f) -> vec3f {
    let scale = 1.0 / globals.lamp.y;
    let middle = point * scale;
    let step = globals.lamp.xz * scale;
    let squared = 1.0 + dot(middle, middle);
    let aside = vec2f(-2.0, 2.0) * dot(middle, step) + dot(step, step);
    let closeness = 1.0 / vec3f(squared + aside, squared);
    return LAMP_COLOUR * (LAMP_POWER * dot(closeness, closeness)) + ROOM_LIGHT;
}

// The lamps as a mirror shows them. `blur` is the width of their edges, as a slope.
fn lamps_seen(position: vec3f, direction: vec3f, blur: f32) -> f32 {
    let hit = position.xz + direction.xz * ((globals.lamp.y - position.y) / max(direction.y, 1e-3));
    let from_lamp = min(abs(hit), abs(abs(hit) - globals.lamp.xz));
    // Each lamp is longer across the table than along it.
    let half_size = select(vec2f(1.7, 0.8), vec2f(0.8, 1.7), globals.lamp.x > 0.0) * globals.lamp.w;
    let inside = saturate(0.5 + (half_size - from_lamp) / (blur * globals.lamp.y));
    return inside.x * inside.y;
}

// The walls and ceiling as a mirror shows them, without the lamps.
fn room_seen(direction: vec3f) -> vec3f {
    let rise = max(direction.y, 0.0);
    let wall_lights = saturate(1.0 - abs(rise - 0.3) * 5.0);
    return ROOM_LIGHT * (0.25 + 4.0 * rise * rise * rise) + vec3f(0.4, 0.3, 0.2) * wall_lights * wall_lights;
}

// Schlick's approximation, for resin and lacquer.
fn fresnel(facing: f32) -> f32 {
    let grazing = 1.0 - saturate(facing);
    let squared = grazing * grazing;
    return 0.05 + 0.95 * squared * squared * grazing;
}

// The part of a lamp that a sphere hides: two discs overlapping, all sizes being angles.
// `to_ball` and `to_lamp` run from the point that is lit.
fn eclipse(to_ball: vec3f, radius: f32, to_lamp: vec3f) -> f32 {
    let ball_closeness = inverseSqrt(dot(to_ball, to_ball));
    let lamp_closeness = inverseSqrt(dot(to_lamp, to_lamp));
    let size = radius * ball_closeness;
    let lamp_size = globals.lamp.w * lamp_closeness;
    let apart = distance(to_lamp * lamp_closeness, to_ball * ball_closeness);
    let most = min(size / lamp_size, 1.0);
    return most * most * (1.0 - smoothstep(abs(size - lamp_size), size + lamp_size, apart));
}

// Gamma 2.2 stands for sRGB, as a polynomial and a mix of roots: `pow` is slow without a GPU.
fn to_linear(colour: vec3f) -> vec3f {
    return colour * colour * (0.76 + 0.24 * colour);
}

fn to_gamma(light: vec3f) -> vec3f {
    let root = sqrt(light);
    return 0.81 * root + 0.19 * sqrt(root);
}

fn encode(light: vec3f) -> vec3f {
    return select(to_gamma(light), light, TARGET_IS_SRGB);
}

// Leaves middle tones as they are and rolls highlights off to white.
fn display(light: vec3f) -> vec3f {
    let knee = 0.65;
    let over = max(light - knee, vec3f(0.0));
    return encode(clamp(light, vec3f(0.0), vec3f(knee)) + over * (1.0 - knee) / (over + 1.0 - knee));
}

// What multiplies a pixel that keeps this part of its light.
fn dimmed(light: f32) -> vec4f {
    return vec4f(encode(vec3f(light)), 1.0);
}

// Where the light from `lamp` throws a point's shadow on the cloth.
fn thrown(point: vec3f, lamp: vec3f) -> vec2f {
    return lamp.xz + (point.xz - lamp.xz) * (lamp.y / max(lamp.y - point.y, 0.2 * lamp.y));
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
