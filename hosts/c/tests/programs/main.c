// Runs every test, and stops at the first failure. Its argument is the path of kinds.luau.

#include <stdio.h>

#include "support.h"

const char *version_from_cpp(void);

DenizenProject *field;

int main(int argument_count, char **arguments) {
    CHECK(argument_count == 2 && denizen_version_number() == DENIZEN_VERSION_NUMBER);
    DenizenLevel *level = new_level();
    DenizenScript kinds = {.path = arguments[1]};
    OK(denizen_project_build(DESC(DenizenProjectDesc, .level = level, .scripts = &kinds, .script_count = 1), &field));
    denizen_level_free(level);

    const Test *lists[] = {play_tests, place_tests, world_tests, call_tests, mistake_tests, inspector_tests};
    int passed = 0;
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        for (const Test *test = lists[list]; *test; test++, passed++) {
            DenizenWorld *world;
            OK(denizen_world_new(field, 7, &world));
            (*test)(world);
            denizen_world_free(world);
        }
    }
    denizen_project_free(field);
    printf("C, Denizen %s: %d tests passed, with %d checks\n", version_from_cpp(), passed, checks_made());
    return 0;
}
