#include "sculpt.h"

#include <stdlib.h>

FILE *create_file(const char *name, const char *extension) {
    char path[64];
    snprintf(path, sizeof path, "%s.%s", name, extension);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    fputs("# Written by art/models.c\n", file);
    return file;
}

void close_file(FILE *file) {
    if (!ferror(file) && fclose(file) == 0) return;
    perror("cannot write a model");
    exit(1);
}

Model begin_model(const char *name) {
    Model model = {.file = create_file(name, "obj")};
    fputs("mtllib paints.mtl\n", model.file);
    return model;
}

void paint(Model *model, const char *material) { fprintf(model->file, "usemtl %s\n", material); }

static double hundredths(float value) { return floor((double)value * 100 + 0.5) / 100; }

int vertex(Model *model, vn_vec3 point) {
    float x = model->mirror ? -point.x : point.x;
    float sine = vn_sin(model->turn), cosine = vn_cos(model->turn);
    fprintf(model->file, "v %g %g %g\n", hundredths(x * cosine + point.z * sine),
            hundredths(point.y), hundredths(point.z * cosine - x * sine));
    return ++model->vertices;
}

void triangle(Model *model, int a, int b, int c) { fprintf(model->file, "f %d %d %d\n", a, b, c); }

static vn_vec3 place(Joint joint) { return (vn_vec3){joint.x, joint.y, joint.z}; }

void tube(Model *model, int sides, float depth, const Joint *joints, int count) {
    int last = 0;
    for (int j = 0; j < count; j++) {
        vn_vec3 along = vn_minus(place(joints[j + (j < count - 1)]), place(joints[j - (j > 0)]));
        vn_vec3 across =
            along.x == 0 && joints[j].x == 0 ? vn_xy(1, 0) : vn_unit(vn_xy(along.y, -along.x));
        int first = model->vertices + 1;
        for (int i = 0; i < (joints[j].radius > 0 ? sides : 1); i++) {
            float angle = 360 * (float)i / (float)sides;
            vn_vec3 out = vn_times(across, vn_cos(angle));
            out.z = vn_sin(angle) * depth;
            vertex(model, vn_plus(place(joints[j]), vn_times(out, joints[j].radius)));
        }
        for (int i = 0; j > 0 && i < sides; i++) {
            int next = (i + 1) % sides;
            if (joints[j].radius == 0) {
                triangle(model, last + i, first, last + next);
            } else if (joints[j - 1].radius == 0) {
                triangle(model, last, first + i, first + next);
            } else {
                fprintf(model->file, "f %d %d %d %d\n", last + i, first + i, first + next,
                        last + next);
            }
        }
        last = first;
    }
}

void plate(Model *model, const Joint *corners, int count) {
    vn_vec3 peak = {0, 0, corners[0].radius};
    int first = model->vertices + 1;
    for (int i = 0; i < count; i++) {
        vertex(model, place(corners[i]));
        peak = vn_plus(peak, vn_times(place(corners[i]), 1 / (float)count));
    }
    int top = vertex(model, peak);
    for (int i = 0; i < count; i++) triangle(model, first + i, first + (i + 1) % count, top);
}

void disc(Model *model, Joint middle) {
    Joint corners[8];
    for (int i = 0; i < 8; i++) {
        vn_vec3 out = vn_times(vn_direction(45 * (float)i), middle.radius);
        corners[i] = (Joint){middle.x + out.x, middle.y + out.y, middle.z, 0.04f};
    }
    plate(model, corners, 8);
}

void gem(Model *model, Joint middle) {
    TUBE(model, 4, 1, {middle.x, middle.y - middle.radius, middle.z, 0}, middle,
         {middle.x, middle.y + middle.radius, middle.z, 0});
}
