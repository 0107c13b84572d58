// What the meshes' materials share. Each has its own entry point, in the files that `surfaces.rs`
// joins to this one, because a software rasteriser pays for every branch of a shared one.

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

// How far a point lies outside the cushions' noses, along X and along Z.
fn beyond_noses(position: vec3f) -> vec2f {
    return abs(position.xz) - globals.table.xy;
}
