// The table, floor and cue. Each material has its own entry point, because a software
// rasteriser pays for every branch of a shared one.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) paint: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // rgb: linear colour. a: gloss.
    @location(2) paint: vec4f,
}

fn surface(position: vec3f, normal: vec3f, paint: vec4f) -> Surface {
    let clip = globals.clip_from_table * vec4f(position, 1.0);
    return Surface(clip, position, normal, vec4f(to_linear(paint.rgb), paint.a));
}

@vertex
fn fixed(vertex: Vertex) -> Surface {
    return surface(vertex.position, vertex.normal, vertex.paint);
}

@vertex
fn held(vertex: Vertex) -> Surface {
    let position = globals.table_from_cue * vec4f(vertex.position, 1.0);
    let normal = globals.table_from_cue * vec4f(vertex.normal, 0.0);
    return surface(position.xyz, normal.xyz, vertex.paint);
}

// A fixed random number from 0 to 1 for each cell of a grid.
fn scatter(cell: vec2f) -> f32 {
    let a = fract(cell * vec2f(0.3183, 0.3679) + vec2f(0.71, 0.113)) * 47.0;
    return fract(a.x * a.y * (a.x + a.y));
}

// Smooth noise from 0 to 1.
fn noise(point: vec2f) -> f32 {
    let cell = floor(point);
    let part = point - cell;
    let blend = part * part * (3.0 - 2.0 * part);
    let low = mix(scatter(cell), scatter(cell + vec2f(1.0, 0.0)), blend.x);
    let high = mix(scatter(cell + vec2f(0.0, 1.0)), scatter(cell + 1.0), blend.x);
    return mix(low, high, blend.y);
}

// The cloth's grain, which fades before it is small enough to shimmer.
fn nap(point: vec2f) -> f32 {
    let threads = point * 900.0;
    let blur = fwidth(threads);
    return 1.0 + (scatter(floor(threads)) - 0.5) * 0.11 * clamp(1.5 - 0.4 * (blur.x + blur.y), 0.0, 1.0);
}

@fragment
fn bed(in: Surface) -> @location(0) vec4f {
    let to_nose = globals.table.xy - abs(in.position.xz);
    let open = clamp((to_nose + 0.005) / 0.04, vec2f(0.0), vec2f(1.0));
    let eased = open * (2.0 - open);
    let shelter = 0.3 + 0.7 * eased.x * eased.y;
    let light = irradiance(in.position, vec3f(0.0, 1.0, 0.0));
    return vec4f(display(in.paint.rgb * light * (shelter * nap(in.position.xz))), 1.0);
}

@fragment
fn cushion(in: Surface) -> @location(0) vec4f {
    let from_bed = globals.cloth.rgb * (0.35 * (1.0 - in.normal.y));
    let light = irradiance(in.position, in.normal) + from_bed;
    return vec4f(display(in.paint.rgb * light * nap(in.position.xz + in.position.y)), 1.0);
}

fn varnished(in: Surface, colour: vec3f) -> vec4f {
    let normal = normalize(in.normal);
    let sight = normalize(in.position - globals.eye.xyz);
    let mirrored = reflect(sight, normal);
    let room = ROOM_LIGHT * (0.3 + 1.4 * max(mirrored.y, 0.0));
    let seen = room + LAMP_COLOUR * (2.2 * lamps_seen(in.position, mirrored, 0.45));
    let shine = seen * (fresnel(-dot(sight, normal)) * in.paint.a);
    // Upright faces get little from the lamps and most of their light from the room.
    let light = irradiance(in.position, normal) + ROOM_LIGHT * (1.6 * (1.0 - abs(normal.y)));
    return vec4f(display(colour * light + shine), 1.0);
}

@fragment
fn wood(in: Surface) -> @location(0) vec4f {
    // The grain follows each rail, and meets its neighbour's at a mitre.
    let beyond = abs(in.position.xz) - globals.table.xy;
    let plank = select(in.position.xz, in.position.zx, beyond.x > beyond.y);
    let across = plank.y + in.position.y;
    let wander = noise(vec2f(plank.x * 2.6, across * 24.0));
    let fibres = vec2f(plank.x * 7.0, across * 330.0 + wander * 7.0);
    let sharp = clamp(1.4 - fwidth(fibres.y) * 0.7, 0.0, 1.0);
    let grain = 0.74 + 0.42 * wander + 0.5 * sharp * (noise(fibres) - 0.5);
    return varnished(in, in.paint.rgb * grain);
}

@fragment
fn trim(in: Surface) -> @location(0) vec4f {
    return varnished(in, in.paint.rgb);
}

@fragment
fn carpet(in: Surface) -> @location(0) vec4f {
    let away = length(max(abs(in.position.xz) - globals.table.zw + 0.25, vec2f(0.0)));
    let lit = 0.12 + 0.88 * smoothstep(0.05, 0.85, away);
    let near = 1.0 - smoothstep(0.2, 3.2, away);
    // A pixel's worth of noise hides the bands of so slow a gradient.
    let dither = 0.95 + 0.1 * scatter(in.clip.xy);
    return vec4f(display(mix(DARKNESS, in.paint.rgb * (0.55 * lit * dither), near * near)), 1.0);
}
