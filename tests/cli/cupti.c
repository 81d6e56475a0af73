// Just enough of CUPTI to have a subscriber. A program makes up its own calls with `report`.
#include <stdint.h>

typedef struct { uint32_t site; const char* function; const void* arguments; const uint32_t* code; } CallbackData;

static void (*subscriber)(void*, uint32_t, uint32_t, const CallbackData*);
static uint32_t domains;

int cuptiSubscribe(void** handle, void* callback, void* user_data) { return subscriber = callback, 0; }
int cuptiEnableDomain(uint32_t enable, void* handle, uint32_t domain) { return domains |= enable << domain, 0; }

void report(const char* function, uint32_t site, uint32_t code) {
  uint32_t domain = function[2] == 'd' ? 2 : 1;
  if (domains >> domain & 1) subscriber(0, domain, 0, &(CallbackData){site, function, 0, &code});
}
