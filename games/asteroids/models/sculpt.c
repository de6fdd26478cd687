// Writes the game's models as OBJ files, whose materials are in paint.mtl. Usage: sculpt FOLDER
#include <vernier/maths.h>

#include <stdio.h>
#include <string.h>

enum { MAX_POINTS = 256, MAX_VERTICES = 2048, MAX_FACES = 2048 };

typedef struct {
    int corners[3];
    const char *material;
} Face;

typedef struct {
    vn_vec3 vertices[MAX_VERTICES];
    Face faces[MAX_FACES];
    int vertex_count, face_count;
    uint32_t random;
} Mesh;

static float draw(Mesh *mesh, float low, float high) {
    mesh->random = mesh->random * 1664525 + 1013904223;
    return low + (high - low) * (float)(mesh->random >> 8) / (1 << 24);
}

static vn_vec3 draw_vector(Mesh *mesh, float reach) {
    float x = draw(mesh, -reach, reach), y = draw(mesh, -reach, reach);
    return (vn_vec3){x, y, draw(mesh, -reach, reach)};
}

static vn_vec3 normal_of(vn_vec3 a, vn_vec3 b, vn_vec3 c) {
    vn_vec3 u = vn_minus(b, a), v = vn_minus(c, a);
    return (vn_vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static int vertex_at(Mesh *mesh, vn_vec3 point) {
    for (int i = 0; i < mesh->vertex_count; i++) {
        if (vn_length(vn_minus(mesh->vertices[i], point)) < 0.002f) return i;
    }
    mesh->vertices[mesh->vertex_count] = point;
    return mesh->vertex_count++;
}

static void add_triangle(Mesh *mesh, const char *material, vn_vec3 a, vn_vec3 b, vn_vec3 c) {
    if (vn_length(normal_of(a, b, c)) < 1e-4f) return;
    int first = vertex_at(mesh, a), second = vertex_at(mesh, b);
    mesh->faces[mesh->face_count++] = (Face){{first, second, vertex_at(mesh, c)}, material};
}

// The faces of the convex hull: each triangle that has all other points behind it.
static int wrap(const vn_vec3 *points, int count, Face *faces) {
    int found = 0;
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++) {
            for (int c = a + 1; c < count; c++) {
                vn_vec3 normal = normal_of(points[a], points[b], points[c]);
                bool outer = b != c;
                for (int i = 0; outer && i < count; i++) {
                    outer = i == a || i == b || i == c ||
                            vn_dot(normal, vn_minus(points[i], points[a])) <= 0;
                }
                if (outer) faces[found++] = (Face){{a, b, c}};
            }
        }
    }
    return found;
}

// Points all over the unit sphere, a golden angle apart and a little astray.
static void scatter(Mesh *mesh, vn_vec3 *points, int count) {
    for (int i = 0; i < count; i++) {
        float z = 1 - (2 * (float)i + 1) / (float)count;
        vn_vec3 point = vn_times(vn_direction(137.508f * (float)i), sqrtf(1 - z * z));
        point.z = z;
        points[i] = vn_unit(vn_plus(point, draw_vector(mesh, 0.9f / sqrtf((float)count))));
    }
}

static int nearest_of(const vn_vec3 *directions, int count, vn_vec3 direction) {
    int best = 0;
    for (int i = 1; i < count; i++) {
        if (vn_dot(directions[i], direction) > vn_dot(directions[best], direction)) best = i;
    }
    return best;
}

// Chips flats off the sphere, and roughens what is left.
static void weather(Mesh *mesh, vn_vec3 *points, int count) {
    for (int chip = 0; chip < 13; chip++) {
        vn_vec3 normal = vn_unit(draw_vector(mesh, 1));
        float depth = draw(mesh, 0.62f, 0.9f);
        for (int i = 0; i < count; i++) {
            float height = vn_dot(points[i], normal);
            if (height > depth) points[i] = vn_times(points[i], depth / height);
        }
    }
    for (int i = 0; i < count; i++) points[i] = vn_times(points[i], draw(mesh, 1.02f, 1.24f));
}

