// The shaders of models, of bloom and of the cover, and compiling any shader.
#include "backend/gl/glsl.h"
#include "base/assert.h"
#include "base/log.h"

#include <stdio.h>

// clang-format off
static const char model_varyings[] = GLSL(
    PASS vec4 v_lit;
    PASS vec3 v_lit_behind;
    PASS vec3 v_shine;
    PASS vec4 v_crease;
    PASS vec3 v_inset;
    PASS vec2 v_uv;
    PASS float v_cover;
);

// values are the light's direction with the material's cutoff, the light's colour, the ambient
// light, and the way the camera looks. Light is worked out for each vertex, which is all that flat
// faces need. `v_cover` is a masked vertex's opacity, in cutoffs.
static const char model_vertex[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec2 uv;
    layout(location = 3) in vec4 color;
    layout(location = 4) in vec4 emissive;
    layout(location = 5) in vec3 inset;
    layout(location = 6) in vec4 position_scale;
    layout(location = 7) in vec3 angles;
    layout(location = 8) in vec4 tint;
    layout(location = 9) in vec3 glow_edges_flash;
    uniform mat4 matrix;
    uniform vec4 values[4];

    vec3 light_on(vec3 n) {
        vec3 light = values[1].rgb * max(-dot(n, values[0].xyz), 0.0) * 0.8 +
                     values[2].rgb * (0.7 + 0.5 * abs(dot(n, values[3].xyz)));
        return mix(light, vec3(1.0), emissive.a);
    }

    void main() {
        vec3 s = sin(radians(angles));
        vec3 c = cos(radians(angles));
        mat3 turn = mat3(c.z, s.z, 0.0, -s.z, c.z, 0.0, 0.0, 0.0, 1.0) *
                    mat3(c.y, 0.0, -s.y, 0.0, 1.0, 0.0, s.y, 0.0, c.y) *
                    mat3(1.0, 0.0, 0.0, 0.0, c.x, s.x, 0.0, -s.x, c.x);
        vec3 n = turn * normal;
        vec3 amounts = glow_edges_flash / vec3(64.0, 64.0, 255.0);
        vec4 base = color * tint.wzyx;
        v_lit = vec4(base.rgb * (light_on(n) + amounts.x), PROGRAM == MASKED ? tint.x : base.a);
        v_cover = PROGRAM == MASKED ? color.a / max(values[0].w, 1e-4) : 0.0;
        v_lit_behind = base.rgb * (light_on(-n) + amounts.x);
        v_shine = emissive.rgb * tint.wzy + amounts.z;
        vec3 hue = color.rgb + emissive.rgb + 0.02;
        v_crease = vec4(hue / max(hue.r, max(hue.g, hue.b)) * tint.wzy * amounts.y, amounts.y);
        v_inset = inset;
        v_uv = uv;
        gl_PointSize = 2.0;
        gl_Position = matrix * vec4(position_scale.xyz + turn * position * position_scale.w, 1.0);
    }
);

static const char model_fragment[] = GLSL(
    uniform sampler2D image;
    out vec4 pixel_color;

    void main() {
        vec3 pixels = v_inset / max(fwidth(v_inset), 1e-6);
        vec4 texel = PROGRAM >= TEXTURED ? texture(image, v_uv) : vec4(1.0);
        if (PROGRAM == TEXTURED && texel.a < 0.02) discard;
        if (PROGRAM == MASKED && texel.a * v_cover < 0.999) discard;
        if (PROGRAM == MASKED) texel /= texel.a;
        float crease = clamp(1.3 - min(pixels.x, min(pixels.y, pixels.z)), 0.0, 1.0);
        vec3 lit = gl_FrontFacing ? v_lit.rgb : v_lit_behind;
        vec3 color = lit * texel.rgb + (v_shine + v_crease.rgb * crease) * texel.a;
        pixel_color = vec4(min(color, 1.0), texel.a) * v_lit.a;
    }
);

static const char screen_varyings[] = GLSL(PASS vec2 v_uv;);

static const char screen_vertex[] = GLSL(
    layout(location = 0) in vec2 corner;
    void main() {
        v_uv = corner;
        gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    }
);

