// Starting and ending child processes.
#ifndef PLOY_TOOL_STUDIO_PROCESSES_H
#define PLOY_TOOL_STUDIO_PROCESSES_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct ProcessDef {
    const char *const *arguments; // up to a NULL
    const char *program;          // the first argument by default; without a slash it is looked for on PATH
    const char *setting;          // "NAME=VALUE" for its environment, or NULL
    bool is_apart;                // it gets no input and no Ctrl-C, and its output goes nowhere
    int errors;                   // a descriptor for the stderr of such a one, or 0
} ProcessDef;

// Gives 0 or an errno.
int start_process(const ProcessDef *def, pid_t *process);

// Whether it has ended just now. Then `*process` becomes 0, which all here take for none.
bool reap_process(pid_t *process, int *status);

// Asks it to end, kills it if that takes a few seconds, and waits. Gives its status, as waitpid does.
int end_process(pid_t *process);

// Such as "exited with 1". To free().
char *describe_status(int status);

#endif
