// Mixes each pixel on an edge with its neighbour across that edge.

@group(0) @binding(3) var picture: texture_2d<f32>;

struct Corner {
    // In clip space.
    @location(0) place: vec3f,
    // In pixels, along x or y only: whichever crosses the edge more squarely.
    @location(1) from_edge: vec2f,
}

struct Band {
    @builtin(position) clip: vec4f,
    @location(0) from_edge: vec2f,
    @location(1) @interpolate(flat, either) across: vec2i,
}

@vertex
fn band(corner: Corner) -> Band {
    return Band(vec4f(corner.place, 1.0), corner.from_edge, vec2i(abs(sign(corner.from_edge))));
}

fn jagged(pixel: vec2i) -> vec3f {
    return textureLoad(picture, clamp(pixel, vec2i(0), vec2i(textureDimensions(picture)) - 1), 0).rgb;
}

@fragment
fn smoothed(in: Band) -> @location(0) vec4f {
    let pixel = vec2i(in.clip.xy);
    let beyond = in.from_edge.x + in.from_edge.y;
    let own = jagged(pixel);
    let before = jagged(pixel - in.across);
    let after = jagged(pixel + in.across);
    // Rounding may have put a pixel that is all but on the edge to either side of it.
    let mixed = mix(select(before, own, beyond < -0.02), select(after, own, beyond > 0.02), 0.5 + beyond);
    // An edge that changes nothing must not undo another that crosses the same pixel.
    if distance(mixed, own) < 0.008 {
        discard;
    }
    return vec4f(mixed, 1.0);
}