// values[0] is how far apart the taps are, a gain, and the threshold.
static const char screen_fragment[] = GLSL(
    uniform sampler2D image;
    uniform vec4 values[1];
    out vec4 pixel_color;

    vec3 tap(float x, float y) {
        vec3 color = textureLod(image, v_uv + vec2(x, y) * values[0].xy, 0.0).rgb;
        if (PROGRAM != BRIGHT) return color;
        float peak = max(color.r, max(color.g, color.b));
        return color * clamp((peak - values[0].w) / (1.0 - values[0].w), 0.0, 1.0);
    }

    void main() {
        vec3 sum = PROGRAM == ADD ? tap(0.0, 0.0)
            : 0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0));
        pixel_color = vec4(sum * values[0].z, 0.0);
    }
);

// values are what vni_gl_draw_cover makes of a vni_cover. The edge is measured in HUD units.
static const char cover_fragment[] = GLSL(
    uniform sampler2D image;
    uniform vec4 values[7];
    out vec4 pixel_color;

    void main() {
        pixel_color = vec4(values[4].rgb, 1.0) * values[4].a;
        if (values[0].x == 0.0) return;
        vec2 p = gl_FragCoord.xy;
        float gap = to_edge(int(values[0].y), p - values[2].xy, values[1]);
        vec3 around = values[5].rgb * values[5].a;
        if (values[0].z > 0.0) {
            vec2 pixel = vec2(1.0, -1.0) / values[3].xy;
            around *= textureGrad(image, (p - values[2].zw) * pixel + 0.5, vec2(pixel.x, 0.0), vec2(0.0, pixel.y)).rgb;
        }
        float halo = clamp(1.0 - gap * values[0].w / 40.0, 0.0, 1.0);
        float line = clamp(max(2.0 / values[0].w, 1.0) + 0.5 - gap, 0.0, 1.0);
        around = mix(around, values[6].rgb, values[6].a * max(line, 0.3 * halo * halo * halo));
        pixel_color = mix(pixel_color, vec4(around, 1.0), clamp(0.5 + gap, 0.0, 1.0));
    }
);
// clang-format on

static vni_glsl sources_of(int id) {
    if (id < VNI_QUAD_KINDS || id >= VNI_SHADER_PALETTE)
        return vni_quad_glsl(id >= VNI_SHADER_PALETTE);
    if (id <= VNI_SHADER_MASKED_MODEL)
        return (vni_glsl){model_varyings, "", "", model_vertex, "", model_fragment};
    if (id == VNI_SHADER_COVER) {
        return (vni_glsl){screen_varyings, "", "", screen_vertex, vni_quad_glsl(false).helpers,
                          cover_fragment};
    }
    return (vni_glsl){screen_varyings, "", "", screen_vertex, "", screen_fragment};
}

static GLuint attach(vni_renderer *renderer, GLuint program, int id, GLenum kind) {
    const vni_gl *gl = &renderer->gl;
    bool vertex = kind == GL_VERTEX_SHADER;
    char head[640];
    (void)snprintf(
        head, sizeof head,
        "#version %s\n#define PASS %s\nprecision highp float;\n"
        "const int KIND = %d, PROGRAM = KIND, IMAGE = %d, GLYPH = %d, BOX = %d, POLYGON = %d,"
        " STAR = %d, DART = %d, FLAME = %d, SPOT = %d, RIBBON = %d, MIXED = %d, TEXTURED = %d,"
        " BRIGHT = %d, ADD = %d, ANY = %d, ACROSS = %d, VECTORS = %d, FIGURE = %d, BEAM = %d,"
        " STRIP = %d, CORNERS_ACROSS = %d, TILED = %d, MASKED = %d;\n",
        renderer->gles ? "300 es" : "330 core", vertex ? "out" : "in", id % VNI_SHADER_PALETTE,
        VNI_QUAD_TEXTURE, VNI_QUAD_GLYPH, VNI_QUAD_BOX, VNI_QUAD_POLYGON, VNI_QUAD_STAR,
        VNI_QUAD_DART, VNI_QUAD_FLAME, VNI_QUAD_SPOT, VNI_QUAD_RIBBON, VNI_QUAD_MIXED,
        VNI_SHADER_TEXTURED_MODEL, VNI_SHADER_BRIGHT, VNI_SHADER_ADD, VNI_QUAD_ANY,
        VNI_ENTRIES_ACROSS, VNI_ENTRY_VECTORS, VNI_QUAD_FIGURE, VNI_QUAD_BEAM, VNI_QUAD_STRIP,
        VNI_CORNERS_ACROSS, VNI_QUAD_TILED, VNI_SHADER_MASKED_MODEL);
    vni_glsl text = sources_of(id);
    const char *pieces[] = {head,
                            text.varyings,
                            vertex ? text.inputs : "",
                            vertex ? text.source : text.helpers,
                            vertex ? text.vertex : text.fragment,
                            vertex || !text.more ? "" : text.more};
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, VNI_COUNT_OF(pieces), pieces, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    return shader;
}

