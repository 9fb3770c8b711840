/* Fills in the table of the driver's commands, by asking Mesa for each name. */
#include "driver.h"

#include "support.h"

#include <pthread.h>

struct driver driver;

void
load_driver(void *(*find)(const char *name))
{
    static const struct {
        const char *name;
        size_t offset;
    } commands[] = {
#define DRIVER_COMMAND(name) {"gl" #name, offsetof(struct driver, name)},
        EACH_DRIVER_COMMAND
#undef DRIVER_COMMAND
    };
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool is_loaded = driver.GetError;
    for (size_t i = 0; !is_loaded && i < COUNT_OF(commands); i++) {
        void *address = find(commands[i].name);
        memcpy((char *)&driver + commands[i].offset, &address, sizeof address);
    }
    pthread_mutex_unlock(&lock);
}
