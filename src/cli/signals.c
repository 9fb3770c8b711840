/* A signal must not end the program while it has a temporary file, or some outputs of several. */
#include "cli.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int holders, pending; /* how many threads; which signal */
static _Thread_local unsigned own_holds;

/* The signal has its default action again by now, so a second one does not wait. */
static void
end_if_free(void)
{
    if (atomic_load(&pending) && atomic_load(&holders) == 0)
        kill(getpid(), atomic_load(&pending));
}

static void
note_signal(int number)
{
    atomic_store(&pending, number);
    end_if_free();
}

/* One that the caller ignores, as nohup does, stays so. */
static void
catch_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};
    const struct sigaction noting = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(numbers[i], &noting, NULL);
    }
}

void
hold_signals(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_signals);
    if (own_holds++ > 0)
        return;
    atomic_fetch_add(&holders, 1);
    /* The program is about to end, so nothing new is begun. */
    if (atomic_load(&pending)) {
        release_signals();
        for (;;)
            pause();
    }
}

void
release_signals(void)
{
    if (--own_holds > 0)
        return;
    atomic_fetch_sub(&holders, 1);
    end_if_free();
}
