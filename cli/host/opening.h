/* Putting a scene on a stage, for play, render and plot. What returns an int returns an exit status, having
 * said what was wrong. */
#ifndef CAROM_CLI_OPENING_H
#define CAROM_CLI_OPENING_H

#include "stage.h"

#include <stdbool.h>

/* NULL if memory runs out. */
stage *open_stage(uint32_t parts, int32_t threads);
/* `path` is a SCENE operand. */
int open_scene(stage *self, const char *path);
/* Sets to 1 the control of this group that has this name, as `option` asked. `name` may be NULL. */
int choose_control(stage *self, int32_t group, const char *option, const char *name);
/* Refuses an -o that is missing or is the scene itself, and fails on one that cannot be written. */
int check_output(const char *output, const char *scene_path, const char *example);

/* Where a path's last part starts. */
const char *file_name_of(const char *path);
/* In either case. */
bool has_ending(const char *path, const char *ending);

#endif
