uniform sampler2D image;
uniform vec4 tint;
varying vec2 uv;
void main() {
    vec4 texel = texture2D(image, uv);
    if (texel.a < 0.5) discard;
    gl_FragColor = clamp(texel * tint + gl_Color, 0.0, 1.0);
}
