// A few tools that write low-poly solids into an OBJ file.
#ifndef SCULPT_H
#define SCULPT_H

#include <vernier/maths.h>

#include <stdio.h>

typedef struct {
    FILE *file;
    int vertices;
    float turn;  // degrees about y, for all that follows
    bool mirror; // in x, before the turn
} Model;

// A cross-section of a solid: where its middle is, and how far it reaches.
typedef struct {
    float x, y, z, radius;
} Joint;

// These end the program if the file cannot be written.
FILE *create_file(const char *name, const char *extension);
void close_file(FILE *file);

Model begin_model(const char *name);
void paint(Model *model, const char *material);

// Returns the vertex's number, for a triangle.
int vertex(Model *model, vn_vec3 point);
void triangle(Model *model, int a, int b, int c);

// A tube through the joints, whose depth is `depth` times its width. On the y axis it is a lathe.
void tube(Model *model, int sides, float depth, const Joint *joints, int count);
#define TUBE(model, sides, depth, ...)                                                             \
    tube(model, sides, depth, (Joint[]){__VA_ARGS__},                                              \
         (int)(sizeof((Joint[]){__VA_ARGS__}) / sizeof(Joint)))

// A convex outline that rises to a point in front, as high as its first joint's radius.
void plate(Model *model, const Joint *corners, int count);
#define PLATE(model, ...)                                                                          \
    plate(model, (Joint[]){__VA_ARGS__}, (int)(sizeof((Joint[]){__VA_ARGS__}) / sizeof(Joint)))

// An eight-sided plate that faces the viewer.
void disc(Model *model, Joint middle);
// An octahedron.
void gem(Model *model, Joint middle);

#endif
