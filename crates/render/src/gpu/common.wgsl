// What every pass shares: the camera, the lamps, and the way from light to pixels.

struct Globals {
    clip_from_table: mat4x4f,
    table_from_cue: mat4x4f,
    // xyz: the eye. w: metres that a pixel covers at one metre.
    eye: vec4f,
    // xy: half the playing area. zw: half the outer edge of the rails.
    table: vec4f,
    // xyz: the centre of one lamp; the other is opposite it. w: a lamp's radius.
    lamp: vec4f,
    // rgb: the cloth, linear.
    cloth: vec4f,
    // x: length. y: tip radius. z: butt radius.
    cue: vec4f,
    // xy: the viewport's size in pixels.
    viewport: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// The light, besides the lamps', that comes from the room.
const ROOM_LIGHT = vec3f(0.13, 0.125, 0.12);
const LAMP_COLOUR = vec3f(1.0, 0.975, 0.93);
const LAMP_POWER = 0.54;
const DARKNESS = vec3f(0.0052, 0.0056, 0.0070);

fn lamp_position(which: f32) -> vec3f {
    return globals.lamp.xyz * vec3f(which, 1.0, which);
}

// Towards a lamp, as long as the lamp is bright there.
fn lamp_vector(position: vec3f, which: f32) -> vec3f {
    let to_lamp = (lamp_position(which) - position) / globals.lamp.y;
    let closeness = inverseSqrt(dot(to_lamp, to_lamp));
    return to_lamp * (LAMP_POWER * closeness * closeness * closeness);
}

// The light on a matt surface. The lamps are broad, so they reach a little round a curve.
fn irradiance(position: vec3f, normal: vec3f) -> vec3f {
    let first = lamp_vector(position, 1.0);
    let second = lamp_vector(position, -1.0);
    let wrap = 0.14;
    let direct = max(dot(normal, first) + wrap * first.y, 0.0)
        + max(dot(normal, second) + wrap * second.y, 0.0);
    return LAMP_COLOUR * (direct / (1.0 + wrap)) + ROOM_LIGHT;
}

// The lamps as a mirror shows them. `blur` is the width of their edges, as a slope.
fn lamps_seen(position: vec3f, direction: vec3f, blur: f32) -> f32 {
    let rise = max(direction.y, 1e-3);
    let hit = position.xz + direction.xz * ((globals.lamp.y - position.y) / rise);
    let outside = abs(abs(hit) - globals.lamp.xz) - vec2f(1.25, 0.85) * globals.lamp.w;
    let edge = blur * globals.lamp.y;
    let inside = clamp(0.5 - outside / edge, vec2f(0.0), vec2f(1.0));
    return inside.x * inside.y;
}

fn fresnel(facing: f32) -> f32 {
    let grazing = 1.0 - clamp(facing, 0.0, 1.0);
    let squared = grazing * grazing;
    return 0.045 + 0.955 * squared * squared * grazing;
}

// Gamma 2.2 stands for sRGB, as a polynomial and a mix of roots: `pow` is slow without a GPU.
fn to_linear(colour: vec3f) -> vec3f {
    return colour * colour * (0.76 + 0.24 * colour);
}

fn to_gamma(light: vec3f) -> vec3f {
    let root = sqrt(light);
    return 0.81 * root + 0.19 * sqrt(root);
}

// Leaves middle tones as they are and rolls highlights off to white.
fn display(light: vec3f) -> vec3f {
    let knee = 0.65;
    let over = max(light - knee, vec3f(0.0));
    let mapped = max(min(light, vec3f(knee)) + over * (1.0 - knee) / (over + 1.0 - knee), vec3f(0.0));
    return select(to_gamma(mapped), mapped, TARGET_IS_SRGB);
}

// The corners of a square from -1 to 1, as a strip.
fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}
