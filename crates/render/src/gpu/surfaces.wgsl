// The table, room, props and cue. Each material has its own entry point, because a software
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
    // rgb: linear colour. a: gloss, or a prop's opacity.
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

// Glass stands a hair above the cloth, so that the two never fight for depth.
@vertex
fn hovering(vertex: Vertex) -> Surface {
    return surface(vertex.position + UP * 0.0005, vertex.normal, vertex.paint);
}

// A wall vanishes when the eye is behind it, so that it never hides the table.
@vertex
fn one_sided(vertex: Vertex) -> Surface {
    let in_front = dot(globals.eye.xyz - vertex.position, vertex.normal) > 0.0;
    return surface(select(vec3f(0.0), vertex.position, in_front), vertex.normal, vertex.paint);
}

// A fixed random number from 0 to 1 for each cell of a grid.
fn scatter(cell: vec2f) -> f32 {
    let a = fract(cell * vec2f(0.3183, 0.3679) + vec2f(0.71, 0.113)) * 47.0;
    return fract(a.x * a.y * (a.x + a.y));
}

// Smooth noise from -0.5 to 0.5.
fn noise(point: vec2f) -> f32 {
    let cell = floor(point);
    let part = point - cell;
    let blend = part * part * (3.0 - 2.0 * part);
    let low = mix(scatter(cell), scatter(cell + vec2f(1.0, 0.0)), blend.x);
    let high = mix(scatter(cell + vec2f(0.0, 1.0)), scatter(cell + 1.0), blend.x);
    return mix(low, high, blend.y) - 0.5;
}

// 1 while a pattern's cells are larger than a pixel, and 0 before they are small enough to shimmer.
fn resolved(cells_per_pixel: f32) -> f32 {
    return saturate(1.6 - cells_per_pixel);
}

// A triangle wave from -0.5 to 0.5.
fn ridges(along: vec2f) -> vec2f {
    return abs(fract(along) * 2.0 - 1.0) - 0.5;
}

// The light that the cloth's threads send back at `point`, about 1.
fn weave(point: vec2f) -> f32 {
    let blur = fwidth(point);
    let pixel = (blur.x + blur.y) * 0.5;
    let threads = point * 1000.0;
    var shade = 0.11 * (scatter(floor(threads)) - 0.5) * resolved(pixel * 700.0);
    shade += 0.05 * (scatter(floor(point * 370.0 + 0.5)) - 0.5) * resolved(pixel * 260.0) * saturate(pixel * 900.0 - 0.4);
    if DETAIL > 0 {
        let over_and_under = ridges(threads * 0.5);
        shade += 0.4 * over_and_under.x * over_and_under.y * resolved(pixel * 1900.0);
    }
    if DETAIL > 1 {
        // Uneven threads, and the patches where hands have brushed the nap.
        shade += 0.045 * (noise(point * vec2f(520.0, 70.0)) + noise(point * vec2f(70.0, 520.0))) * resolved(pixel * 420.0);
        shade += 0.035 * noise(point * 9.0) + 0.02 * noise(point * 41.0);
    }
    return 1.0 + shade;
}

// Fibres catch the light when seen at a slant, and look paler.
fn with_sheen(colour: vec3f, position: vec3f, normal: vec3f) -> vec3f {
    let grazing = 1.0 - saturate(dot(normalize(globals.eye.xyz - position), normal));
    return colour + (colour * 0.4 + 0.03) * (grazing * grazing * grazing);
}

@fragment
fn bed(in: Surface) -> @location(0) vec4f {
    let light = irradiance_on_bed(in.position.xz) * weave(in.position.xz);
    return vec4f(encode(with_sheen(globals.cloth.rgb, in.position, UP) * light), 1.0);
}

// How far a point lies outside the cushions' noses, along X and along Z.
fn beyond_noses(position: vec3f) -> vec2f {
    return abs(position.xz) - globals.table.xy;
}

