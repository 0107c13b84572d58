// The three lamps over the table and the light of the room, falling on a surface or seen in it.

// The light, besides the lamps', that comes from the room.
const ROOM_LIGHT = vec3f(0.125, 0.12, 0.115);
const LAMP_COLOUR = vec3f(1.0, 0.98, 0.94);
// What one lamp gives a level surface straight beneath it.
const LAMP_POWER = 0.56;
// The lights on the walls.
const WARM = vec3f(1.0, 0.56, 0.24);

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
    let rise = max(direction.y, 1e-3);
    let hit = position.xz + direction.xz * ((globals.lamp.y - position.y) / rise);
    let from_lamp = min(abs(hit), abs(abs(hit) - globals.lamp.xz));
    // Each lamp is longer across the table than along it.
    let half_size = select(vec2f(1.9, 0.72), vec2f(0.72, 1.9), globals.lamp.x > 0.0) * globals.lamp.w;
    let edge = blur * globals.lamp.y;
    // A blurred lamp is wider and fainter, and gives the same light.
    let inside = saturate(0.5 + (half_size - from_lamp) / edge) - saturate(0.5 - (half_size + from_lamp) / edge);
    return inside.x * inside.y;
}

// The glow round the lamps, from 0 to 1, in a finish that is not quite smooth.
fn haze_seen(position: vec3f, direction: vec3f, tightness: f32) -> f32 {
    let nearest = clamp(position.xz + direction.xz * globals.lamp.y, -globals.lamp.xz, globals.lamp.xz);
    let to_lamps = normalize(vec3f(nearest.x, globals.lamp.y, nearest.y) - position);
    let haze = 1.0 / (1.0 + tightness * (1.0 - dot(direction, to_lamps)));
    return haze * haze;
}

// The ceiling, the lights on the walls, the boards and the carpet, as a mirror shows them.
fn room_seen(direction: vec3f) -> vec3f {
    let rise = max(direction.y, 0.0);
    // Eight pools of light stand round the horizon.
    let turn = 2.0 * direction.x * direction.z / max(dot(direction.xz, direction.xz), 1e-4);
    let pools = 4.0 * turn * turn * (1.0 - turn * turn);
    let walls = saturate(1.0 - abs(direction.y - 0.27) * 5.0) * pools;
    let boards = saturate(1.0 - abs(direction.y + 0.08) * 7.0);
    return ROOM_LIGHT * (0.06 + 2.5 * rise * rise * rise * rise) + WARM * (0.3 * walls * walls)
        + globals.accent.rgb * (0.35 * boards * boards) + globals.carpet.rgb * saturate(-3.0 * direction.y);
}

// Schlick's approximation, for resin and lacquer.
fn fresnel(facing: f32) -> f32 {
    let grazing = 1.0 - saturate(facing);
    let squared = grazing * grazing;
    return 0.045 + 0.955 * squared * squared * grazing;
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

// The part of a lamp that the cue hides from a point.
fn behind_cue(point: vec3f, lamp: vec3f) -> f32 {
    let to_lamp = lamp - point;
    let ray = normalize(to_lamp);
    let to_tip = globals.table_from_cue[3].xyz - point;
    let axis = globals.table_from_cue[1].xyz;
    let slant = dot(axis, ray);
    let nearest = (dot(to_tip, ray) * slant - dot(to_tip, axis)) / max(1.0 - slant * slant, 1e-3);
    let along = clamp(nearest, 0.0, globals.cue.x);
    let to_cue = to_tip + axis * along;
    let closeness = inverseSqrt(max(dot(to_cue, to_cue), 1e-8));
    let size = mix(globals.cue.y, globals.cue.z, along / globals.cue.x) * closeness;
    let lamp_size = globals.lamp.w / length(to_lamp);
    let apart = distance(ray, to_cue * closeness);
    return min(size / lamp_size, 1.0) * (1.0 - smoothstep(0.0, size + lamp_size, apart)) * globals.cue.w;
}

// Where the light from `lamp` throws a point's shadow on the cloth.
fn thrown(point: vec3f, lamp: vec3f) -> vec2f {
    return lamp.xz + (point.xz - lamp.xz) * (lamp.y / max(lamp.y - point.y, 0.2 * lamp.y));
}
