// What the studio's threads need besides locks: waiting, and room on the stack.
#ifndef PLOY_TOOL_STUDIO_THREADS_H
#define PLOY_TOOL_STUDIO_THREADS_H

#include <pthread.h>
#include <stdbool.h>

// pthread_cond_wait with an end, in seconds_now. It may return early. False once the end has passed.
bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double end);

// Ends the program if the system has no thread to give.
pthread_t start_thread(void *(*work)(void *), void *argument);

// civetweb's threads have 100 KiB of stack, which parsers of JSON and of scripts can overflow well within
// their own limits of depth. This does the work on a stack like the main thread's, and waits for it.
void work_on_large_stack(void *(*work)(void *), void *argument);

#endif
