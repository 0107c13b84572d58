// Balls and the shadows on the cloth. A ball is a square facing the eye, on which each pixel
// finds its own ray's hit, so it is round at any distance.

struct Ball {
    // xyz: centre. w: radius.
    @location(0) sphere: vec4f,
    @location(1) orientation: vec4f,
    @location(2) colour: vec4f,
    @location(3) dot_colour: vec4f,
}

struct Card {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat, either) sphere: vec4f,
    @location(2) @interpolate(flat, either) orientation: vec4f,
    @location(3) @interpolate(flat, either) colour: vec3f,
    @location(4) @interpolate(flat, either) dot_colour: vec3f,
}

struct Lit {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

// A dot's radius, in ball radii.
const DOT_SIZE = 0.19;

@vertex
fn ball_card(@builtin(vertex_index) index: u32, ball: Ball) -> Card {
    let radius = ball.sphere.w;
    let to_ball = ball.sphere.xyz - globals.eye.xyz;
    let range = length(to_ball);
    let sight = to_ball / range;
    let right = normalize(cross(sight, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(sight.y) > 0.9)));
    let outline = radius * range * inverseSqrt(max(range * range - radius * radius, 1e-6));
    let corner = quad_corner(index) * (outline + 1.5 * range * globals.eye.w);
    let position = ball.sphere.xyz + right * corner.x + cross(right, sight) * corner.y;
    let clip = globals.clip_from_table * vec4f(position, 1.0);
    return Card(clip, position, ball.sphere, ball.orientation, to_linear(ball.colour.rgb), to_linear(ball.dot_colour.rgb));
}

fn unturn(orientation: vec4f, direction: vec3f) -> vec3f {
    let axis = -orientation.xyz;
    return direction + 2.0 * cross(axis, cross(axis, direction) + orientation.w * direction);
}

@fragment
fn ball(in: Card) -> Lit {
    let radius = in.sphere.w;
    let sight = normalize(in.position - globals.eye.xyz);
    let to_ball = in.sphere.xyz - globals.eye.xyz;
    let along = dot(to_ball, sight);
    let aside = (sight * along - to_ball) / radius;
    let miss = length(aside);
    // In ball radii.
    let pixel = along * globals.eye.w / radius;
    let coverage = clamp((1.0 - miss) / pixel + 0.5, 0.0, 1.0);
    if coverage <= 0.0 {
        discard;
    }
    let facing = sqrt(max(1.0 - miss * miss, 0.0));
    let normal = normalize(aside - sight * facing);
    let position = in.sphere.xyz + normal * radius;

    let own = abs(unturn(in.orientation, normal));
    let nearest = max(own.x, max(own.y, own.z));
    let from_dot = sqrt(max(1.0 - nearest * nearest, 0.0));
    let dotted = clamp((DOT_SIZE - from_dot) * max(facing, 0.3) / pixel + 0.5, 0.0, 1.0);
    let colour = mix(in.colour, in.dot_colour, dotted);

    // The cloth lights the lower half, except where the ball's own shadow lies.
    let below = 0.5 - 0.5 * normal.y;
    let bounce = mix(globals.cloth.rgb, vec3f(0.3), 0.55) * (1.25 * below * (1.0 - 0.85 * below * below * below));
    // Resin carries light a little way under its surface, and players face the lit side.
    let glow = LAMP_COLOUR * (0.3 * facing * (1.0 - below * below));
    let matt = colour * (irradiance(position, normal) * 0.86 + bounce + glow);

    let mirrored = reflect(sight, normal);
    let horizon = smoothstep(-0.02 - 2.0 * pixel, 0.02 + 2.0 * pixel, mirrored.y);
    let underfoot = smoothstep(-0.95, -0.45, mirrored.y);
    let room = mix(globals.cloth.rgb * (0.7 * underfoot), ROOM_LIGHT * (0.3 + mirrored.y), horizon);
    let lamps = LAMP_COLOUR * (34.0 * lamps_seen(position, mirrored, 0.03 + 2.5 * pixel));
    let gloss = fresnel(facing) * 0.8;
    // Inside a pocket the light dies away.
    let sunk = clamp(1.0 + position.y / 0.11, 0.04, 1.0);
    let light = (matt * (1.0 - gloss) + (room + lamps) * gloss) * (sunk * sunk);

    let clip = globals.clip_from_table * vec4f(position, 1.0);
    return Lit(vec4f(display(light), 1.0) * coverage, clip.z / clip.w);
}

struct Patch {
    @builtin(position) clip: vec4f,
    @location(0) position: vec2f,
    @location(1) @interpolate(flat, either) sphere: vec4f,
}

// Where a lamp throws a point's shadow on the cloth.
fn thrown(point: vec3f, which: f32) -> vec2f {
    let lamp = lamp_position(which);
    return lamp.xz + (point.xz - lamp.xz) * (lamp.y / max(lamp.y - point.y, 0.2 * lamp.y));
}