// Asks the driver nothing, so that it can work on many programs at once.
static void start_linking(vni_renderer *renderer, int id) {
    vni_shader *program = &renderer->shaders[id];
    program->name = renderer->gl.CreateProgram();
    program->stages[0] = attach(renderer, program->name, id, GL_VERTEX_SHADER);
    program->stages[1] = attach(renderer, program->name, id, GL_FRAGMENT_SHADER);
    renderer->gl.LinkProgram(program->name);
}

static void find_uniforms(const vni_gl *gl, vni_shader *program) {
    static const char *const samplers[] = {"image",
                                           "image1",
                                           "image2",
                                           "image3",
                                           [VNI_PALETTE_UNIT] = "palette",
                                           [VNI_FIGURES_UNIT] = "figures"};
    gl->UseProgram(program->name);
    for (GLint unit = 0; unit < (GLint)VNI_COUNT_OF(samplers); unit++)
        gl->Uniform1i(gl->GetUniformLocation(program->name, samplers[unit]), unit);
    program->matrix = gl->GetUniformLocation(program->name, "matrix");
    program->values = gl->GetUniformLocation(program->name, "values");
}

static void report_failure(vni_renderer *renderer, const vni_shader *program) {
    const vni_gl *gl = &renderer->gl;
    char why[1024] = "";
    for (size_t i = 0; i < VNI_COUNT_OF(program->stages); i++) {
        GLint compiled = 0;
        gl->GetShaderiv(program->stages[i], GL_COMPILE_STATUS, &compiled);
        if (compiled) continue;
        gl->GetShaderInfoLog(program->stages[i], sizeof why, NULL, why);
        vni_error(&renderer->log, VNI_NOWHERE, "the driver refuses a shader: %s", why);
    }
    gl->GetProgramInfoLog(program->name, sizeof why, NULL, why);
    vni_error(&renderer->log, VNI_NOWHERE, "the driver cannot link a shader: %s", why);
}

static void finish_linking(vni_renderer *renderer, vni_shader *program) {
    const vni_gl *gl = &renderer->gl;
    GLint linked = 0;
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (linked) {
        find_uniforms(gl, program);
    } else {
        report_failure(renderer, program);
        gl->DeleteProgram(program->name);
        program->name = 0;
    }
    for (size_t i = 0; i < VNI_COUNT_OF(program->stages); i++) gl->DeleteShader(program->stages[i]);
    program->tried = true;
}

// The palette holds only sprites and shapes, and only its batches mix textures.
static bool has_use(int id) {
    if (id < VNI_SHADER_PALETTE) return id != VNI_QUAD_ANY;
    int kind = id - VNI_SHADER_PALETTE;
    return kind != VNI_QUAD_GLYPH && kind != VNI_QUAD_RIBBON && kind != VNI_QUAD_BEAM &&
           kind != VNI_QUAD_STRIP && kind != VNI_QUAD_TILED;
}

void vni_renderer_link_all(vni_renderer *renderer) {
    for (int id = 0; id < VNI_SHADERS; id++) {
        if (has_use(id) && !renderer->shaders[id].tried) start_linking(renderer, id);
    }
    for (int id = 0; id < VNI_SHADERS; id++) {
        vni_shader *program = &renderer->shaders[id];
        if (has_use(id) && !program->tried) finish_linking(renderer, program);
    }
}

bool vni_gl_use_shader(vni_renderer *renderer, int id, const float *matrix, const float *values,
                       int vectors) {
    VNI_ASSERT(has_use(id));
    vni_shader *program = &renderer->shaders[id];
    if (!program->tried) {
        start_linking(renderer, id);
        finish_linking(renderer, program);
    }
    if (!program->name) {
        renderer->result = VN_ERROR_DATA;
        return false;
    }
    renderer->gl.UseProgram(program->name);
    if (matrix) renderer->gl.UniformMatrix4fv(program->matrix, 1, GL_FALSE, matrix);
    renderer->gl.Uniform4fv(program->values, vectors, values);
    return true;
}