// A rock of about radius 1 is plates of stone, drawn apart so that the fire below them shows.
static void add_rock(Mesh *mesh, int count, int plates, float gap, const char *stone,
                     const char *vein) {
    vn_vec3 points[MAX_POINTS], middles[MAX_POINTS];
    Face faces[2 * MAX_POINTS];
    int plate_of[2 * MAX_POINTS], plate_by_edge[MAX_POINTS][MAX_POINTS];
    float gaps[MAX_POINTS] = {0};
    scatter(mesh, points, count);
    scatter(mesh, middles, plates);
    int face_count = wrap(points, count, faces);
    for (int f = 0; f < face_count; f++) {
        const int *at = faces[f].corners;
        plate_of[f] = nearest_of(middles, plates,
                                 vn_plus(points[at[0]], vn_plus(points[at[1]], points[at[2]])));
        for (int i = 0; i < 3; i++) plate_by_edge[at[i]][at[(i + 1) % 3]] = plate_of[f];
    }
    for (int f = 0; f < face_count; f++) {
        for (int i = 0; i < 3; i++) {
            int from = faces[f].corners[i], to = faces[f].corners[(i + 1) % 3];
            if (plate_by_edge[to][from] != plate_of[f]) gaps[from] = gap * draw(mesh, 0.15f, 1);
        }
    }
    weather(mesh, points, count);
    for (int f = 0; f < face_count; f++) {
        const int *at = faces[f].corners;
        vn_vec3 top[3], floor[3];
        for (int i = 0; i < 3; i++) {
            vn_vec3 point = points[at[i]];
            vn_vec3 inwards = vn_unit(vn_minus(middles[plate_of[f]], vn_unit(point)));
            top[i] = vn_plus(point, vn_times(inwards, gaps[at[i]]));
            floor[i] = vn_times(point, 1 - 0.6f * gaps[at[i]]);
        }
        add_triangle(mesh, stone, top[0], top[1], top[2]);
        for (int i = 0; i < 3; i++) {
            int next = (i + 1) % 3;
            if (plate_by_edge[at[next]][at[i]] == plate_of[f]) continue;
            add_triangle(mesh, vein, top[next], top[i], floor[i]);
            add_triangle(mesh, vein, top[next], floor[i], floor[next]);
        }
    }
}

// The convex solid around some points, and its mirror image across x = 0.
static void add_pair(Mesh *mesh, const char *material, const vn_vec3 *given, int count) {
    vn_vec3 points[MAX_POINTS];
    Face faces[2 * MAX_POINTS];
    // Four points in one plane would get both of their diagonals.
    for (int i = 0; i < count; i++) points[i] = vn_plus(given[i], draw_vector(mesh, 0.0005f));
    int face_count = wrap(points, count, faces);
    for (int f = 0; f < face_count; f++) {
        const int *at = faces[f].corners;
        vn_vec3 a = points[at[0]], b = points[at[1]], c = points[at[2]];
        add_triangle(mesh, material, a, b, c);
        add_triangle(mesh, material, (vn_vec3){-a.x, a.y, a.z}, (vn_vec3){-c.x, c.y, c.z},
                     (vn_vec3){-b.x, b.y, b.z});
    }
}

#define PAIR(mesh, material, ...)                                                                  \
    add_pair(mesh, material, (const vn_vec3[]){__VA_ARGS__},                                       \
             (int)(sizeof((const vn_vec3[]){__VA_ARGS__}) / sizeof(vn_vec3)))

static void add_nozzle(Mesh *mesh, const char *light) {
    PAIR(mesh, light, {0, -3, 0.8f}, {0, -3, -0.6f}, {0.9f, -3, 0.1f}, {0, -4, 0.9f},
         {0, -4, -0.7f}, {1.2f, -4, 0.1f});
}

static void add_ship(Mesh *mesh, const char *paint, const char *light) {
    // Fuselage and canopy.
    PAIR(mesh, "hull", {0, 6.6f, 0}, {0, 0, 1.5f}, {0, -3.2f, 1}, {0, -3.2f, -0.7f}, {0, 0, -1},
         {0.8f, 3.4f, 0}, {1.6f, -0.8f, 0.1f}, {1.1f, -3.2f, 0.1f});
    PAIR(mesh, light, {0, 3.3f, 0.7f}, {0, 0.6f, 2}, {0, -1.2f, 1.2f}, {0.7f, 0.3f, 0.8f});
    // Wing, its leading edge and its fin.
    PAIR(mesh, paint, {1, 2, 0}, {1, -2.4f, 0}, {1.2f, -1.2f, 0.8f}, {1.2f, -1.2f, -0.5f},
         {4.6f, -2.6f, -0.4f}, {4.6f, -4, -0.4f});
    PAIR(mesh, light, {1, 2.6f, 0}, {1.2f, 1.4f, 0.35f}, {1.2f, 1.4f, -0.3f}, {4.6f, -2.1f, -0.4f},
         {4.5f, -2.8f, -0.1f}, {4.5f, -2.8f, -0.7f});
    PAIR(mesh, "hull", {4.6f, -0.2f, -0.4f}, {4.2f, -3.4f, -0.4f}, {5.1f, -3.6f, -0.4f},
         {4.7f, -3.8f, 1}, {4.6f, -3.4f, -0.9f}, {4.7f, -5, -0.3f});
    add_nozzle(mesh, light);
}

// The second ship is told from the first by its outline too: two prongs reach forward of its nose.
static void add_forked_ship(Mesh *mesh, const char *paint, const char *light) {
    // Pod and canopy.
    PAIR(mesh, paint, {0, 2.6f, 0}, {0, 0, 1.6f}, {0, -3.2f, 1}, {0, -3.2f, -0.7f}, {0, 0, -1},
         {1.2f, 1.4f, 0}, {1.9f, -1, 0.1f}, {1.1f, -3.2f, 0.1f});
    PAIR(mesh, "iron", {0, 1.6f, 0.9f}, {0, 0, 2.1f}, {0, -1.6f, 1.3f}, {0.9f, -0.2f, 0.9f});
    // Wing, prong and its edge.
    PAIR(mesh, paint, {1, 0, 0}, {1, -3, 0}, {1.2f, -1.5f, 0.8f}, {1.2f, -1.5f, -0.5f},
         {4.4f, -1, -0.2f}, {4.6f, -4, -0.2f});
    PAIR(mesh, paint, {2.6f, 5.6f, 0}, {3.1f, -1, 0}, {5, 0, 0}, {4, -1, 1.1f}, {4, -1, -0.9f},
         {4.7f, -5, -0.2f});
    PAIR(mesh, light, {2.4f, 5.8f, 0}, {2.6f, -0.4f, 0}, {3.3f, -0.4f, 0.6f}, {3.3f, -0.4f, -0.5f});
    add_nozzle(mesh, light);
}

