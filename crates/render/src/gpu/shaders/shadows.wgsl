// Shadows on the cloth. Each multiplies what is already there by the part of its light that is left.

struct Patch {
    @builtin(position) clip: vec4f,
    @location(0) position: vec2f,
    @location(1) @interpolate(flat, either) sphere: vec4f,
}

fn cloth_patch(position: vec2f, sphere: vec4f) -> Patch {
    return Patch(on_bed(position), position, sphere);
}

// How far a shadow's edge is blurred, for something `height` above the cloth.
fn penumbra(height: f32) -> f32 {
    return 2.0 * max(height, 0.0) * globals.lamp.w / globals.lamp.y;
}

// Beyond this many radii, a ball no longer darkens the cloth by hiding the room from it.
const SHELTER = 2.5;

@vertex
fn ball_patch(@builtin(vertex_index) index: u32, @location(0) sphere: vec4f) -> Patch {
    let first = thrown(sphere.xyz, lamp_position(1.0));
    let second = thrown(sphere.xyz, lamp_position(-1.0));
    let reach = 1.8 * sphere.w + penumbra(sphere.y);
    let low = min(min(first, second) - reach, sphere.xz - SHELTER * sphere.w);
    let high = max(max(first, second) + reach, sphere.xz + SHELTER * sphere.w);
    let corner = mix(low, high, quad_corner(index) * 0.5 + 0.5);
    return cloth_patch(clamp(corner, -globals.table.zw, globals.table.zw), sphere);
}

// x: the light that a lamp would give a point. y: how much of that a sphere takes.
fn lamp_lost(point: vec3f, sphere: vec4f, which: f32) -> vec2f {
    let hidden = eclipse(sphere.xyz - point, sphere.w, lamp_position(which) - point);
    return vec2f(1.0, hidden) * lamp_vector(point, which).y;
}

@fragment
fn ball_shadow(in: Patch) -> @location(0) vec4f {
    let point = vec3f(in.position.x, 0.0, in.position.y);
    let lamps = lamp_lost(point, in.sphere, -1.0) + lamp_lost(point, in.sphere, 0.0) + lamp_lost(point, in.sphere, 1.0);
    // A sphere hides (r/d)² cos θ of the room from a level surface.
    let to_ball = (in.sphere.xyz - point) / in.sphere.w;
    let closeness = inverseSqrt(max(dot(to_ball, to_ball), 1.0));
    let fade = 1.0 - smoothstep(0.9, SHELTER, length(to_ball.xz));
    let sheltered = min(1.3 * max(to_ball.y, 0.0) * closeness * closeness * closeness * fade, 1.0);
    // A ball in the air keeps a shadow straight beneath it, from which its height can be read.
    let overhead = eclipse(in.sphere.xyz - point, in.sphere.w, UP * globals.lamp.y * 1.6);
    let flying = smoothstep(1.0, 3.0, in.sphere.y / in.sphere.w);
    let hidden = mix(lamps.y / lamps.x, overhead * fade, 0.15 + 0.5 * flying);
    let above = saturate(in.sphere.y / in.sphere.w);
    return dimmed((1.0 - 0.88 * above * hidden) * (1.0 - 0.85 * sheltered));
}

// The cue's shadow is a band from under its tip to under its butt, one for each lamp.
// `sphere` says which lamp.
@vertex
fn cue_patch(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Patch {
    let which = f32(instance) - 1.0;
    let lamp = lamp_position(which);
    let tip = globals.table_from_cue[3].xyz;
    let butt = tip + globals.table_from_cue[1].xyz * globals.cue.x;
    let along = normalize(thrown(butt, lamp) - thrown(tip, lamp) + 1e-5);
    let corner = quad_corner(index);
    let end = select(tip, butt, corner.x > 0.0);
    let offset = along * corner.x + vec2f(-along.y, along.x) * corner.y;
    return cloth_patch(thrown(end, lamp) + offset * (globals.cue.z + penumbra(end.y)), vec4f(which));
}

@fragment
fn cue_shadow(in: Patch) -> @location(0) vec4f {
    let point = vec3f(in.position.x, 0.0, in.position.y);
    return dimmed(1.0 - 0.42 * behind_cue(point, lamp_position(in.sphere.x)));
}

struct Shade {
    @builtin(position) clip: vec4f,
    @location(0) darkness: f32,
}

// The strip of cloth beside a cushion, whose paint says how dark it is.
@vertex
fn cushion_strip(@location(0) position: vec3f, @location(2) paint: vec4f) -> Shade {
    return Shade(on_bed(position.xz), paint.a);
}

// A prop is flattened onto the cloth from `LAMP_POINTS` points of the lamps, which softens its
// outline. They lie on a sunflower's spiral, which covers a disc evenly.
@vertex
fn flattened(@location(0) position: vec3f, @builtin(instance_index) instance: u32) -> Shade {
    let angle = f32(instance) * 2.4;
    let radius = 1.3 * globals.lamp.w * sqrt((f32(instance) + 0.5) / LAMP_POINTS);
    let lamp = lamp_position(f32(instance % 3u) - 1.0) + vec3f(cos(angle), 0.0, sin(angle)) * radius;
    let darkness = sqrt(1.0 - pow(0.2, 1.0 / LAMP_POINTS));
    return Shade(on_bed(thrown(vec3f(position.x, max(position.y, 0.0), position.z), lamp)), darkness);
}

@fragment
fn shade(in: Shade) -> @location(0) vec4f {
    return dimmed(1.0 - in.darkness * in.darkness);
}
