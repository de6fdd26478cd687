// Writes the game's models into the current folder. Joints are {x, y, z, radius}.
#include "sculpt.h"

static void write_paints(void) {
    static const struct {
        const char *name;
        unsigned color, glow;
    } paints[] = {
        {"violet", 0x9d5cff, 0x140828}, {"magenta", 0xff3d9a, 0x200410},
        {"amber", 0xffb020, 0x201000},  {"cyan", 0x35e0ff, 0x041c24},
        {"hull", 0xa8bcd8, 0x000000},   {"steel", 0x3c4870, 0x000000},
        {"black", 0x080410, 0x000000},  {"eye", 0x000000, 0xe8f0f8},
        {"lamp", 0x000000, 0xffd890},   {"plasma", 0x102030, 0x35e0ff},
        {"rose", 0x401020, 0xff5fb0},   {"lilac", 0x201040, 0xb890ff},
        {"green", 0x5dff8f, 0x14602c},  {"rampart", 0x145c98, 0x020c18},
        {"ground", 0x141c48, 0x000000},
    };
    FILE *file = create_file("paints", "mtl");
    for (size_t i = 0; i < sizeof paints / sizeof *paints; i++) {
        fprintf(file, "newmtl %s\n", paints[i].name);
        for (int glows = 0; glows < 2; glows++) {
            unsigned rgb = glows ? paints[i].glow : paints[i].color;
            fprintf(file, "K%c %.2f %.2f %.2f\n", glows ? 'e' : 'd', (rgb >> 16) / 255.0,
                    (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0);
        }
    }
    close_file(file);
}

// An invader's body is round, since it spins behind a face that stays towards the player.

static void octopus(Model *m) {
    paint(m, "violet");
    TUBE(m, 8, 1, {0, -0.55f, 0, 0}, {0, -0.45f, 0, 0.8f}, {0, 0.15f, 0, 1.15f},
         {0, 0.8f, 0, 0.98f}, {0, 1.2f, 0, 0.5f}, {0, 1.3f, 0, 0});
    for (int i = 0; i < 6; i++) {
        m->turn = 60 * (float)i;
        paint(m, "violet");
        TUBE(m, 4, 1, {0.55f, -0.35f, 0, 0.3f}, {0.8f, -1.05f, 0, 0.22f}, {1.25f, -1.25f, 0, 0.15f},
             {1.55f, -0.85f, 0, 0});
        paint(m, "lilac");
        gem(m, (Joint){1.52f, -0.88f, 0, 0.16f});
    }
}

static void crab(Model *m) {
    paint(m, "magenta");
    TUBE(m, 6, 1, {0, -0.8f, 0, 0}, {0, -0.6f, 0, 0.75f}, {0, -0.05f, 0, 1.2f},
         {0, 0.55f, 0, 0.85f}, {0, 0.75f, 0, 0});
    for (int i = 0; i < 4; i++) {
        m->turn = 45 + 90 * (float)i;
        TUBE(m, 3, 1, {0.55f, -0.5f, 0, 0.24f}, {1.3f, -0.75f, 0, 0.18f}, {1.1f, -1.5f, 0, 0});
    }
    for (int i = 0; i < 2; i++) {
        m->turn = 180 * (float)i;
        paint(m, "magenta");
        TUBE(m, 4, 1, {0.95f, -0.1f, 0, 0.18f}, {1.42f, 0.15f, 0, 0.16f}, {1.42f, 0.6f, 0, 0.38f},
             {1.42f, 0.8f, 0, 0});
        paint(m, "rose");
        TUBE(m, 3, 1, {1.58f, 0.6f, 0, 0.2f}, {1.7f, 1.05f, 0, 0.17f}, {1.42f, 1.55f, 0, 0});
        TUBE(m, 3, 1, {1.26f, 0.6f, 0, 0.17f}, {1.08f, 0.95f, 0, 0.13f}, {1.18f, 1.3f, 0, 0});
    }
}

static void squid(Model *m) {
    paint(m, "amber");
    TUBE(m, 6, 1, {0, -0.65f, 0, 0}, {0, -0.55f, 0, 0.65f}, {0, 0.05f, 0, 1}, {0, 0.8f, 0, 0.65f},
         {0, 1.75f, 0, 0});
    for (int i = 0; i < 3; i++) {
        m->turn = 120 * (float)i;
        TUBE(m, 4, 0.3f, {0.2f, 1.1f, 0, 0.5f}, {1.35f, 0.6f, 0, 0});
    }
    for (int i = 0; i < 5; i++) {
        m->turn = 72 * (float)i;
        paint(m, "amber");
        TUBE(m, 3, 1, {0.45f, -0.45f, 0, 0.24f}, {0.85f, -1, 0, 0.18f}, {0.6f, -1.6f, 0, 0});
        paint(m, "lamp");
        gem(m, (Joint){0.6f, -1.55f, 0, 0.14f});
    }
}

static void eye(Model *m, float x, float y, float radius) {
    paint(m, "black");
    disc(m, (Joint){x, y, 1.2f, radius + 0.12f});
    paint(m, "eye");
    disc(m, (Joint){x, y, 1.25f, radius});
    paint(m, "black");
    disc(m, (Joint){x * 0.85f, y - radius * 0.3f, 1.3f, radius * 0.55f});
}

static void stare(Model *m) {
    eye(m, -0.47f, 0.2f, 0.34f);
    eye(m, 0.47f, 0.2f, 0.34f);
}

static void scowl(Model *m) {
    for (int side = 0; side < 2; side++) {
        m->mirror = side;
        paint(m, "black");
        PLATE(m, {0, -0.22f, 1.2f}, {0.85f, -0.15f, 1.2f}, {0.95f, 0.6f, 1.2f}, {0, 0.18f, 1.2f});
        paint(m, "eye");
        PLATE(m, {0.14f, -0.08f, 1.25f}, {0.72f, -0.03f, 1.25f}, {0.8f, 0.4f, 1.25f},
              {0.14f, 0.08f, 1.25f});
        PLATE(m, {0.12f, -0.35f, 1.2f}, {0.26f, -0.85f, 1.2f}, {0.42f, -0.35f, 1.2f});
    }
}

static void glare(Model *m) {
    eye(m, 0, 0.05f, 0.46f);
    PLATE(m, {0, 0.25f, 1.35f}, {0.62f, 0.55f, 1.35f}, {0, 0.68f, 1.35f}, {-0.62f, 0.55f, 1.35f});
}

// Crosses for eyes, on any invader that has been hit.
static void wince(Model *m) {
    paint(m, "lamp");
    for (int side = 0; side < 2; side++) {
        m->mirror = side;
        TUBE(m, 4, 1, {0.18f, -0.1f, 1.25f, 0.11f}, {0.74f, 0.46f, 1.25f, 0.11f});
        TUBE(m, 4, 1, {0.18f, 0.46f, 1.25f, 0.11f}, {0.74f, -0.1f, 1.25f, 0.11f});
    }
}

static void saucer(Model *m) {
    paint(m, "hull");
    TUBE(m, 12, 1, {0, -0.6f, 0, 1}, {0, -0.15f, 0, 2.5f}, {0, 0.05f, 0, 2.5f},
         {0, 0.5f, 0, 1.15f});
    paint(m, "rose");
    TUBE(m, 8, 1, {0, 0.45f, 0, 1.15f}, {0, 1.05f, 0, 0.9f}, {0, 1.4f, 0, 0.4f}, {0, 1.45f, 0, 0});
    paint(m, "lilac");
    TUBE(m, 6, 1, {0, -1.05f, 0, 0}, {0, -0.55f, 0, 0.9f});
    paint(m, "lamp");
    for (int i = 0; i < 8; i++) {
        m->turn = 45 * (float)i;
        gem(m, (Joint){2.5f, -0.05f, 0, 0.26f});
    }
}

static void ship(Model *m) {
    paint(m, "hull");
    TUBE(m, 6, 0.9f, {0, -1.2f, 0, 0}, {0, -1.1f, 0, 0.5f}, {0, -0.3f, 0, 0.72f},
         {0, 1.2f, 0, 0.42f}, {0, 2.1f, 0, 0.16f});
    paint(m, "plasma");
    TUBE(m, 4, 1, {0, 2, 0, 0.13f}, {0, 2.7f, 0, 0.11f}, {0, 3, 0, 0});
    TUBE(m, 4, 1, {0, -0.4f, 0.5f, 0}, {0, 0.1f, 0.5f, 0.34f}, {0, 1.15f, 0.4f, 0});
    for (int side = 0; side < 2; side++) {
        m->mirror = side;
        paint(m, "cyan");
        PLATE(m, {0.3f, 1, 0, 0.3f}, {0.3f, -0.8f, 0}, {1.8f, -1.25f, -0.2f}, {1.8f, -0.5f, -0.2f});
        paint(m, "hull");
        TUBE(m, 4, 1, {1.8f, -1.5f, -0.2f, 0}, {1.8f, -0.9f, -0.2f, 0.24f}, {1.8f, 0.8f, -0.2f, 0});
        paint(m, "steel");
        TUBE(m, 6, 1, {0.75f, -1.4f, 0.2f, 0.26f}, {0.75f, -0.6f, 0.2f, 0.32f},
             {0.75f, -0.1f, 0.2f, 0});
    }
}

static void brick(Model *m) {
    paint(m, "rampart");
    PLATE(m, {-0.46f, -0.46f, 0.2f, 0.35f}, {0.46f, -0.46f, 0.2f}, {0.46f, 0.46f, 0.2f},
          {-0.46f, 0.46f, 0.2f});
    m->turn = 45;
    TUBE(m, 4, 1, {0, -0.45f, 0, 0}, {0, -0.45f, 0, 0.3f}, {0, 0.45f, 0, 0.3f}, {0, 0.45f, 0, 0});
}

static void rubble(Model *m) {
    paint(m, "rampart");
    PLATE(m, {-0.46f, -0.46f, 0.1f, 0.25f}, {0.2f, -0.46f, 0.1f}, {-0.1f, 0.05f, 0.1f},
          {-0.46f, 0.3f, 0.1f});
    PLATE(m, {0.46f, -0.35f, 0.1f, 0.2f}, {0.42f, 0.4f, 0.1f}, {0.08f, 0.1f, 0.1f});
}

static void prize(Model *m) {
    paint(m, "green");
    gem(m, (Joint){0, 0, 0, 0.75f});
    for (int i = 0; i < 3; i++) {
        m->turn = 120 * (float)i;
        TUBE(m, 3, 1, {1.05f, -0.6f, 0, 0}, {1.05f, -0.3f, 0, 0.2f}, {1.05f, 0.8f, 0, 0});
    }
}

// A planet of radius 120, around z. Only its rim has mountains: most windows show no more.
static void planet(Model *m) {
    enum { RINGS = 7, STEPS = 150 };
    paint(m, "ground");
    uint32_t noise = 1;
    for (int i = 0; i < RINGS * STEPS; i++) {
        int ring = i / STEPS;
        noise = noise * 1664525U + 1013904223U;
        float height = (float)(noise >> 24) / 255, forward = (float)ring;
        float radius = 119 + 3.2f * height * height - forward * (0.6f + 0.13f * forward * forward);
        vn_vec3 out = vn_direction(((float)(i % STEPS) + forward / 2) * 360 / STEPS);
        vertex(m, (vn_vec3){out.x * radius, out.y * radius, 3.5f * forward});
    }
    for (int i = 0; i < (RINGS - 1) * STEPS; i++) {
        int here = i + 1, next = i - i % STEPS + (i + 1) % STEPS + 1;
        triangle(m, here, next, here + STEPS);
        triangle(m, next, next + STEPS, here + STEPS);
    }
    int pole = vertex(m, (vn_vec3){0, 0, 30}), shore = (RINGS - 1) * STEPS + 1;
    for (int i = 0; i < STEPS; i++) triangle(m, shore + i, shore + (i + 1) % STEPS, pole);
}

int main(void) {
    static const struct {
        const char *name;
        void (*sculpt)(Model *model);
    } models[] = {
        {"octopus", octopus}, {"crab", crab},   {"squid", squid},   {"stare", stare},
        {"scowl", scowl},     {"glare", glare}, {"wince", wince},   {"saucer", saucer},
        {"ship", ship},       {"brick", brick}, {"rubble", rubble}, {"prize", prize},
        {"planet", planet},
    };
    write_paints();
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        Model model = begin_model(models[i].name);
        models[i].sculpt(&model);
        close_file(model.file);
    }
    return 0;
}