@fragment
fn cushion(in: Surface) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let beyond = beyond_noses(in.position);
    // The cloth is tucked in beside the wood.
    let tucked = saturate(1.0 - (globals.rail.y - max(beyond.x, beyond.y)) / 0.009);
    let from_bed = globals.cloth.rgb * (0.4 * (1.0 - normal.y));
    let light = (irradiance(in.position, normal) + from_bed) * (1.0 - 0.6 * tucked * tucked * tucked);
    let colour = with_sheen(in.paint.rgb, in.position, normal);
    return vec4f(encode(colour * light * weave(in.position.xz + in.position.y)), 1.0);
}

// Light from a colour under a coat whose `gloss` is from 0 to 1.
fn varnished(position: vec3f, normal: vec3f, colour: vec3f, gloss: f32) -> vec3f {
    let sight = normalize(position - globals.eye.xyz);
    let mirrored = reflect(sight, normal);
    // The lamps' haze in the lacquer is what makes a bevel gleam.
    let to_lamps = normalize(clamp(position, -globals.lamp.xyz, globals.lamp.xyz) * vec3f(1.0, 0.0, 1.0) + UP * globals.lamp.y - position);
    let haze = 1.0 / (1.0 + 22.0 * (1.0 - dot(mirrored, to_lamps)));
    let seen = room_seen(mirrored) * 0.5 + LAMP_COLOUR * (3.0 * haze * haze + 7.0 * lamps_seen(position, mirrored, 0.2));
    let shine = seen * (fresnel(-dot(sight, normal)) * gloss);
    // Upright faces get little from the lamps and most of their light from the room.
    let light = irradiance(position, normal) + ROOM_LIGHT * (0.6 + 1.6 * (1.0 - abs(normal.y)));
    // The table shades its own legs.
    return (colour * light + shine) * clamp(1.0 + 2.2 * position.y, 0.3, 1.0);
}

@fragment
fn wood(in: Surface) -> @location(0) vec4f {
    // The grain follows each rail, and meets its neighbour's at a mitre.
    let beyond = beyond_noses(in.position);
    let plank = select(in.position.xz, in.position.zx, beyond.x > beyond.y);
    let across = plank.y + in.position.y;
    let pixel = max(fwidth(across), 1e-5);
    // Growth rings, which the saw has cut at a slant.
    let wander = noise(vec2f(plank.x * 2.3, across * 19.0));
    let rings = fract(across * 75.0 + wander * 5.0);
    let late_wood = (min(rings * 1.25, 5.0 - 5.0 * rings) - 0.5) * resolved(pixel * 420.0);
    let fibres = noise(vec2f(plank.x * 11.0, across * 420.0 + wander * 26.0)) * resolved(pixel * 380.0);
    var grain = 1.0 + 0.5 * wander - 0.42 * late_wood + 0.5 * fibres;
    if DETAIL > 0 {
        let pores = noise(vec2f(plank.x * 130.0, across * 1700.0 + wander * 100.0));
        grain -= 1.1 * max(pores - 0.15, 0.0) * resolved(pixel * 1400.0);
    }
    let mitre = on_line(abs(beyond.x - beyond.y), 0.0005, min(pixel * 1.5, 0.01));
    // Dark grain is redder than pale.
    let colour = in.paint.rgb * vec3f(grain, mix(grain, grain * grain, 0.3), mix(grain, grain * grain, 0.5));
    return vec4f(display(varnished(in.position, normalize(in.normal), colour * (1.0 - 0.6 * mitre), in.paint.a)), 1.0);
}

@fragment
fn trim(in: Surface) -> @location(0) vec4f {
    return vec4f(display(varnished(in.position, normalize(in.normal), in.paint.rgb, in.paint.a)), 1.0);
}

