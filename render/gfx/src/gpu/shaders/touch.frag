// Adds one light to the floor's picture of light or, with BEND defined, one wave to its bends.

uniform vec4 u_grid; // as in floor.frag

in vec4 v_point;
flat in vec4 v_size;
flat in vec4 v_ends; // a light's strength, or how far a wave pushes
flat in vec4 v_glow;

out vec4 o_color;

void main() {
    float from_center = length(v_point.xy);
    float off_crest = min(abs(from_center - v_size.x) / v_size.w, 1.0);
#ifdef BEND
    // A crest between two shallow troughs, dying out at the center, which has no outward.
    float square = off_crest * off_crest;
    float wave = (1.0 - square) * (1.0 - square) * (1.0 - square * min(3.0 * v_size.x / v_size.w, 3.0));
    vec2 push = v_point.xy / max(from_center, 0.45 * v_size.w) * wave * v_ends.x / u_grid.w;
    // A byte has no sign, so each of the four ways has a channel.
    o_color = max(vec4(push, -push), 0.0);
#else
    o_color = vec4(v_glow.rgb * ((1.0 - off_crest) * (1.0 - off_crest) * v_ends.x), 0.0);
#endif
}
