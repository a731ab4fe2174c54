#include "threads.h"

#include <time.h>

#include "memory.h"
#include "real_time.h"

// A condition goes by the wall clock, which can be set. So each wait is short, and the caller's loop goes on.
bool wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double end) {
    enum { BILLION = 1000000000 };
    double rest = end - seconds_now();
    if (rest <= 0) return false;
    struct timespec then;
    clock_gettime(CLOCK_REALTIME, &then);
    then.tv_nsec += (long)((rest < 1 ? rest : 1) * BILLION);
    then.tv_sec += then.tv_nsec / BILLION;
    then.tv_nsec %= BILLION;
    pthread_cond_timedwait(condition, lock, &then);
    return true;
}

pthread_t start_thread(void *(*work)(void *), void *argument) {
    enum { STACK_BYTES = 8 << 20 };
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0 || pthread_attr_setstacksize(&attributes, STACK_BYTES) != 0 ||
        pthread_create(&thread, &attributes, work, argument) != 0)
        out_of_memory();
    pthread_attr_destroy(&attributes);
    return thread;
}

void work_on_large_stack(void *(*work)(void *), void *argument) {
    pthread_join(start_thread(work, argument), NULL);
}