@fragment
fn prop(in: Surface) -> @location(0) vec4f {
    // A sheet is seen from both sides.
    let sight = normalize(in.position - globals.eye.xyz);
    let slant = dot(normalize(in.normal), sight);
    let normal = normalize(in.normal) * select(1.0, -1.0, slant > 0.15);
    let foot = 0.55 + 0.45 * saturate(in.position.y / 0.02 + normal.y);
    let light = varnished(in.position, normal, in.paint.rgb * (0.7 * foot), 0.5);
    // Glass is densest where it is seen edge on.
    return vec4f(display(light), 1.0) * min(in.paint.a * (2.0 - abs(slant)), 1.0);
}

@fragment
fn cue(in: Surface) -> @location(0) vec4f {
    let from_tip = in.position - globals.table_from_cue[3].xyz;
    let along = dot(from_tip, globals.table_from_cue[1].xyz) / globals.cue.x;
    let around = vec2f(dot(from_tip, globals.table_from_cue[0].xyz), dot(from_tip, globals.table_from_cue[2].xyz));
    let pixel = distance(in.position, globals.eye.xyz) * globals.eye.w;
    let grain = noise(vec2f(along * 16.0, around.x * 800.0 + around.y * 300.0)) * resolved(pixel * 700.0);
    // Four dark points run up the forearm from the grip, each edged with a pale veneer.
    let round = normalize(around + 1e-9);
    let into_point = select(-1.0, (along - 0.54) / 0.2 - 1.414 * min(abs(round.x), abs(round.y)), along < 0.7);
    var colour = in.paint.rgb * (1.0 + 0.22 * grain);
    colour = mix(colour, vec3f(0.8, 0.72, 0.55), within(into_point, pixel * 110.0));
    colour = mix(colour, vec3f(0.012), within(into_point - 0.14, pixel * 110.0));
    let light = varnished(in.position, normalize(in.normal), colour, in.paint.a);
    return vec4f(display(light), 1.0) * globals.cue.w;
}

// A pixel's worth of noise hides the bands of a slow gradient.
fn dither(pixel: vec2f) -> f32 {
    return 0.96 + 0.08 * scatter(pixel);
}

@fragment
fn carpet(in: Surface) -> @location(0) vec4f {
    let point = in.position.xz;
    let away = length(max(abs(point) - globals.table.zw + 0.15, vec2f(0.0)));
    let lit = 0.1 + 0.9 * smoothstep(0.0, 0.65, away);
    let near = 1.0 - smoothstep(0.0, 3.6, away);
    var pile = dither(in.clip.xy);
    if DETAIL > 0 {
        let pixel = length(fwidth(point));
        let lattice = abs(ridges(vec2f(point.x + point.y, point.x - point.y) * 3.0) + 0.5) / 6.0;
        pile += 0.22 * on_line(min(lattice.x, lattice.y), 0.006, pixel) + 0.3 * noise(point * 170.0) * resolved(pixel * 140.0);
    }
    return vec4f(encode(mix(DARKNESS, in.paint.rgb * (0.6 * lit * pile), near * near)), 1.0);
}

// Slatted panels, washed with warm light from the floor.
@fragment
fn wall(in: Surface) -> @location(0) vec4f {
    let along = dot(in.position.xz, in.normal.zx);
    let height = in.position.y - FLOOR;
    let pixel = max(fwidth(along), 1e-4);
    let gap = on_line(abs(fract(along / 0.09) - 0.5) * 0.09, 0.008, pixel);
    let slats = 1.0 - 0.65 * mix(0.18, gap, resolved(pixel * 40.0));
    let aside = (fract(along / 1.3) - 0.5) * 1.3 / (0.1 + 0.42 * height);
    let beam = 1.0 / (1.0 + aside * aside);
    let rise = 1.0 / (1.0 + 2.0 * height * height);
    let light = (0.14 + vec3f(2.6, 1.35, 0.5) * (beam * beam * rise)) * saturate(1.2 - height * 0.5);
    let skirting = within(0.09 - height, pixel);
    let colour = in.paint.rgb * (light * slats * dither(in.clip.xy) * (1.0 - 0.93 * skirting));
    return vec4f(encode(DARKNESS + colour), 1.0);
}