// A ring of a turned solid. The band from it to the next has two materials, which alternate.
typedef struct {
    float radius, z;
    const char *materials[2];
} Ring;

static vn_vec3 on_ring(Ring ring, int side, int sides) {
    vn_vec3 point = vn_times(vn_direction(360 * (float)side / (float)sides), ring.radius);
    return (vn_vec3){point.x, point.y, ring.z};
}

// Turns a profile about z, from the top down to a ring without materials.
static void add_turned(Mesh *mesh, int sides, const Ring *ring) {
    for (; ring->materials[0]; ring++) {
        for (int i = 0; i < sides; i++) {
            const char *material = ring->materials[ring->materials[1] ? i % 2 : 0];
            vn_vec3 upper = on_ring(ring[0], i, sides), lower = on_ring(ring[1], i + 1, sides);
            add_triangle(mesh, material, upper, on_ring(ring[1], i, sides), lower);
            add_triangle(mesh, material, upper, lower, on_ring(ring[0], i + 1, sides));
        }
    }
}

static void add_saucer(Mesh *mesh, int sides, const char *paint, const char *light) {
    add_turned(mesh, sides,
               (const Ring[]){{0, 0.66f, {light}},
                              {0.22f, 0.6f, {light}},
                              {0.36f, 0.43f, {light}},
                              {0.4f, 0.28f, {"iron"}},
                              {0.5f, 0.28f, {"hull", paint}},
                              {0.88f, 0.1f, {"iron"}},
                              {1, 0.07f, {light, "iron"}},
                              {1, -0.09f, {paint}},
                              {0.5f, -0.3f, {light}},
                              {0, -0.36f}});
}

static void add_pod(Mesh *mesh) {
    add_turned(mesh, 6,
               (const Ring[]){{0, 1, {"green-light", "green-paint"}},
                              {0.62f, 0.2f, {"hull"}},
                              {0.62f, -0.2f, {"green-paint", "green-light"}},
                              {0, -1}});
}

static void write_faces(const Mesh *mesh, FILE *file) {
    bool written[MAX_FACES] = {0};
    for (int first = 0; first < mesh->face_count; first++) {
        if (written[first]) continue;
        fprintf(file, "usemtl %s\n", mesh->faces[first].material);
        for (int f = first; f < mesh->face_count; f++) {
            const int *at = mesh->faces[f].corners;
            if (strcmp(mesh->faces[f].material, mesh->faces[first].material) != 0) continue;
            fprintf(file, "f %d %d %d\n", at[0] + 1, at[1] + 1, at[2] + 1);
            written[f] = true;
        }
    }
}

// Empties the mesh for the next model.
static bool save(Mesh *mesh, const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.obj", folder, name);
    FILE *file = fopen(path, "wb");
    if (file) {
        fputs("# Made by sculpt.c\nmtllib paint.mtl\n", file);
        for (const vn_vec3 *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
            fprintf(file, "v %.3f %.3f %.3f\n", v->x, v->y, v->z);
        write_faces(mesh, file);
    }
    bool saved = file && fclose(file) == 0;
    if (!saved) perror(path);
    mesh->vertex_count = mesh->face_count = 0;
    return saved;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: asteroids-sculpt FOLDER\n", stderr);
        return 2;
    }
    Mesh mesh = {.random = 7};
    add_rock(&mesh, 130, 9, 0.07f, "violet-stone", "violet-light");
    bool saved = save(&mesh, argv[1], "large-rock");
    add_rock(&mesh, 64, 6, 0.1f, "magenta-stone", "magenta-light");
    saved &= save(&mesh, argv[1], "medium-rock");
    add_rock(&mesh, 30, 5, 0.16f, "amber-stone", "amber-light");
    saved &= save(&mesh, argv[1], "small-rock");
    add_ship(&mesh, "cyan-paint", "cyan-light");
    saved &= save(&mesh, argv[1], "cyan-ship");
    add_forked_ship(&mesh, "gold-paint", "gold-light");
    saved &= save(&mesh, argv[1], "gold-ship");
    add_saucer(&mesh, 16, "magenta-paint", "magenta-light");
    saved &= save(&mesh, argv[1], "saucer");
    add_saucer(&mesh, 10, "orange-paint", "orange-light");
    saved &= save(&mesh, argv[1], "hunter");
    add_pod(&mesh);
    saved &= save(&mesh, argv[1], "pod");
    return saved ? 0 : 1;
}