fn cloth_patch(position: vec2f, sphere: vec4f) -> Patch {
    return Patch(globals.clip_from_table * vec4f(position.x, 0.0, position.y, 1.0), position, sphere);
}

// How far from a shadow's middle its edge has faded, for something `height` above the cloth.
fn shadow_reach(radius: f32, height: f32) -> f32 {
    return 2.6 * radius + 2.0 * max(height, 0.0) * globals.lamp.w / globals.lamp.y;
}

@vertex
fn ball_patch(@builtin(vertex_index) index: u32, ball: Ball) -> Patch {
    let first = thrown(ball.sphere.xyz, 1.0);
    let second = thrown(ball.sphere.xyz, -1.0);
    let reach = shadow_reach(ball.sphere.w, ball.sphere.y);
    let low = min(min(first, second), ball.sphere.xz) - reach;
    let high = max(max(first, second), ball.sphere.xz) + reach;
    let corner = mix(low, high, quad_corner(index) * 0.5 + 0.5);
    return cloth_patch(clamp(corner, -globals.table.zw, globals.table.zw), ball.sphere);
}

// The part of a lamp that something hides: two discs overlapping, all sizes being angles.
fn eclipse(size: f32, apart: f32, lamp_size: f32) -> f32 {
    return min(size / lamp_size, 1.0) * (1.0 - smoothstep(abs(size - lamp_size), size + lamp_size, apart));
}

fn sphere_shadow(point: vec3f, sphere: vec4f, which: f32) -> f32 {
    let to_lamp = lamp_position(which) - point;
    let to_ball = sphere.xyz - point;
    let size = sphere.w / length(to_ball);
    let lamp_size = globals.lamp.w / length(to_lamp);
    let apart = distance(normalize(to_lamp), normalize(to_ball));
    return eclipse(size, apart, lamp_size);
}

// What multiplies a pixel that keeps this part of its light.
fn dimmed(light: f32) -> vec4f {
    return vec4f(select(to_gamma(vec3f(light)), vec3f(light), TARGET_IS_SRGB), 1.0);
}

@fragment
fn ball_shadow(in: Patch) -> @location(0) vec4f {
    let point = vec3f(in.position.x, 0.0, in.position.y);
    let hidden = 0.5 * (sphere_shadow(point, in.sphere, 1.0) + sphere_shadow(point, in.sphere, -1.0));
    // A sphere hides (r/d)² cos θ of the room from a level surface.
    let to_ball = (in.sphere.xyz - point) / in.sphere.w;
    let closeness = inverseSqrt(max(dot(to_ball, to_ball), 1.0));
    let fade = 1.0 - smoothstep(1.2, 2.6, length(to_ball.xz));
    let sheltered = max(to_ball.y, 0.0) * closeness * closeness * closeness * fade;
    let above = clamp(in.sphere.y / in.sphere.w, 0.0, 1.0);
    return dimmed((1.0 - 0.8 * hidden * above) * (1.0 - 0.75 * min(sheltered, 1.0)));
}

// The cue's shadow is a band from under its tip to under its butt, one for each lamp.
// `sphere` carries the lamp's sign in x.
@vertex
fn cue_patch(@builtin(vertex_index) index: u32, @builtin(instance_index) lamp: u32) -> Patch {
    let which = f32(lamp) * 2.0 - 1.0;
    let tip = globals.table_from_cue[3].xyz;
    let butt = tip + globals.table_from_cue[1].xyz * globals.cue.x;
    let along = normalize(thrown(butt, which) - thrown(tip, which) + 1e-5);
    let corner = quad_corner(index);
    let end = select(tip, butt, corner.x > 0.0);
    let offset = along * corner.x + vec2f(-along.y, along.x) * corner.y;
    let position = thrown(end, which) + offset * shadow_reach(globals.cue.z, end.y);
    return cloth_patch(position, vec4f(which));
}

@fragment
fn cue_shadow(in: Patch) -> @location(0) vec4f {
    let point = vec3f(in.position.x, 0.0, in.position.y);
    let to_lamp = lamp_position(in.sphere.x) - point;
    let ray = normalize(to_lamp);
    let to_tip = globals.table_from_cue[3].xyz - point;
    let axis = globals.table_from_cue[1].xyz;
    let slant = dot(axis, ray);
    let nearest = (dot(to_tip, ray) * slant - dot(to_tip, axis)) / max(1.0 - slant * slant, 1e-3);
    let along = clamp(nearest, 0.0, globals.cue.x);
    let to_cue = to_tip + axis * along;
    let size = mix(globals.cue.y, globals.cue.z, along / globals.cue.x) / length(to_cue);
    let lamp_size = globals.lamp.w / length(to_lamp);
    let apart = distance(ray, normalize(to_cue));
    let hidden = min(size / lamp_size, 1.0) * (1.0 - smoothstep(0.0, size + lamp_size, apart));
    return dimmed(1.0 - 0.42 * hidden);
}
